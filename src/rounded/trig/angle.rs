//! Argument reduction in `f64`: x = k·π/512 + r, where |r| ≤ π/1024 and k matters modulo 1024. It
//! is Cody–Waite's up to 2^30, and Payne–Hanek's beyond.

use crate::numeric::*;
use crate::tables::trig::{PI, STEP, TURNS};
use core::f64::consts::FRAC_1_PI;

/// The unit of [`Angle::error_scale`].
pub const ERROR_UNIT: f64 = pow2(-94);

/// Up to this size, k is found well enough for r to stay in the polynomials' interval.
const MODERATE: f64 = pow2(30);
pub const GUARD: Guard = Guard { limit: MODERATE };

const STEPS_PER_RADIAN: f64 = 512.0 * FRAC_1_PI;

/// The first steps of a main path.
#[derive(Clone, Copy)]
pub struct Shifted<L> {
    /// The argument, or its stand-in if it is tiny.
    pub x: Vector<L>,
    pub shifted: Vector<L>,
}

impl<L: Doubles> Shifted<L> {
    /// The magnitude, and `SHIFTER + k`.
    #[inline(always)]
    pub fn radians(x: Vector<L>) -> Self {
        let x = x.raised_size();
        Self { x, shifted: GUARD.shifted(x, STEPS_PER_RADIAN, f64::SHIFTER) }
    }

    /// The argument with its sign, and `(SHIFTER + k)/512`.
    #[inline(always)]
    pub fn half_turns(x: Vector<L>) -> Self {
        let x = x.perturbed();
        Self { x, shifted: GUARD.shifted(x, 1.0, f64::SHIFTER / 512.0) }
    }
}

/// The reduced angle r, and a bound on its error.
#[derive(Clone, Copy)]
pub struct Angle<L> {
    pub r: Sum<L>,
    /// Times [`ERROR_UNIT`], this bounds the absolute error that the reduction causes, later
    /// roundings of `r.lo` included.
    pub error_scale: Vector<L>,
    /// Whether `error_scale` also exceeds the result's size. Its bound then covers the result's
    /// errors of order u² too.
    pub scale_covers_result: bool,
}

/// `(k, x − k·STEP[0])`. The difference is a multiple of 2^-61 under 2^-8, so it is exact.
#[inline(always)]
fn first_step<L: Doubles>(x: Vector<L>, shifted: Vector<L>) -> (Vector<L>, Vector<L>) {
    let k = shifted - f64::SHIFTER;
    (k, cancelling_mul_add(k, -STEP[0], x))
}

impl<L: Doubles> Angle<L> {
    /// Cody–Waite reduction with π/512 in two parts, for x in [0, `MODERATE`]. `r.lo` is under u·x,
    /// and goes through at most 20 roundings, so the error scale is x. Results near zero fail the
    /// rounding test, and go to the edge path.
    ///
    /// Once k > 0, that scale also covers errors of 12u² in a result of size 1. For k = 0 those
    /// errors are relative to the sine, and the cosine has none.
    #[inline(always)]
    pub fn moderate(x: Vector<L>, shifted: Vector<L>) -> Self {
        let (k, hi) = first_step(x, shifted);
        Self { r: Sum::new(hi, k * -STEP[1]), error_scale: x, scale_covers_result: true }
    }

    /// The reduction of any finite x that is 0 or not tiny, and a number with k in its low bits.
    #[inline(always)]
    pub fn any(x: Vector<L>) -> (Self, Vector<L>) {
        // With π/512 in three parts, the error is a few u² of r, plus less than 2^-154·x.
        let shifted = x.min(MODERATE).mul_add(STEPS_PER_RADIAN, f64::SHIFTER);
        let (k, hi) = first_step(x.min(MODERATE), shifted);
        let second = Sum::product(k, -STEP[1]);
        let r = Sum::of(hi, second.hi).plus_small(k.mul_add(-STEP[2], second.lo));
        let moderate = Self { r, error_scale: x * pow2(-56), scale_covers_result: false };

        let huge = x.gt(MODERATE) & x.lt(f64::INFINITY);
        if !huge.any() {
            return (moderate, shifted);
        }
        let (huge_shifted, r) = reduce_huge(x.max(MODERATE));
        let angle = Self {
            r: Sum::select(huge, r, moderate.r),
            error_scale: huge.select(1.0, moderate.error_scale),
            scale_covers_result: false,
        };
        (angle, huge.select(huge_shifted, shifted))
    }

    /// The angle π·x. `x − k/512` is exact, and r is accurate to 3u² of itself.
    #[inline(always)]
    pub fn half_turns(x: Vector<L>, shifted: Vector<L>, error_scale: f64) -> Self {
        let r = Sum::constant(PI).times_float(x - (shifted - f64::SHIFTER / 512.0));
        Self { r, error_scale: Vector::splat(error_scale), scale_covers_result: false }
    }
}

/// Payne–Hanek reduction, for finite x ≥ 2^30: x/2π less a whole number.
///
/// With x = m·2^e for an integer m < 2^56, x/2π is m·frac(2^e/2π) plus a whole number. The table
/// has that fraction to 2^-160, in three parts. The small terms below are under 2^-49 and are
/// rounded four times, so the result errs by under 2^-100.
#[inline(always)]
pub fn huge_turns<L: Doubles>(x: Vector<L>) -> Sum<L> {
    let row = TURNS.row(&x, 54);
    let ((scale, first), (second, third)) = (row.columns::<0>(), row.columns::<2>());
    let m = x * scale;

    // This product is a multiple of 2^-53. Once the integer part of its high half is removed, what
    // is left is at most 1, or is the low half alone. Either way the sum is exact.
    let product = Sum::product(m, first);
    let high = product.hi.min(f64::INTEGRAL);
    let fraction = (high - ((high + f64::INTEGRAL) - f64::INTEGRAL)) + product.lo;

    let product = Sum::product(m, second);
    Sum::of(fraction, product.hi).plus_small(m.mul_add(third, product.lo))
}

/// A number with k in its low bits, and r, for finite x ≥ 2^30. r errs by 2^-96, which leaves 2^-95
/// of [`ERROR_UNIT`] for later roundings of `r.lo`.
#[inline(always)]
fn reduce_huge<L: Doubles>(x: Vector<L>) -> (Vector<L>, Sum<L>) {
    let turns = huge_turns(x);
    let shifted = turns.hi + f64::SHIFTER / 1024.0;
    let rest = Sum::new(turns.hi - (shifted - f64::SHIFTER / 1024.0), turns.lo);
    (shifted, rest.times(Sum::new(2.0 * PI[0], 2.0 * PI[1])))
}
