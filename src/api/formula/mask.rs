//! The results of comparisons.

use super::real::SealedReal;
use crate::lanes::Vector;
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// For each element of an `R`, whether a condition holds. It has the operators `&`, `|`, `^` and `!`.
///
/// A formula cannot branch on it, since a result would then depend on its neighbours.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Mask<R>(
    /// 1 where it holds, and +0 elsewhere.
    pub(super) R,
);

impl<R: SealedReal> Mask<R> {
    /// `yes` where the condition holds, and `no` elsewhere. Either may be a plain number. Both are
    /// computed everywhere, and a NaN in the one that is not chosen does no harm.
    #[inline(always)]
    pub fn select(self, yes: impl Into<R>, no: impl Into<R>) -> R {
        let (condition, yes, no) = (self.0, yes.into(), no.into());
        operation!(R, condition, yes, no => condition.eq(0.0).select(no, yes))
    }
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
                Self(operation!(R, x, y => x.$method(y)))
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
        Self(operation!(R, x => x ^ 1.0))
    }
}
