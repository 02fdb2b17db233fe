//! log x for `f32` on AVX-512, in double-float arithmetic and with no division.
//!
//! With x = 2^e·m, a table of 32 rows in registers has a c near 1/m, with so few bits that
//! r = m·c − 1 is exact. Then |r| < 2^-5, and log x = (e·log 2 − log c) + log(1 + r), where
//! log(1 + r) = r·log e + r²·Q(r). The high parts of e·log 2 and log c are multiples of 2^-17, so
//! they add exactly. Just under x = 1 they cancel, and so do their low parts.

use super::base::Base;
use crate::numeric::*;
use crate::tables::f32_avx512::{LN, LN_CUBIC_TAIL};
use crate::tables::{Avx512LogBase, RegisterTable};

const U: f64 = pow2(-24);
/// A bound on the low part of −log c in any row.
const ROW_LOW: f64 = pow2(-18);

struct Reduced<L> {
    e: Vector<L>,
    /// e·log 2 − log c
    offset: Sum<L>,
    r: Vector<L>,
}

impl<L: Singles> Reduced<L> {
    /// For a positive normal x.
    #[inline(always)]
    fn new(x: Vector<L>, base: &Avx512LogBase) -> Self {
        let ([inverse, high, low], e) = (base.rows.row(x >> 18), x.exponent());
        let low = if base.log_2[1] == 0.0 { low } else { e.mul_add(base.log_2[1], low) };
        let offset = Sum::new(e.mul_add(base.log_2[0], high), low);
        Self { e, offset, r: x.significand().mul_add(inverse, -1.0) }
    }
}

/// The error of [`log`] that grows with the tail r²·Q(r), relative to that. The tail is −log e·r²/2
/// to within 2.1%.
const fn tail_error<B: Base>() -> NeedsFma<Budget> {
    let items = [
        1.1, // Q
        1.0, // its product with r
        2.0, // the low part, and the test
    ];
    NeedsFma::new(Budget::alike(U, &items).plus(2.05 * B::AVX512.tail.error / B::AVX512.log_e[0]))
}

/// `[a, b]` such that the rest of the error of [`log`] is under a + b·|e|.
///
/// The low parts of the row and of e·log 2 are rounded five times: as constants, in three sums and
/// in the rounding test. The test also measures the tail by the result's low part, in which they
/// may cancel some of it. The low part of the leading sum is under u·(|e| + 1), and that of log e
/// is counted with it.
const fn floor<B: Base>() -> NeedsFma<[Budget; 2]> {
    let share = Budget::alike(U, &[5.0, 6.0]);
    NeedsFma::new([share.times(ROW_LOW + 1.1 * U), share.times(B::AVX512.log_2[1].abs() + U)])
}

/// log x. Its bound is loose beside x = 1, where it leaves many lanes to the edge path.
#[inline(always)]
pub fn log<L: Singles, B: Base>(x: Vector<L>, fma: Fma) -> Attempt<L> {
    let Reduced { e, offset, r } = Reduced::new(x, &B::AVX512);
    let ([slope, slope_lo], tail) = (B::AVX512.log_e, B::AVX512.tail.at(r));
    let rest = if slope_lo == 0.0 { r * tail } else { r.mul_add(tail, slope_lo) };
    let log = Sum::mul_add(r, slope, offset.hi).plus_small(offset.lo).plus_small_product(r, rest);
    let [fixed, varying] = const { floor::<B>() }.given(fma);
    let floor = e.abs().mul_add(varying.of::<L>(), fixed.of::<L>());
    log.round_by_low(-1.0, const { tail_error::<B>() }.given(fma), floor)
        .within(x.is_between(f32::MIN_NORMAL, f64::INFINITY))
}

/// The error of [`ln_corrected`] from its tail, relative to r². The tail r³/3 is at most r²/96.
const CUBIC_ERROR: f64 = {
    let roundings = 2.0 + 1.1 + 2.0; // r³; Q; the low part and the test
    roundings * U / 96.0 + LN_CUBIC_TAIL.error / 32.0
};

/// The error of a low term, relative to it. It is rounded as a constant, in four sums and in the
/// rounding test.
const LOW_SHARE: f64 = 6.0 * U;

/// For each row, the constant part of the error of [`ln_corrected`], divided by [`CUBIC_ERROR`].
///
/// The low part of one ln 2 is counted with the row's own: the exponent −1 adds it, and in the last
/// row the two cancel. The argument `correction` errs by 24u², and is rounded four more times.
const FIXED: RegisterTable<32, 1> = {
    let (mut column, mut row) = ([0.0; 32], 0);
    while row < 32 {
        let low = if row % 31 == 0 { 0.0 } else { LN.rows.0[2][row].abs() as f64 + LN.log_2[1] };
        column[row] = ((LOW_SHARE * low + 40.0 * U * U) / CUBIC_ERROR) as f32;
        row += 1;
    }
    RegisterTable([column])
};

/// The part of that error that is proportional to |e·ln 2 − ln c|, divided by [`CUBIC_ERROR`]. It
/// comes from the low parts of the other multiples of ln 2, and of the leading sum.
const GROWING: f64 = LOW_SHARE * (LN.log_2[1] / LN.log_2[0] + U) / CUBIC_ERROR;

/// ln x + `correction`, for a positive normal x. The correction is under 3u, and may err by 24u².
/// The term −r²/2 is kept as a double-float, so that small results stay accurate.
#[inline(always)]
pub fn ln_corrected<L: Singles>(x: Vector<L>, correction: Vector<L>, _: Fma) -> Estimate<L> {
    let Reduced { offset, r, .. } = Reduced::new(x, &LN);
    let (half, r2) = (r * -0.5, r * r);
    let hi = offset.hi + half.mul_add(r, r);
    // Both sums in the low part are exact: the second is under 2^-10, and a multiple of 2^-30
    // unless the offset is zero.
    let log = Sum::new(hi, half.mul_add(r, (offset.hi - hi) + r))
        .plus_small(offset.lo + correction)
        .plus_small_product(r2 * r, LN_CUBIC_TAIL.at(r));
    // That low part includes a rounding error of r − r²/2, which `FIXED` covers.
    let [fixed] = FIXED.row(x >> 18);
    let scale = offset.hi.abs().mul_add(GROWING, fixed) + r2;
    log.within_times(const { Budget::alike(CUBIC_ERROR, &[1.0]) }, scale)
}
