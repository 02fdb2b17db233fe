//! Stand-ins for tiny arguments.
//!
//! Intel's CPUs take about 150 cycles for a multiplication, FMA, division or square root that reads
//! or makes a subnormal, in any lane. Sums, comparisons and logic are not slowed. So a kernel first
//! replaces an argument whose powers would underflow, in one such cheap operation.

use crate::format::{Format, pow2};
use crate::kernel::Attempt;
use crate::lanes::{Lanes, Vector};

/// Up to this size only the first term of a function's series counts, and from here on the first
/// few powers are normal numbers. In `f64` the second term is far inside every error bound.
pub const fn tiny<L: Lanes>() -> f64 {
    if L::Float::IS_DOUBLE { pow2(-110) } else { pow2(-30) }
}

impl<L: Lanes> Vector<L> {
    /// The magnitude, or [`tiny`] if that is larger. NaN stays NaN.
    #[inline(always)]
    pub fn raised_size(self) -> Self {
        self.abs().at_least(tiny::<L>())
    }

    /// The argument plus 2^-150, or 2^-54 in `f32`. This replaces a tiny argument in a kernel that
    /// needs the signs of the others.
    ///
    /// It changes only arguments up to 2^-96 or 2^-29 in size, and those by twice the constant at
    /// most, which fits in the margin of any budget for a result near 1. The sum is zero, or at
    /// least 2^-203 or 2^-78, so its first powers are normal.
    #[inline(always)]
    pub fn perturbed(self) -> Self {
        self + if L::Float::IS_DOUBLE { pow2(-150) } else { pow2(-54) }
    }

    /// +0 in place of [`tiny`] numbers. NaN stays NaN.
    #[inline(always)]
    pub fn zero_if_tiny(self) -> Self {
        (!self.abs().lt(tiny::<L>())).keep(self)
    }

    /// +0 in place of [`tiny`] numbers and of NaN.
    #[inline(always)]
    pub fn flush_tiny(self) -> Self {
        self.abs().ge(tiny::<L>()).keep(self)
    }
}

impl<L: Lanes> Attempt<L> {
    /// From the result at `stand_in` to that at `x`, for a function that returns a tiny argument.
    ///
    /// Where a tiny `x` was replaced, the result is the stand-in itself, so flipping the bits in
    /// which the two differ gives `x` back. Elsewhere they differ at most in the sign, which an odd
    /// function needs flipped too.
    #[inline(always)]
    pub fn standing_for(self, x: Vector<L>, stand_in: Vector<L>) -> Self {
        Self::new(self.value() ^ (x ^ stand_in), self.done)
    }
}
