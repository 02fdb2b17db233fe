//! What the inverse functions share.

use crate::fast_kernels::logarithm::avx512::{self, POSITIVE_ERROR, Terms};
use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;
use core::f64::consts::LN_2;

/// Below this, squares do not overflow. From here on, asinh x and acosh x are ln 2 + ln(1 + x).
pub const LARGE: f64 = pow2(60);

// The bound of `asinh` and `atanh` on AVX-512. Their excess is a rounded sum, whose inexact term has a
// share w. That term errs by 2 + 1.5·s/(s + 1) in `asinh`, where s is the root, and by at most 2 in
// `atanh`. The first item is the largest product of 1 + w·error and the logarithm's condition number.
// Just under a power of two up to 4, all results are tried. From 8 on, the first item is under 0.4.
const _: () = assert_ulps_between_powers(&[1.25, POSITIVE_ERROR]);

/// ln(1 + `excess`), for an excess from 0 up to twice `LARGE`.
#[inline(always)]
pub fn ln_one_plus<L: ReadsRows>(excess: Vector<L>) -> Vector<L> {
    if const { is_avx512::<L>() } {
        avx512::ln_one_plus(excess)
    } else {
        Reduced::of_one_plus(excess).ln()
    }
}

/// ln(2·`size`) on AVX-512, for any size.
#[inline(always)]
pub fn ln_twice<L: ReadsRows>(size: Vector<L>) -> Vector<L> {
    let m = size.significand();
    let Terms { first, r } = Terms::of(m, &avx512::LN_ROWS, LN_2);
    Terms { first: (size.exponent() + 1.0).mul_add(LN_2, first), r }.ln()
}

/// ln(1 + `excess`) below `LARGE`, and ln(2·`size`) from there on, infinity and NaN included.
#[inline(always)]
pub fn ln_or_large<L: ReadsRows>(excess: Vector<L>, size: Vector<L>) -> Vector<L> {
    if const { is_avx512::<L>() } {
        let is_small = size.lt(LARGE);
        return is_small.select(ln_one_plus(is_small.keep(excess)), ln_twice(size));
    }
    let large = size.ge(LARGE);
    let ln = Reduced::of_one_plus(large.select(size, excess)).times_power(large.keep(1.0)).ln();
    size.lt(INFINITY).select(ln, size)
}
