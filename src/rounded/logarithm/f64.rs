//! ln x in double-double, by a table as in Tang's method: ln x = e·ln2 − ln c + ln(1 + r), where
//! x = 2^e·m and r = m·c − 1.
//!
//! m is in [1 − 2^-10, 2 − 2^-9), and c is a 9-bit number near 1/m, so r is exact and |r| < 2^-8.4.
//! Around x = 1, both e and ln c are 0. Elsewhere |ln x| ≥ 2^-10, and the generator checks that
//! |e·ln2 − ln c| > |r| and |r|³ < 2^-15·|ln x|.

use crate::numeric::*;
use crate::tables::logarithm::{INVERSES, LN_2, LOG_CUBIC_TAIL, LOG_TAIL};

/// The factor by which the table's low parts are scaled up.
const LOW_SCALE: f64 = pow2(33);

/// The error of [`Reduced::rough`], relative to r². The unit is one rounding of r²/2.
pub const ROUGH_ERROR: Budget = Budget::new(
    pow2(-54),
    &[
        (1.0, 1.0), // r²
        (2.0, 2.0), // P, which errs by two roundings
        (1.0, 2.0), // r²·P, added to the low part
        (2.0, 3.0), // a change of base, or one more term added to the low part
        (1.0, 1.0), // the rounding test
    ],
)
.plus(LOG_TAIL.error);

/// The absolute error of [`Reduced::rough`]. The low parts are under 2^-42 + |e|·2^-44, so under
/// 2^-33.9.
pub const ROUGH_FLOOR: Budget = Budget::new(
    pow2(-86),
    &[
        (0.5, 0.5), // the table
        (0.6, 0.6), // the low part of ln 2
        (3.8, 5.4), // the seven or ten roundings that the low parts go through
    ],
);

/// The error of [`Reduced::precise`], relative to |r|³. The unit is one rounding of r³/3.
pub const CUBIC_ERROR: Budget = Budget::new(
    pow2(-53) / 2.99,
    &[
        (2.0, 2.0), // r² and r³
        (2.0, 2.0), // Q, which errs by two roundings
        (1.0, 2.0), // r³·Q, added to the low part
    ],
)
.plus(LOG_CUBIC_TAIL.error);

/// The rest of the error of [`Reduced::precise`], relative to the result.
pub const TABLE_ERROR: Budget = Budget::new(
    pow2(-77),
    &[
        (1.0, 1.0), // the table: 2^-87, on a result of at least 2^-10
        (0.1, 0.1), // roundings of the low parts, and of a later product or test
    ],
);

/// The relative error that the argument of [`SumKey::of`] may have. The budgets include it.
pub const SUM_TOLERANCE: f64 = 40.0 * pow2(-106);

/// The absolute error that the argument's low part adds, where δ = lo/hi is at most 7u. The unit is
/// u².
const SUM_ERROR: Budget = Budget::new(
    pow2(-106),
    &[
        (25.0, 25.0), // δ²/2, left out of ln(1 + δ)
        (42.0, 42.0), // δ: its division, and five sums
    ],
)
.plus(SUM_TOLERANCE);

#[derive(Clone, Copy)]
pub struct Reduced<L> {
    pub e: Vector<L>,
    pub r: Vector<L>,
    /// −ln c: a multiple of 2^-42, and the rest times `LOW_SCALE`.
    table: Sum<L>,
}

/// The first step of the reduction: the argument's bits, with half a row added so that the top 8
/// bits of the fraction number the nearest row.
///
/// 2 is taken from the exponent field, so that zeros and subnormals wrap round to a large e.
#[derive(Clone, Copy)]
pub struct Key<L>(Vector<L>);

const HALF_ROW: u64 = 1 << 43;

impl<L: Doubles> Key<L> {
    #[inline(always)]
    pub fn of(x: Vector<L>) -> Self {
        Self(x.int_sub(Vector::bits((2 << 52) - HALF_ROW)))
    }

    /// e, m, and the two columns of `table` for m. The argument is positive and at least 2^-1021.
    #[inline(always)]
    pub fn split(&self, table: &'static Table<256, 2>) -> [Vector<L>; 4] {
        let m = (self.0 & Vector::bits(f64::FRACTION_MASK))
            .int_add(Vector::bits(1_f64.to_bits() - HALF_ROW));
        let (first, second) = table.row(&self.0, 44).columns::<0>();
        [self.0.exponent_field(2), m, first, second]
    }

