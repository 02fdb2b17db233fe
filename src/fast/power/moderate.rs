//! x^y for moderate exponents, by tables in registers.
//!
//! As |y| is bounded, the logarithm needs only a small absolute error. With x = 2^k·m, a table has a
//! short c for which r = m·c − 1 is exact, and log2 x = (k − log2 c) + r·log2 e + tail.

use crate::fast_kernels::exponential::reduction::Scaled;
use crate::fast_kernels::exponential::tabulated::{Steps, TABLE_ERROR};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::{POW_EIGHTH, POW_ROW, POW_ROW_ERROR};
use crate::tables::fast_log::*;
use core::f64::consts::{LN_2, LOG2_E};

const ROWS: Rows<3> = Rows(&POW_ROWS_F64, &POW_ROWS_F32);

const LARGEST_ON_AVX512: f64 = 128.0;
const LARGEST_BY_EIGHTHS: f64 = 64.0;

const _: () = {
    // The tail is under 0.0028, or 0.0038 with 8 rows. Its last three steps are rounded, and the
    // earlier ones count little.
    let logarithm = 0.0028 * 2.8 + POW_LOG_ROW_ERROR / 1000.0;
    // Just under a power of two, S is that power, which is exact.
    assert_ulps_between_powers(&[
        LARGEST_ON_AVX512 * LN_2 * logarithm,
        0.25 * LN_2, // the first step of the reduction, which leaves under ½
        TABLE_ERROR,
        POW_ROW_ERROR,
        0.5, // the last rounding
    ]);
    let logarithm = 0.0038 * 2.8 + POW_LOG_EIGHTH.error / f32::ROUNDOFF;
    let polynomial = POW_EIGHTH.error / f32::ROUNDOFF;
    assert_ulps_between_powers(&[
        LARGEST_BY_EIGHTHS * LN_2 * logarithm,
        0.25 * LN_2,
        TABLE_ERROR,
        polynomial,
        0.5,
    ]);
};

/// Whether these lanes have the method.
pub const fn serves<L: Lanes>() -> bool {
    is_avx512::<L>() || L::FUSED && !L::Float::IS_DOUBLE
}

pub const fn largest_exponent<L: Lanes>() -> f64 {
    if is_avx512::<L>() { LARGEST_ON_AVX512 } else { LARGEST_BY_EIGHTHS }
}

/// log2 x. For other than an ordinary x it may be anything.
#[inline(always)]
pub fn logarithm<L: ReadsRows>(x: Vector<L>) -> Sum<L> {
    let row_shift = L::Float::FRACTION_BITS - row_bits::<L>();
    if const { is_avx512::<L>() } {
        let m = x.significand_or_nan();
        let row = m >> row_shift;
        let r = m.mul_add(ROWS.column(0, row), -1.0);
        log2(x.exponent() + ROWS.column(1, row), ROWS.column(2, row), r, POW_LOG_ROW.at(r))
    } else {
        // With half a row added, the leading bits of the fraction number the nearest row.
        let half_row = Vector::bits(1 << (row_shift - 1));
        let key = x.int_add(half_row);
        let m = (key & Vector::bits(L::Float::FRACTION_MASK))
            .int_add(Vector::splat(1.0).int_sub(half_row));
        let ([inverses, highs, lows], row) = (&POW_EIGHTHS.0, key >> row_shift);
        let r = m.mul_add(L::Float::look_up(inverses, row), -1.0);
        let first = key.exponent_field(0) + L::Float::look_up(highs, row);
        log2(first, L::Float::look_up(lows, row), r, polynomial(&POW_LOG_EIGHTH.coefficients, r))
    }
}

/// `first + low + r·(log2 e + rest)`, where `first` is zero or nearly as large as the last term.
#[inline(always)]
fn log2<L: Lanes>(first: Vector<L>, low: Vector<L>, r: Vector<L>, rest: Vector<L>) -> Sum<L> {
    let hi = r.mul_add(LOG2_E, first);
    Sum { hi, lo: r.mul_add(rest, r.mul_add(LOG2_E, first - hi) + low) }
}

/// The power, given the [`logarithm`] of x. It is done where x is ordinary, y is moderate and the
/// result is well inside the range. A tiny y must have been [perturbed](Vector::perturbed).
#[inline(always)]
pub fn power<L: ReadsRows>(x: Vector<L>, Sum { hi, lo }: Sum<L>, y: Vector<L>) -> Attempt<L> {
    let steps = Steps::nearest_product(y, hi + lo);
    let r = y.mul_add(lo, y.mul_add(hi, -steps.n));
    let (slope, is_served) = if const { is_avx512::<L>() } {
        // For any other than a positive finite x, n is not finite.
        (POW_ROW.at(r), y.abs().le(LARGEST_ON_AVX512))
    } else {
        (polynomial(&POW_EIGHTH.coefficients, r), y.abs().le(LARGEST_BY_EIGHTHS) & is_ordinary(x))
    };
    let done = is_served & steps.n.abs().le(Scaled::<L>::NORMAL);
    Attempt::new(y.eq(1.0).select(x, steps.only_in(done).times_one_plus(r * slope)), done)
}
