//! The logarithms on AVX-512: log x = (k·log 2 − log c) + log(1 + r), where x = 2^k·m and
//! r = m·c − 1. The leading bits of m choose a row, which has c and −log c.
//!
//! In the first row c is 1, and in the last it is ½, so that beside x = 1 the first term is zero and
//! r is exact. In the others r is not negative, except in the last but one, and so no power of two
//! lies between a positive result and a larger first term.

use crate::fast_kernels::support::*;
use crate::tables::fast_log::*;
use core::f64::consts::LN_2;

pub const LN_ROWS: Rows<2> = Rows(&LN_ROWS_F64, &LN_ROWS_F32);
pub const LOG2_ROWS: Rows<2> = Rows(&LOG2_ROWS_F64, &LOG2_ROWS_F32);
pub const LOG10_ROWS: Rows<2> = Rows(&LOG10_ROWS_F64, &LOG10_ROWS_F32);

/// The error of a row's logarithm, in ulp of the result.
const TABLE_ERROR: f64 = 1.0 / 16.0;
const POLYNOMIAL_ERROR: f64 = LN_ROW_ERROR.max(LOG2_ROW_ERROR).max(LOG10_ROW_ERROR);

const _: () = {
    // Between about √½ and √2, the first term is exact.
    assert_ulps(&[
        1.1,  // log(1 + r)/r; or where r is inexact, both, in a term under 0.55 of the result
        0.07, // the earlier steps of the polynomial
        POLYNOMIAL_ERROR,
        TABLE_ERROR,
        0.5, // the last rounding
    ]);
    // Elsewhere, the second term is under 0.14 of the result in `f64`, and 0.07 in `f32`. The error
    // of log 2 is largest for ln in `f64`, and for log10 in `f32`.
    let second_term = 2.07 + POLYNOMIAL_ERROR;
    let first_term = 1.0; // it may be in the binade above the result
    assert_ulps(&[first_term, 0.42, 0.14 * second_term, TABLE_ERROR, 0.5]);
    // In `f32`, all results are tried.
    assert_ulps_between_powers(&[first_term, 0.97, 0.07 * second_term, TABLE_ERROR, 0.5]);
};

/// The row of a significand, in the low bits.
#[inline(always)]
fn row_of<L: Lanes>(m: Vector<L>) -> Vector<L> {
    m >> (L::Float::FRACTION_BITS - row_bits::<L>())
}

/// A logarithm as `first + log(1 + r)`.
#[derive(Clone, Copy)]
pub struct Terms<L> {
    pub first: Vector<L>,
    pub r: Vector<L>,
}

impl<L: ReadsRows> Terms<L> {
    /// For any x. Where the logarithm is not finite, one of the terms is that value.
    #[inline(always)]
    pub fn of(x: Vector<L>, rows: &Rows<2>, log_2: f64) -> Self {
        let m = x.significand_or_nan();
        let row = row_of(m);
        let first = if log_2 == 1.0 {
            x.exponent() + rows.column(1, row)
        } else {
            x.exponent().mul_add(log_2, rows.column(1, row))
        };
        Self { first, r: m.mul_add(rows.column(0, row), -1.0) }
    }

    /// For ln(1 + x), and the factor 2^−k·c. The sum is positive and under [`LARGE_SUM`], and is
    /// rounded only to find k and the row.
    #[inline(always)]
    fn of_one_plus(x: Vector<L>) -> (Self, Vector<L>) {
        let sum = x + 1.0;
        let (k, row) = (sum.exponent(), row_of(sum));
        let factor = LN_ROWS.column(0, row).scale(-k);
        // As c ends in three zeros, `factor − 1` is exact up to k = 3.
        let r = x.mul_add(factor, factor - 1.0);
        (Self { first: k.mul_add(LN_2, LN_ROWS.column(1, row)), r }, factor)
    }

    #[inline(always)]
    pub fn ln(self) -> Vector<L> {
        self.r.mul_add(self.r.mul_add(LN_ROW.at(self.r), 1.0), self.first)
    }
}

/// Below this sum, the factor of its row is a normal number, and so are products with it.
pub const LARGE_SUM: f64 = pow2(62);

/// In ulp, the error of [`ln_one_plus`] for a positive argument.
pub const POSITIVE_ERROR: f64 = {
    // ln(1 + r)/r is at most 1, so it errs by 0.57 u. r is exact in the first row, and in the others
    // it is rounded in a term under half the result.
    let up_to_one = (0.57 + LN_ROW_ERROR).max(0.5 * (1.57 + LN_ROW_ERROR));
    // The first term, the error of ln 2, and the second term. From k = 4 on, that has one more
    // rounding, but is a far smaller share.
    let beyond = 0.5 + 0.31 + 0.09 * (1.57 + LN_ROW_ERROR);
    up_to_one.max(beyond) + TABLE_ERROR + 0.5
};

/// ln(1 + x), where the sum is positive and under [`LARGE_SUM`]. Its bound is that of ln.
#[inline(always)]
pub fn ln_one_plus<L: ReadsRows>(x: Vector<L>) -> Vector<L> {
    Terms::of_one_plus(x).0.ln()
}

/// The same for a positive sum of two floats. In the first row, the only large rounding is the last.
#[inline(always)]
pub fn ln_one_plus_sum<L: ReadsRows>(x: Sum<L>) -> Vector<L> {
    let (Terms { first, r }, factor) = Terms::of_one_plus(x.hi);
    first + (r + (r * LN_ROW.at(r)).mul_add(r, x.lo * factor))
}

/// ln x, for any x.
#[inline(always)]
pub fn ln<L: ReadsRows>(x: Vector<L>) -> Vector<L> {
    Terms::of(x, &LN_ROWS, LN_2).ln()
}
