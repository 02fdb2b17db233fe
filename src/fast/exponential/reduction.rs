//! b^x = 2^k · b^r, where x = k·log_b 2 + r and b^r is between √½ and √2.

use crate::fast_kernels::support::*;
use crate::tables::fast_exp::{EXP, LN_2_PARTS};
use core::f64::consts::LOG2_E;

/// The positive number `value·2^k`.
#[derive(Clone, Copy)]
pub struct Scaled<L> {
    pub value: Vector<L>,
    pub k: Integer<L>,
}

impl<L: Lanes> Scaled<L> {
    /// A value between √½ and √2 gives a normal number for any `|k|` up to this.
    pub const NORMAL: f64 = L::Float::BIAS as f64 - 2.0;
    /// With this `k`, such a value rounds to zero.
    pub const ZERO: f64 = -(Normalized::<L>::SHIFT + 2) as f64;

    /// The number, if it is normal.
    #[inline(always)]
    pub fn normal(self) -> Vector<L> {
        self.value.int_add(self.k.exponent_bits())
    }

    /// The number, if it does not overflow, with no arithmetic on subnormals.
    #[inline(always)]
    pub fn finite(self) -> Vector<L> {
        times_power(self.value, self.k.exponent_bits())
    }
}

/// Cody–Waite reduction: k and r, given `log_b 2` in two parts and its inverse.
#[inline(always)]
pub fn reduce<L: Lanes>(
    x: Vector<L>,
    inverse: f64,
    step: &ByWidth<2, 2>,
) -> (Integer<L>, Vector<L>) {
    let k = Integer::nearest_product(x, inverse);
    let steps = k.value();
    (k, steps.mul_add(-step.part::<L>(1), steps.mul_add(-step.part::<L>(0), x)))
}

/// k and r for the base e.
#[inline(always)]
pub fn reduce_natural<L: Lanes>(x: Vector<L>) -> (Integer<L>, Vector<L>) {
    reduce(x, LOG2_E, &LN_2_PARTS)
}

/// k and r for the base e and an argument in two parts, of which `rounded` is nearly the sum.
#[inline(always)]
pub fn reduce_sum<L: Lanes>(x: Sum<L>, rounded: Vector<L>) -> (Integer<L>, Vector<L>) {
    let k = Integer::nearest_product(rounded, LOG2_E);
    let steps = k.value();
    let hi = steps.mul_add(-LN_2_PARTS.part::<L>(0), x.hi);
    (k, hi + steps.mul_add(-LN_2_PARTS.part::<L>(1), x.lo))
}

#[inline(always)]
pub fn exp_reduced<L: Lanes>((k, r): (Integer<L>, Vector<L>)) -> Scaled<L> {
    Scaled { value: EXP.at(r).mul_add(r, 1.0), k }
}

/// Dividing by this power of two brings a result at either end of the range well inside it.
pub const OFFSET: f64 = 64.0;

/// The least arguments at which e^x overflows, in `f64` and `f32`.
pub const EXP_OVERFLOW: (f64, f64) = (709.7827128933841, 88.72284);

/// `result` below the threshold, infinity from there on, and NaN for NaN.
#[inline(always)]
pub fn or_overflow<L: Lanes>(result: Vector<L>, x: Vector<L>, threshold: (f64, f64)) -> Vector<L> {
    x.lt(by_width::<L>(threshold.0, threshold.1)).select(result, x + INFINITY)
}
