//! log x for `f32` on AVX2 and NEON, in double-float arithmetic with a table of 8 rows in a
//! register. No lane is widened.
//!
//! With x = 2^e·m and c = 1 + j/8 nearest to m, log x = e·log 2 + log c + 2·atanh(s)·log e, where
//! s = (m − c)/(m + c) is under 1/32. The first two terms are k·log 2/8, for k = 8e + j, plus row j
//! of the table. The last is slope·s + s·Q(s²), where the slope is 2·log e.

use super::base::Base;
use crate::numeric::*;

/// The error from the term in Q, relative to s². The unit is one rounding of the cubic term, at
/// s = 1/32.
const fn tail_error<B: Base>() -> NeedsFma<Budget> {
    let items = [
        3.0, // the low part of s, left out of s³
        2.5, // s² and Q
        2.0, // the sums with the low part
        1.0, // the rounding test
    ];
    NeedsFma::new(Budget::alike(pow2(-24) * B::VECTOR.slope / 96.0, &items))
}

/// The rest of the error, relative to the result, which is at least 0.95·slope·|s|.
const fn floor<B: Base>() -> NeedsFma<Budget> {
    let polynomial = 1.06 * B::VECTOR.tail.error / B::VECTOR.slope;
    NeedsFma::new(Budget::alike(B::VECTOR.low_error, &[1.0]).plus(polynomial).plus(pow2(-44)))
}

#[inline(always)]
pub fn log<L: Singles, B: Base>(x: Vector<L>, fma: Fma) -> Attempt<L> {
    const HALF_ROW: u64 = 1 << 19;
    let base = B::VECTOR;
    // With 2 taken from the exponent field, zeros and subnormals wrap round to a k of 2^10 or
    // more, which infinities, NaN and negative numbers have too.
    let rounded = x.int_sub(Vector::bits((2 << 23) - HALF_ROW));
    let row = rounded >> 20;
    let k = (row | f32::INTEGRAL) - (f32::INTEGRAL + 8.0 * 125.0);
    let [twice_c, high, low] = base.rows.row(row);

    let m = (rounded & Vector::bits(f32::FRACTION_MASK))
        .int_add(Vector::bits(1_f32.pattern() - HALF_ROW));
    let (difference, sum) = (twice_c.mul_add(-0.5, m), twice_c.mul_add(0.5, m));
    let s = difference / sum;
    // The remainder of the division is difference − s·(2c + difference). Taking s·2c away first is
    // exact.
    let s_lo = (-s).mul_add(difference, (-s).mul_add(twice_c, difference)) / sum;

    let low = if base.step[1] == 0.0 { low } else { k.mul_add(base.step[1], low) };
    let s2 = s * s;
    // The product overflows for a k that has wrapped, and the NaN that follows fails the test.
    let offset = (k * pow2(118)).mul_add(base.step[0] * pow2(-118), high);
    let log = Sum::mul_add(s, base.slope, offset)
        .plus_small_product(s_lo, base.slope)
        .plus_small(s.mul_add(base.tail.at(s2), low));
    let (floor, tail_error) = const { (floor::<B>(), tail_error::<B>()) };
    log.within_both((floor.given(fma), log.hi.abs()), (tail_error.given(fma), s2)).round()
}
