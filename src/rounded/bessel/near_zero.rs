//! Beside a large zero, x modulo π all but cancels the phase's series α. So both are found in
//! double-double, and the sine of their sum δ is a short Taylor series.

use super::large::weight;
use super::phase_offset;
use crate::numeric::*;
use crate::tables::bessel::{PI, PRECISE_PHASE, PRECISE_PHASE_ERROR};
use core::f64::consts::FRAC_1_PI;

/// The largest δ.
pub const REACH: f64 = pow2(-12);
/// The largest x. Beyond it the floats are too far apart to come very near most zeros.
pub const LIMIT: f64 = pow2(30);

/// How many terms of α need double-double.
const DOUBLE_DOUBLE_TERMS: usize = 6;

/// The error of δ, relative to t. The series is under 0.38t.
const fn phase_error(order: usize) -> Budget {
    let items = [
        0.38 * 6.0,  // the sum of the series
        0.38 * 14.0, // t, and the product with it
        0.38 * 24.0, // the low parts of δ
        1.5,         // the terms in plain `f64`: 14u of less than 2^-56.5
    ];
    Budget::alike(pow2(-106), &items).plus(PRECISE_PHASE_ERROR[order])
}

/// The error of δ, relative to x: the third part of π, and the roundings of its product.
const REDUCTION_ERROR: Budget = Budget::alike(pow2(-156), &[1.0]);

/// The relative error of the result: eight roundings of δ²/6, and the term δ⁶/5040.
const SERIES_ERROR: Budget = Budget::alike(REACH * REACH, &[pow2(-53) * 8.0 / 6.0, pow2(-60)]);

/// The sine of the phase, and its error as [`weight`] measures it. `t` is 1/x.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn sine<L: Doubles, const Y: bool, const N: usize>(
    x: Vector<L>,
    t: Sum<L>,
) -> (Sum<L>, Vector<L>) {
    let shifted = x.mul_add(FRAC_1_PI, phase_offset(Y, N)) + f64::SHIFTER;
    let multiple = (shifted - f64::SHIFTER) - phase_offset(Y, N);
    // The first difference is a multiple of 2^-53 under 1, so it is exact.
    let second = Sum::product(multiple, -PI[1]);
    let r = Sum::of(cancelling_mul_add(multiple, -PI[0], x), second.hi)
        .plus_small(multiple.mul_add(-PI[2], second.lo));

    let (square, (precise, plain)) = (t.times(t), PRECISE_PHASE.0.split_at(DOUBLE_DOUBLE_TERMS));
    let mut sum = Sum::exactly(Vector::splat(0.0));
    for row in plain.iter().rev() {
        sum.hi = sum.hi.mul_add(square.hi, row[2 * N]);
    }
    for row in precise.iter().rev() {
        let product = sum.times(square);
        sum = Sum::ordered(row[2 * N], product.hi).plus_small(product.lo + row[2 * N + 1]);
    }
    let alpha = sum.times(t);

    let delta = Sum::of(r.hi, alpha.hi).plus_small(r.lo + alpha.lo);
    let delta = Sum::of(delta.hi, delta.lo);
    let square = delta.hi * delta.hi;
    let sine = delta.plus_small_product(square * delta.hi, square.mul_add(1.0 / 120.0, -1.0 / 6.0));
    let error = t.hi.mul_add(
        weight::<L>(const { phase_error(N) }),
        x.mul_add(weight::<L>(REDUCTION_ERROR), delta.hi.abs() * weight::<L>(SERIES_ERROR)),
    );
    (sine.normalized().flip_sign(shifted << 63), error)
}
