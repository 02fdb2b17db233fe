//! The arithmetic operators of a block.

use super::block::{Block, Tier};
use super::real::{Number, SealedReal};
use crate::exact;
use core::convert::Infallible;
use core::marker::PhantomData;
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
pub struct Decoy<R>(Infallible, PhantomData<R>);

macro_rules! operators {
    ($($Trait:ident $method:ident, $Assign:ident $assign:ident: $operation:expr;)*) => {$(
        impl<T: Number, K: Tier> $Trait for Block<T, K> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::each_element(&self, &other, &other, $method)
            }
        }

        impl<T: Number, K: Tier> $Trait<T> for Block<T, K> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let other = Self::from(other);
                Self::each_element(&self, &other, &other, $method)
            }
        }

        impl<T: Number, K: Tier, Right> $Assign<Right> for Block<T, K>
        where
            Self: $Trait<Right, Output = Self>,
        {
            #[inline(always)]
            fn $assign(&mut self, other: Right) {
                *self = $Trait::$method(*self, other);
            }
        }

        /// It is named so that all the operator's forms share one loop.
        #[inline(always)]
        fn $method<T: crate::format::Format>(x: T, y: T, _: T) -> T {
            $operation(x, y)
        }

        operators!(@left f32, $Trait $method);
        operators!(@left f64, $Trait $method);
    )*};
    (@left $float:ty, $Trait:ident $method:ident) => {
        impl<K: Tier> $Trait<Block<$float, K>> for $float {
            type Output = Block<$float, K>;

            #[inline(always)]
            fn $method(self, other: Self::Output) -> Self::Output {
                Block::each_element(&self.into(), &other, &other, $method)
            }
        }

        #[doc(hidden)]
        #[diagnostic::do_not_recommend]
        impl<R> $Trait<Decoy<R>> for $float {
            type Output = R;

            fn $method(self, other: Decoy<R>) -> R {
                match other.0 {}
            }
        }
    };
}

operators! {
    Add add, AddAssign add_assign: Add::add;
    Sub sub, SubAssign sub_assign: Sub::sub;
    Mul mul, MulAssign mul_assign: Mul::mul;
    Div div, DivAssign div_assign: Div::div;
    Rem rem, RemAssign rem_assign: exact::fmod;
}

impl<T: Number, K: Tier> Neg for Block<T, K> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::each_element(&self, &self, &self, |x, _, _| -x)
    }
}
