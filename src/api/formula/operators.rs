//! The arithmetic operators of a block.

use super::block::{Block, Kind, Operation, Value};
use super::real::{Number, SealedReal};
use crate::exact;
use crate::lanes::{Lanes, Vector, assert_is_array};
use core::ops::*;

pub trait Operators<Right, Result>:
    Add<Right, Output = Result>
    + Sub<Right, Output = Result>
    + Mul<Right, Output = Result>
    + Div<Right, Output = Result>
    + Rem<Right, Output = Result>
{
}

impl<Left, Right, Result> Operators<Right, Result> for Left where
    Left: Add<Right, Output = Result>
        + Sub<Right, Output = Result>
        + Mul<Right, Output = Result>
        + Div<Right, Output = Result>
        + Rem<Right, Output = Result>
{
}

pub trait AssignOperators<Right>:
    AddAssign<Right> + SubAssign<Right> + MulAssign<Right> + DivAssign<Right> + RemAssign<Right>
{
}

impl<Left, Right> AssignOperators<Right> for Left where
    Left: AddAssign<Right>
        + SubAssign<Right>
        + MulAssign<Right>
        + DivAssign<Right>
        + RemAssign<Right>
{
}

/// A second right operand for a float, which has no values.
///
/// Were `f64: Mul<R>` the only such bound in a generic helper, the compiler would take whatever
/// multiplies an `f64` there for an `R`, and reject `rate * 0.5`.
pub enum Decoy {}

macro_rules! operators {
    ($($Trait:ident $method:ident, $Assign:ident $assign:ident: $Operation:ident = $operation:expr;)*) => {$(
        impl<T: Number, K: Kind> $Trait for Block<T, K> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::of::<$Operation>(&self.0, &other.0, &other.0)
            }
        }

        impl<T: Number, K: Kind> $Trait<T> for Block<T, K> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self::of::<$Operation>(&self.0, Value(other), Value(other))
            }
        }

        impl<T: Number, K: Kind, Right> $Assign<Right> for Block<T, K>
        where
            Self: $Trait<Right, Output = Self>,
        {
            #[inline(always)]
            fn $assign(&mut self, other: Right) {
                *self = $Trait::$method(*self, other);
            }
        }

        struct $Operation;

        impl Operation for $Operation {
            #[inline(always)]
            fn of<L: Lanes>([x, y, _]: [Vector<L>; 3]) -> Vector<L> {
                $operation(x, y)
            }
        }

        operators!(@left f32, $Trait $method $Operation);
        operators!(@left f64, $Trait $method $Operation);
    )*};
    (@left $float:ty, $Trait:ident $method:ident $Operation:ident) => {
        impl<K: Kind> $Trait<Block<$float, K>> for $float {
            type Output = Block<$float, K>;

            #[inline(always)]
            fn $method(self, other: Self::Output) -> Self::Output {
                Block::of::<$Operation>(Value(self), &other.0, Value(self))
            }
        }

        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl $Trait<Decoy> for $float {
            type Output = Decoy;

            fn $method(self, other: Decoy) -> Decoy {
                other
            }
        }
    };
}

operators! {
    Add add, AddAssign add_assign: Sum = Add::add;
    Sub sub, SubAssign sub_assign: Difference = Sub::sub;
    Mul mul, MulAssign mul_assign: Product = Mul::mul;
    Div div, DivAssign div_assign: Quotient = Div::div;
    Rem rem, RemAssign rem_assign: Remainder = remainder;
}

/// No instruction does this, so it takes one lane at a time.
#[inline(always)]
fn remainder<L: Lanes>(mut x: Vector<L>, y: Vector<L>) -> Vector<L> {
    const { assert_is_array::<L>() };
    let (xs, ys) = ((&raw mut x).cast::<L::Float>(), (&raw const y).cast::<L::Float>());
    for lane in 0..L::LEN {
        // SAFETY: each register is an array of that many floats.
        unsafe { *xs.add(lane) = exact::fmod(*xs.add(lane), *ys.add(lane)) };
    }
    x
}

impl<T: Number, K: Kind> Neg for Block<T, K> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        let x = self;
        operation!(Self, x => -x)
    }
}
