//! log x in pairs of f32, for registers that hold tables of 32 rows. It needs no division.
//!
//! With x = 2^e·m, a row has a short c near 1/m, so that r = m·c − 1 is exact and under 2^-5. Then
//! log x = (e·log 2 − log c) + log(1 + r). The high parts of the first two terms are multiples of
//! 2^-17 and add exactly. Beside x = 1 they cancel, and so do their low parts.

use super::base::Base;
use crate::numeric::*;
use crate::tables::f32_avx512::{LN, LN_CUBIC_TAIL};
use crate::tables::{Avx512LogBase, RegisterTable};

const U: f64 = pow2(-24);
/// The most that a row's low part can be.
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

/// Relative to the tail, which is −log e·r²/2 to within 2.1%.
const fn tail_error<B: Base>() -> NeedsFma<Budget> {
    let items = [
        1.1, // Q
        1.0, // its product with r
        2.0, // the low part, and the test
    ];
    NeedsFma::new(Budget::alike(U, &items).plus(2.05 * B::AVX512.tail.error / B::AVX512.log_e[0]))
}

/// The error that does not come from the tail is under `[a, b]` as a + b·|e|.
///
/// The low terms are rounded as constants, in three sums and in the test, and they hide part of the
/// tail from the test. The head's low part is under u·(|e| + 1), and with it goes that of log e.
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

/// Of [`ln_corrected`], relative to r². The tail r³/3 is at most a 96th of that.
const CUBIC_ERROR: f64 = {
    let roundings = 2.0 + 1.1 + 2.0; // r³; Q; the low part and the test
    roundings * U / 96.0 + LN_CUBIC_TAIL.error / 32.0
};

/// The low terms are rounded as constants, in four sums and in the test.
const LOW_SHARE: f64 = 6.0 * U;

/// The part of the error of [`ln_corrected`] that is fixed in each row, over [`CUBIC_ERROR`].
///
/// A row's low term counts together with that of one ln 2, which the exponent −1 adds and which
/// cancels with the last row's. The correction is good to 24u², and takes four more roundings.
const FIXED: RegisterTable<32, 1> = {
    let (mut column, mut row) = ([0.0; 32], 0);
    while row < 32 {
        let low = if row % 31 == 0 { 0.0 } else { LN.rows.0[2][row].abs() as f64 + LN.log_2[1] };
        column[row] = ((LOW_SHARE * low + 40.0 * U * U) / CUBIC_ERROR) as f32;
        row += 1;
    }
    RegisterTable([column])
};

/// The part that grows with the offset, over [`CUBIC_ERROR`]: the other low terms of ln 2, and the
/// head's own low part.
const GROWING: f64 = LOW_SHARE * (LN.log_2[1] / LN.log_2[0] + U) / CUBIC_ERROR;

/// ln x + `correction`, for a positive normal x, and a correction that is under 3u and stands for a
/// number within 24u² of it. The term in r² is kept in twice the precision, for small results.
#[inline(always)]
pub fn ln_corrected<L: Singles>(x: Vector<L>, correction: Vector<L>, _: Fma) -> Estimate<L> {
    let Reduced { offset, r, .. } = Reduced::new(x, &LN);
    let (half, r2) = (r * -0.5, r * r);
    let hi = offset.hi + half.mul_add(r, r);
    // Both sums are exact: the second leaves under 2^-10, in multiples of 2^-30 unless the offset
    // is zero.
    let log = Sum::new(hi, half.mul_add(r, (offset.hi - hi) + r))
        .plus_small(offset.lo + correction)
        .plus_small_product(r2 * r, LN_CUBIC_TAIL.at(r));
    // The head's low part has a rounding of r − r²/2 in it, which the fixed part covers.
    let [fixed] = FIXED.row(x >> 18);
    let scale = offset.hi.abs().mul_add(GROWING, fixed) + r2;
    log.within_times(const { Budget::alike(CUBIC_ERROR, &[1.0]) }, scale)
}
