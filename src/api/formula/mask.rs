//! The results of comparisons.

use super::real::SealedReal;
use crate::format::Format;
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// For each element of an `R`, whether a condition holds. It has the operators `&`, `|`, `^` and `!`.
///
/// A formula cannot branch on it, since a result would then depend on its neighbours.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Mask<R>(pub(super) R);

/// An element of a mask.
#[inline(always)]
pub fn truth<T: Format>(holds: bool) -> T {
    T::from_f64(if holds { 1.0 } else { 0.0 })
}

#[inline(always)]
fn holds<T: Format>(truth: T) -> bool {
    truth != T::from_f64(0.0)
}

impl<R: SealedReal> Mask<R> {
    /// `yes` where the condition holds, and `no` elsewhere. Either may be a plain number. Both are
    /// computed everywhere, and a NaN in the one that is not chosen does no harm.
    #[inline(always)]
    pub fn select(self, yes: impl Into<R>, no: impl Into<R>) -> R {
        R::each_element(&self.0, &yes.into(), &no.into(), choose)
    }
}

#[inline(always)]
fn choose<T: Format>(condition: T, yes: T, no: T) -> T {
    if holds(condition) { yes } else { no }
}

/// [`Mask::select`] as a function.
#[inline(always)]
pub fn select<R: SealedReal>(condition: Mask<R>, yes: impl Into<R>, no: impl Into<R>) -> R {
    condition.select(yes, no)
}

macro_rules! logic {
    ($($Trait:ident $method:ident),*) => {$(
        impl<R: SealedReal> $Trait for Mask<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let (x, y) = (self.0, other.0);
                Self(each_element!(R, x, y => truth(holds(x).$method(holds(y)))))
            }
        }
    )*};
}

logic!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<R: SealedReal> Not for Mask<R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        let x = self.0;
        Self(each_element!(R, x => truth(!holds(x))))
    }
}
