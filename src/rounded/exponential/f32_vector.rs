//! b^x for `f32` on AVX2 and NEON, in double-float arithmetic with a table of 8 rows in a register.
//!
//! With k/8 nearest to x·log2 b, the table has 2^(k/8) as T·(1 + τ). Then b^x = T·e^δ·e^(c·r),
//! where c is ln b rounded to `f32`, and r is x less k/8 times log_b 2 rounded to `f32`. δ gathers
//! τ and the rounding errors of both constants. |c·r| ≤ ln2/16.

use super::base::Base;
use crate::numeric::*;
use crate::tables::exponential::POWERS_OF_8;
use core::f64::consts::LN_2;

/// Every result up to this size of base-2 exponent is normal.
const LIMIT: f64 = 125.0;

/// The roundings of the tail, which is the term in Q of [`Base::TAIL_FOR_8`].
const TAIL_ROUNDINGS: &[f64] = &[
    1.5, // Q
    1.0, // its product with r
    1.0, // the low part of T·r, left out of the product with that
    2.0, // the sums with the low part
    1.0, // the rounding test
];

const fn single(x: f64) -> f64 {
    x as f32 as f64
}

/// A bound on |δ|: τ, and what the two rounded constants leave out.
const fn largest_delta<B: Base>() -> f64 {
    let step = LN_2 / B::LN[0];
    let of_step = (single(step) / step - 1.0).abs() * LIMIT * LN_2;
    let of_ln = (single(B::LN[0]) / B::LN[0] - 1.0).abs() * LN_2 / 16.0;
    pow2(-24) + of_step + of_ln
}

/// A bound on the tail (c·r)³/6, relative to T.
const LARGEST_TAIL: f64 = 1.4e-5;

/// Whether δ times the tail is too large to leave out.
const fn delta_meets_tail<B: Base>() -> bool {
    largest_delta::<B>() * LARGEST_TAIL > pow2(-37)
}

/// The error relative to the result, which is at least 0.957·T.
const fn error<B: Base>() -> NeedsFma<Budget> {
    let (delta, tail) = (largest_delta::<B>(), LARGEST_TAIL);
    let left_out = if delta_meets_tail::<B>() { 0.0 } else { delta * tail };
    let budget = Budget::alike(pow2(-24) * tail, TAIL_ROUNDINGS)
        .plus(B::TAIL_FOR_8.error)
        // δ goes through five roundings, and e^δ is taken as 1 + δ.
        .plus(delta * (5.0 * pow2(-24) + delta / 2.0) + left_out);
    NeedsFma::new(budget.times(1.05))
}

#[inline(always)]
pub fn exp<L: Singles, B: Base>(x: Vector<L>, fma: Fma) -> Attempt<L> {
    let ln = B::LN[0];
    let (c, step, shifter) = (single(ln), LN_2 / ln, f32::SHIFTER / 8.0);
    let guard = Guard { limit: LIMIT * LN_2 / ln };
    let shifted = guard.shifted(x, 1.0 / step, shifter);
    let [power, tau] = POWERS_OF_8.row(shifted);

    // r is a multiple of the ulp of x or of the product, and small enough to be exact.
    let exponent = shifted - shifter;
    let r = exponent.mul_add(-single(step), x);
    let mut delta = tau;
    if step != 1.0 {
        delta = exponent.mul_add((single(step) - step) * ln, delta);
    }
    if c != ln {
        delta = r.mul_add(ln - c, delta);
    }

    // e^(c·r) = 1 + r·slope
    let slope = Sum::mul_add(r, single(c * c / 2.0), c).plus_small_product(r, B::TAIL_FOR_8.at(r));
    let run = Sum::product(power, r);
    let result = Sum::mul_add(run.hi, slope.hi, power)
        .plus_small_product(run.lo, slope.hi)
        .plus_small_product(run.hi, slope.lo);
    let meets_tail = const { delta_meets_tail::<B>() };
    let size = if meets_tail { result.hi + result.lo } else { result.hi };
    let rounded =
        result.plus_small_product(size, delta).within(const { error::<B>() }.given(fma)).round();

    let scaled = Vector(L::scale_by_row(rounded.value().0, shifted.0, exponent.0));
    Attempt::new(scaled, rounded.done & guard.admits(x))
}