    #[inline(always)]
    pub fn reduce(&self) -> Reduced<L> {
        let [e, m, high, packed] = self.split(&INVERSES);
        let c = packed.mask_in_place(Vector::bits(!0 << 44));
        Reduced { e, r: short_mul_add(m, c, -1.0), table: Sum::new(high, packed - c) }
    }
}

/// The first steps of ln(hi + lo) = ln(hi) + lo/hi, for `|lo| ≤ 7u·hi`.
#[derive(Clone, Copy)]
pub struct SumKey<L> {
    key: Key<L>,
    sum: Sum<L>,
}

impl<L: Doubles> SumKey<L> {
    #[inline(always)]
    pub fn of(x: Sum<L>) -> Self {
        Self { key: Key::of(x.hi), sum: x }
    }

    #[inline(always)]
    pub fn reduce(&self) -> OfSum<L> {
        let reduced = self.key.reduce();
        OfSum(Reduced {
            table: reduced.table.plus_small_product(self.sum.lo / self.sum.hi, LOW_SCALE),
            ..reduced
        })
    }
}

impl<L: Doubles> Reduced<L> {
    /// For any positive finite number.
    #[inline(always)]
    pub fn of_any(x: Vector<L>) -> Self {
        let x = Normalized::of(x);
        let reduced = Key::of(x.value).reduce();
        // `Key` makes the lowest normal binade wrap round too, so e is computed again without it.
        Self {
            e: x.value.int_add(Vector::bits(HALF_ROW)).exponent_field(0) + x.exponent(),
            ..reduced
        }
    }

    #[inline(always)]
    pub fn times_pow2(self, exponent: Vector<L>) -> Self {
        Self { e: self.e + exponent, ..self }
    }

    /// The lanes whose argument was positive and from about 2^-1021 to 2^1022. Any other has a
    /// large e, because the sign bit is read as part of the exponent field.
    #[inline(always)]
    pub fn valid(self) -> Mask<L> {
        self.e.lt(1022.0)
    }

    /// e·ln2 − ln c + `head`. The high parts are multiples of 2^-42, so they add exactly.
    #[inline(always)]
    fn offset(self, head: Vector<L>) -> Sum<L> {
        let low = self.e.mul_add(LN_2[1] * LOW_SCALE, self.table.lo);
        Sum::ordered(self.e.mul_add(LN_2[0], self.table.hi), head)
            .plus_small_product(low, 1.0 / LOW_SCALE)
    }

    /// With ln(1 + r) = r + r²·P(r). Near x = 1 the result is as small as r, so there this fails
    /// the test more often, and leaves those lanes to the edge path and [`Self::precise`].
    #[inline(always)]
    pub fn rough(self) -> Estimate<L> {
        let r2 = self.r * self.r;
        let log = self.offset(self.r).plus_small_product(r2, LOG_TAIL.estrin(self.r, r2));
        log.within_plus((ROUGH_ERROR, r2), ROUGH_FLOOR.plus_budget(SUM_ERROR, 1.0))
    }

    /// With ln(1 + r) = r − r²/2 + r³·Q(r), the first two terms exact. The result is normalized.
    #[inline(always)]
    pub fn precise(self) -> Sum<L> {
        let r = self.r;
        let r2 = r * r;
        let head = Sum::mul_add(r * -0.5, r, r);
        let log = self.offset(head.hi).plus_small(head.lo);
        log.plus_small_product(r2 * r, LOG_CUBIC_TAIL.estrin(r, r2)).normalized()
    }

    /// [`Self::precise`], with the bound for each lane's own r.
    #[inline(always)]
    pub fn estimate(self) -> Estimate<L> {
        let (log, cube) = (self.precise(), self.r * self.r * self.r);
        log.within_both((TABLE_ERROR, log.hi.abs()), (CUBIC_ERROR, cube.abs()))
    }
}

/// The reduction of a [`Sum`].
#[derive(Clone, Copy)]
pub struct OfSum<L>(pub Reduced<L>);

impl<L: Doubles> OfSum<L> {
    /// The estimate, whose bound is tight enough for results of at least 2^-28 in size.
    #[inline(always)]
    pub fn precise(self) -> Estimate<L> {
        let log = self.0.estimate();
        log.value.within_plus((TABLE_ERROR, log.scale), SUM_ERROR)
    }
}
