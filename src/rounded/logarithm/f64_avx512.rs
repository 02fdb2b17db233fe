//! ln x in double-double on AVX-512: ln x = e·ln2 − ln c + ln(1 + r), where x = 2^e·m and
//! r = m·c − 1.
//!
//! m is in [1, 2), and c comes from a table of 16 rows in registers. It has so few bits that r is
//! exact, and |r| < 0.0407. Around x = 1, e·ln2 − ln c is exactly 0. Elsewhere |ln x| > 1/60.
//! |r| < 0.0407. Around x = 1, e·ln2 − ln c is exactly 0. Elsewhere |ln x| > 1/60.

use crate::numeric::*;
use crate::tables::f64_avx512::{INVERSES, LOG_CUBIC_TAIL, LOG_TAIL};
use crate::tables::logarithm::LN_2;

/// The error of [`Reduced::rough`], relative to r². The unit is one rounding of r²·P, where
/// |P| < 0.515.
const ROUGH_ERROR: NeedsFma<Budget> = NeedsFma::new(
    Budget::alike(
        pow2(-53) * 0.515,
        &[
            1.0,  // r²
            2.01, // P, which errs by two roundings
            1.0,  // r²·P, added to the low part
            1.0,  // the rounding test
        ],
    )
    .plus(LOG_TAIL.error),
);

/// What the product with log2 e or log10 e adds to [`ROUGH_ERROR`]: the tail times that constant's
/// low part is left out, and there is one more rounding.
const CHANGE_OF_BASE: f64 = 2.0 * pow2(-53) * 0.515;

/// The absolute error of [`Reduced::rough`]. The low parts are under 2^-42 + |e|·2^-44, so under
/// 2^-33.9.
const ROUGH_FLOOR: Budget = Budget::alike(
    pow2(-87),
    &[
        1.1, // the table, and the low part of ln 2
        8.7, // the eight roundings that the low parts go through
        0.2, // the argument of `of_sum`, its quotient δ, and δ²/2: 2^-90 in all
    ],
);

/// The error of [`Reduced::precise`], relative to |r|³. The unit is one rounding of r³·Q, where
/// |Q| < 0.344.
pub const CUBIC_ERROR: NeedsFma<Budget> = NeedsFma::new(
    Budget::alike(
        pow2(-53) * 0.344,
        &[
            2.0,  // r² and r³
            2.01, // Q, which errs by two roundings
            1.0,  // r³·Q, added to the low part
        ],
    )
    .plus(LOG_CUBIC_TAIL.error),
);

/// The rest of the error of [`Reduced::precise`], relative to the result. The low parts are under
/// 2^-35 of it, and take six roundings, those of the constants included.
pub const TABLE_ERROR: f64 = 6.0 * pow2(-88);

#[derive(Clone, Copy)]
pub struct Reduced<L> {
    pub r: Vector<L>,
    /// e·ln2 − ln c. Its high part is a multiple of 2^-42.
    offset: Sum<L>,
}

impl<L: Doubles> Reduced<L> {
    /// Unless x is positive and finite, the estimate will hold a NaN, and so fail the rounding
    /// test.
    #[inline(always)]
    pub fn of(x: Vector<L>) -> Self {
        let (e, m) = (x.exponent(), x.significand_or_nan());
        let row = m.mul_add(15.0, f64::SHIFTER);
        let offset = Sum::new(
            e.mul_add(LN_2[0], INVERSES.column(1, row)),
            e.mul_add(LN_2[1], INVERSES.column(2, row)),
        );
        Self { r: m.mul_add(INVERSES.column(0, row), -1.0), offset }
    }

    /// For `ln(x·(1 + δ))`, where |δ| < 2^-48 and that product is accurate to a relative 2^-92.
    #[inline(always)]
    pub fn corrected(x: Vector<L>, delta: Vector<L>) -> Self {
        let reduced = Self::of(x);
        Self { offset: reduced.offset.plus_small(delta), ..reduced }
    }

    /// [`Self::corrected`] by `lo/hi`.
    #[inline(always)]
    pub fn of_sum(x: Sum<L>) -> Self {
        Self::corrected(x.hi, x.lo / x.hi)
    }

    #[inline(always)]
    fn plus(self, head: Vector<L>) -> Sum<L> {
        Sum::ordered(self.offset.hi, head).plus_small(self.offset.lo)
    }

    /// With ln(1 + r) = r + r²·P(r). If `changes_base`, the bound includes [`CHANGE_OF_BASE`].
    #[inline(always)]
    pub fn rough(self, changes_base: bool, fma: Fma) -> Estimate<L> {
        let r2 = self.r * self.r;
        let log = self.plus(self.r).plus_small_product(r2, LOG_TAIL.estrin(self.r, r2));
        let budget = ROUGH_ERROR.given(fma).plus(if changes_base { CHANGE_OF_BASE } else { 0.0 });
        log.within_plus((budget, r2), ROUGH_FLOOR)
    }

    /// With ln(1 + r) = r − r²/2 + r³·Q(r), the first two terms exact. The result is normalized.
    #[inline(always)]
    pub fn precise(self) -> Sum<L> {
        let r = self.r;
        let r2 = r * r;
        let head = Sum::mul_add(r * -0.5, r, r);
        let log = self.plus(head.hi).plus_small(head.lo);
        log.plus_small_product(r2 * r, LOG_CUBIC_TAIL.estrin(r, r2)).normalized()
    }
}
