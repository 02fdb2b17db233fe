//! e^x in double-double: e^x = 2^(k/256) · e^r, where Cody–Waite reduction gives x = k·ln2/256 + r
//! and |r| ≤ R = ln2/512.
//!
//! The table has 2^(k/256) as T·e^τ for a float T and a tiny τ, which is added to r. Arguments are
//! at most 760 in size, so |k| < 2^18.1.

use crate::numeric::*;
use crate::tables::exponential::{EXP_CUBIC_TAIL, EXP_TAIL, POWERS, STEP};
use core::f64::consts::LOG2_E;

/// Up to this size of argument, T and its products with the small terms are normal numbers.
pub const ORDINARY: f64 = 580.0;

/// Outside this range of arguments, e^x is zero or infinite. At its top, e^x is under 2^1025.
pub const RANGE: (f64, f64) = (-750.0, 710.0);

/// The table's rows per unit of x: k is x times this, rounded.
pub const ROWS_PER_UNIT: f64 = 256.0 * LOG2_E;

/// `SHIFTER + k`, which has k in its low bits.
#[inline(always)]
pub fn shifted<L: Doubles>(x: Vector<L>) -> Vector<L> {
    x.mul_add(ROWS_PER_UNIT, f64::SHIFTER)
}

#[derive(Clone, Copy)]
pub struct Reduced<L> {
    pub k: Vector<L>,
    /// The high part of r, which is exact. The low one, `−k·STEP[1]`, is left to the caller.
    pub r_hi: Vector<L>,
}

impl<L: Doubles> Reduced<L> {
    #[inline(always)]
    pub fn new(x: Vector<L>, shifted: Vector<L>) -> Self {
        let k = shifted - f64::SHIFTER;
        // The product has at most 19 + 34 bits, and the difference is no larger than x.
        Self { k, r_hi: k.mul_add(-STEP[0], x) }
    }
}

/// T and τ, for the k in the low bits of `shifted`. T's exponent wraps if it is out of range.
#[inline(always)]
pub fn power<L: Doubles>(shifted: &Vector<L>) -> (Vector<L>, Vector<L>) {
    let (bits, tau) = POWERS.row(shifted, 0).columns::<0>();
    (bits.int_add(*shifted << 44), tau)
}

/// e^x as `power·e^r`.
#[derive(Clone, Copy)]
pub struct Factors<L> {
    pub power: Vector<L>,
    /// `|r.lo|` is under `2^-42·(|k| + 1)`, so under 2^-23.9.
    pub r: Sum<L>,
    shifted: Vector<L>,
}

/// The error of [`Factors::product`], relative to the result. The unit is u·2^-20, and the tail
/// q = r.lo + r²·P(r) is under 1.03·2^-20.
pub const ERROR: Budget = Budget::new(
    pow2(-73),
    &[
        (0.3, 0.4), // r.lo: the constant, the product, and the sums with τ and x.lo
        (2.0, 2.0), // r rounded, which counts twice in r²
        (1.0, 1.0), // r²
        (2.0, 2.0), // P, which errs by two roundings
        (1.1, 2.1), // q
        (1.1, 2.1), // T·q, added to the low part
        (1.1, 1.1), // the rounding test
    ],
)
.plus(EXP_TAIL.error);

/// The error of [`Factors::minus`], relative to the result, which is at least `0.99·T·|r|`, and at
/// least `0.99·T·R` unless k = 0. The unit is u·R²/6: one rounding of the cubic term.
pub const MINUS_ONE_ERROR: Budget = Budget::new(
    pow2(-53) * 3.1e-7,
    &[
        (1.5, 2.0), // r.lo and its products: 7 or 9 roundings, each under u·2^-23.9 of the result
        (3.0, 3.0), // r rounded, which counts three times in r³
        (2.0, 2.0), // r² and r³
        (2.0, 2.0), // Q, which errs by two roundings
        (1.0, 2.0), // the tail
        (1.0, 2.0), // T times the tail, added to the low part
        (1.0, 1.0), // the rounding test
    ],
)
.plus(1.01 * EXP_CUBIC_TAIL.error);

impl<L: Doubles> Factors<L> {
    #[inline(always)]
    pub fn of(x: Vector<L>) -> Self {
        Self::at(x, &shifted(x))
    }

    /// [`Self::of`], given its first step.
    #[inline(always)]
    pub fn at(x: Vector<L>, shifted: &Vector<L>) -> Self {
        let reduced = Reduced::new(x, *shifted);
        let (power, tau) = power(shifted);
        Self {
            power,
            r: Sum::new(reduced.r_hi, reduced.k.mul_add(-STEP[1], tau)),
            shifted: *shifted,
        }
    }

    /// With a low part under 2^-41 added to the argument.
    #[inline(always)]
    pub fn plus_small(self, lo: Vector<L>) -> Self {
        Self { r: self.r.plus_small(lo), ..self }
    }

    #[inline(always)]
    pub fn of_sum(x: Sum<L>) -> Self {
        Self::of(x.hi).plus_small(x.lo)
    }

    /// The factors with the power scaled into [1, 2), whatever the argument's size, and the
    /// exponent that was taken out, shifted into the exponent field.
    #[inline(always)]
    pub fn unscaled(self) -> (Self, Vector<L>) {
        let k_bits = (self.shifted << 44) & Vector::bits(!f64::FRACTION_MASK);
        (self.with_power(self.power.int_sub(k_bits)), k_bits)
    }

    #[inline(always)]
    pub fn with_power(self, power: Vector<L>) -> Self {
        Self { power, ..self }
    }

    /// T·(1 + r.hi + q), within [`ERROR`].
    #[inline(always)]
    pub fn product(self) -> Sum<L> {
        let r = self.r.hi + self.r.lo;
        let r2 = r * r;
        let q = r2.mul_add(EXP_TAIL.estrin(r, r2), self.r.lo);
        Sum::mul_add(self.power, self.r.hi, self.power).plus_small_product(self.power, q)
    }

    /// e^x − 1, within [`MINUS_ONE_ERROR`], given `T − 1` exactly. If T was scaled, so is the 1.
    ///
    /// Near 0 the result is as small as r, so here r²/2 is exact and the tail starts at r³·Q(r).
    #[inline(always)]
    pub fn minus(self, power_minus_one: Sum<L>) -> Sum<L> {
        let Sum { hi, lo } = self.r;
        let r = hi + lo;
        let r2 = r * r;
        let half = hi * 0.5;
        let head = Sum::mul_add(half, hi, hi);
        // The terms in `lo` of r + r²/2 are lo·(1 + (hi + r)/2).
        let head = head.plus_small(lo.mul_add(r.mul_add(0.5, half), lo));
        let tail = (r2 * r).mul_add(EXP_CUBIC_TAIL.estrin(r, r2), head.lo);

        // T − 1 is zero, or about twice as large as the product at least, so Fast2Sum is exact.
        let growth = Sum::product(self.power, head.hi);
        Sum::ordered(power_minus_one.hi, growth.hi)
            .plus_small(power_minus_one.lo + growth.lo)
            .plus_small_product(self.power, tail)
    }
}
