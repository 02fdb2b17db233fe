//! b^x in double-double on AVX-512: b^x = 2^⌊k⌋·T·b^r, where x = k·log_b 2 + r − τ for a multiple k
//! of 1/16.
//!
//! The float T and the small shift τ come from a table of 16 rows in registers, as in Gal's
//! accurate tables. |r·ln b| is at most R = 0.021665.

use crate::numeric::*;
use crate::tables::Avx512ExpBase;
use crate::tables::f64_avx512::{EXP, EXP_CUBIC_TAIL};
use core::f64::consts::LOG2_E;

/// Adding this rounds to a multiple of 1/16, whose row is then in the low bits.
pub const SHIFTER: f64 = f64::SHIFTER / 16.0;

/// Up to this size of `x·ln b`, the result is a normal number.
pub const LIMIT: f64 = 700.0;

/// The absolute error of [`Reduced::unscaled`]. The unit is one rounding of the tail
/// T·(e^R − 1 − R), for a T of up to 1.92.
pub const fn error(base: &Avx512ExpBase, ln: f64) -> NeedsFma<Budget> {
    let items = [
        2.0,  // r rounded, which counts twice in r²
        1.0,  // r²
        2.01, // P, which errs by two roundings
        1.0,  // the tail
        1.0,  // its product with the slope, added to the low part
        1.0,  // the rounding test
        0.05, // the slope in the table, accurate to 2^-64
        0.05, // r.lo, which is under 2^-22, in up to six roundings
    ];
    NeedsFma::new(Budget::alike(pow2(-53) * 4.55e-4, &items).plus(1.92 * ln * base.tail.error))
}

/// The error of [`minus_one`], relative to the result, which is at least `0.96·T·|r|`. The unit is
/// u·R²/6: one rounding of the cubic term.
const MINUS_ONE_ERROR: NeedsFma<Budget> = NeedsFma::new(
    Budget::alike(
        pow2(-53) * 8.2e-5,
        &[
            3.0,  // r rounded, which counts three times in r³
            2.0,  // r² and r³
            1.02, // Q, which errs by one rounding
            1.0,  // the tail
            1.0,  // T times the tail, added to the low part
            1.0,  // the rounding test
        ],
    )
    .plus(1.06 * EXP_CUBIC_TAIL.error),
);

#[derive(Clone, Copy)]
pub struct Reduced<L> {
    shifted: Vector<L>,
    pub k: Vector<L>,
    /// The high part is exact: a multiple of 2^-58 under 2^-5, or for the base 10 half of that.
    pub r: Sum<L>,
}

impl<L: Doubles> Reduced<L> {
    /// Given `SHIFTER + k`, and τ.
    #[inline(always)]
    pub fn new(x: Vector<L>, shifted: Vector<L>, step: [f64; 2], tau: Vector<L>) -> Self {
        let k = shifted - SHIFTER;
        let lo = if step[1] == 0.0 { tau } else { k.mul_add(-step[1], tau) };
        Self { shifted, k, r: Sum::new(k.mul_add(-step[0], x), lo) }
    }

    /// For an x that is not subnormal. Beyond `limit` in size, r is infinite or NaN.
    #[inline(always)]
    pub fn of(x: Vector<L>, base: &Avx512ExpBase, limit: f64) -> Self {
        let shifted = Guard { limit }.shifted(x, 1.0 / base.step[0], SHIFTER);
        Self::new(x, shifted, base.step, base.rows.column(1, shifted))
    }

    /// With a low part under 2^-41 added to the argument.
    #[inline(always)]
    pub fn plus_small(self, lo: Vector<L>) -> Self {
        Self { r: self.r.plus_small(lo), ..self }
    }

    /// T·b^r, within [`error`].
    #[inline(always)]
    pub fn unscaled(self, base: &Avx512ExpBase) -> Sum<L> {
        let power = base.rows.column(0, self.shifted);
        let is_natural = base.step[0] == EXP.step[0];
        let slope = if is_natural { power } else { base.rows.column(2, self.shifted) };
        let r = self.r.hi + self.r.lo;
        let tail = (r * r).mul_add(base.tail.estrin(r, r * r), self.r.lo);
        Sum::mul_add(slope, self.r.hi, power).plus_small_product(slope, tail)
    }

    /// Rounds an estimate of [`Self::unscaled`], and scales it.
    #[inline(always)]
    pub fn finish(self, unscaled: Estimate<L>) -> Attempt<L> {
        let rounded = unscaled.round();
        Attempt::new(rounded.value().scale(self.k), rounded.done)
    }
}

/// e^x − 1, for an x that is not subnormal. `limit` keeps 1 a multiple of the power's ulp.
///
/// Near 0 the result is as small as r, so here r²/2 is exact and the tail starts at r³·Q(r).
#[inline(always)]
pub fn minus_one<L: Doubles>(x: Vector<L>, limit: Guard, fma: Fma) -> Attempt<L> {
    let shifted = limit.shifted(x, LOG2_E, SHIFTER);
    let Reduced { k, r: Sum { hi, lo }, .. } =
        Reduced::new(x, shifted, EXP.step, EXP.rows.column(1, shifted));
    let (power, r) = (EXP.rows.column(0, shifted).scale(k), hi + lo);
    // The terms in `lo` of r + r²/2 are lo·(1 + r − lo/2). `lo` is 0 for k = 0, and otherwise under
    // 2^-48, so its square and its roundings fit in the budget's margin.
    let head = Sum::mul_add(hi * 0.5, hi, hi).plus_small(lo.mul_add(r, lo));
    let tail = (r * r * r).mul_add(EXP_CUBIC_TAIL.at(r), head.lo);

    // `Sum::mul_add` needs T − 1 − hi to be a float. For k = 1/16 the product is a little over half
    // of T − 1, so its usual condition fails. But the product and the result are both multiples of
    // 2^-58 under 2^-5, and that is enough.
    let base = Sum::ordered(-1.0, power);
    let result = Sum::mul_add(power, head.hi, base.hi).plus_small(base.lo);
    result.plus_small_product(power, tail).within(MINUS_ONE_ERROR.given(fma)).round()
}
