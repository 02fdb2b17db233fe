//! Trigonometry in double-double on AVX-512. Cody–Waite reduction gives x = k·π/32 + r − τ, where
//! |r| < 0.0491. As in Gal's accurate tables, each point is moved by a small τ to where its values
//! are very nearly floats.
//!
//! The table is in registers, and covers the first quadrant. With S and C the sine and cosine of
//! its point, the formulas are those of `f64.rs`. The point 0 is exact, so results keep their
//! relative accuracy near a zero or a pole.

use super::angle::GUARD;
use crate::numeric::*;
use crate::tables::Avx512Table;
use crate::tables::f64_avx512::{COS_TAIL, SIN_TAIL, SINES, TAN_TAIL, TANGENTS};
use crate::tables::trig::PI;
use core::f64::consts::FRAC_1_PI;

/// The error of a sine or cosine `a·cos r + b·sin r`, relative to its tail r²·w, where w is near
/// −a/2 − b·r/6. Either `a` is zero, or those parts are at most 1.2 and 0.2 times w.
const TAIL_ERROR: NeedsFma<Budget> = NeedsFma::new(
    Budget::alike(
        pow2(-53),
        &[
            1.2 * 5.01, // even: r rounded (twice), r², the polynomial, the product with a
            0.2 * 6.01, // odd: r rounded (three times), r², the polynomial, the product with r
            3.0,        // w, its product with r² added to the low part, and the rounding test
        ],
    )
    .plus(1.2 * 2.01 * COS_TAIL.error)
    .plus(6.01 * SIN_TAIL.error),
);

/// The table's error, relative to w. Unless `a` is zero, w is at least 0.41·|a| and at least 0.04.
const TABLE_ERROR: Budget = Budget::alike(
    pow2(-66),
    &[
        2.45, // the table's cosine
        0.35, // τ, which is under 2^-22, in seven roundings
    ],
);

/// The error of a tangent, relative to `|r³|·(1 + tan² x)`. The unit is one rounding of the tail of
/// tan r.
const TAN_ERROR: NeedsFma<Budget> = NeedsFma::new(
    Budget::alike(
        pow2(-53) * 0.335,
        &[
            3.0,  // r rounded, which counts three times in r³
            3.01, // r², r³ and the polynomial
            1.0,  // the tail, added to r.lo
            1.0,  // the low parts of the numerator and the denominator
            7.0,  // the remainder of the quotient, whose two terms may cancel
            3.0,  // its product with the inverse, which has two roundings
            1.0,  // the rounding test
        ],
    )
    .plus(TAN_TAIL.error),
);

/// Times `Angle::error_scale`, this bounds the error of the angle: the reduction's, and later
/// roundings of `r.lo` apart from τ. For a tangent, whose τ is under u, it also covers all errors
/// of order u².
const ANGLE_ERROR: Budget = Budget::alike(pow2(-94), &[1.0]);

/// An angle less k steps. Beyond the limit of [`GUARD`], r is infinite or NaN.
#[derive(Clone, Copy)]
struct Angle<L> {
    /// With k in its low bits.
    shifted: Vector<L>,
    r: Sum<L>,
    error_scale: Vector<L>,
}

impl<L: Doubles> Angle<L> {
    /// For a magnitude that is not tiny. `r.hi` is a multiple of 2^-57 under 2^-4, so it is exact.
    /// Without τ, `r.lo` is under u·x, and goes through at most 20 roundings.
    #[inline(always)]
    fn radians<const WIDTH: usize>(size: Vector<L>, table: &Avx512Table<WIDTH>) -> Self {
        let shifted = GUARD.shifted(size, 32.0 * FRAC_1_PI, f64::SHIFTER);
        let k = shifted - f64::SHIFTER;
        let lo = k.mul_add(-PI[1] / 32.0, table.column(1, shifted));
        let r = Sum::new(k.mul_add(-PI[0] / 32.0, size), lo);
        Self { shifted, r, error_scale: size }
    }

    /// The angle π·x, for any x. `x − k/32` is exact, and r is accurate to 3u² of itself.
    #[inline(always)]
    fn half_turns<const WIDTH: usize>(
        x: Vector<L>,
        table: &Avx512Table<WIDTH>,
        error_scale: f64,
    ) -> Self {
        let x = x.perturbed();
        let shifted = GUARD.shifted(x, 1.0, f64::SHIFTER / 32.0);
        let rest = x - (shifted - f64::SHIFTER / 32.0);
        let r = Sum::product(rest, PI[0]).plus_small(rest.mul_add(PI[1], table.column(1, shifted)));
        Self { shifted, r, error_scale: Vector::splat(error_scale) }
    }

    /// The sine and cosine for k modulo 32, from those of the table's point in the first quadrant.
    #[inline(always)]
    fn turned(self, sin: Vector<L>, cos: Vector<L>) -> (Vector<L>, Vector<L>) {
        let second_quadrant = self.shifted.has_bit(4);
        (second_quadrant.select(cos, sin), second_quadrant.select(-sin, cos))
    }
}

/// An angle, with the sine and cosine of its point.
#[derive(Clone, Copy)]
pub struct Point<L> {
    angle: Angle<L>,
    sin: Vector<L>,
    cos: Vector<L>,
}

impl<L: Doubles> Point<L> {
    #[inline(always)]
    pub fn radians(size: Vector<L>) -> Self {
        Self::new(Angle::radians(size, &SINES))
    }

    /// The angle π·x. Zero and tiny results fail the rounding test: see `REJECT_TINY`.
    #[inline(always)]
    pub fn half_turns(x: Vector<L>) -> Self {
        Self::new(Angle::half_turns(x, &SINES, super::half_turns::REJECT_TINY))
    }

    #[inline(always)]
    fn new(angle: Angle<L>) -> Self {
        let (sin, cos) =
            angle.turned(SINES.column(0, angle.shifted), SINES.column(2, angle.shifted));
        Self { angle, sin, cos }
    }

    #[inline(always)]
    pub fn sin(self, fma: Fma) -> Attempt<L> {
        self.rotated(self.sin, self.cos, fma)
    }

    #[inline(always)]
    pub fn cos(self, fma: Fma) -> Attempt<L> {
        self.rotated(self.cos, -self.sin, fma)
    }

    /// `a·cos r + b·sin r`, negated in the second half of the circle. Unless `a` is zero, it and
    /// the rounded a + b·r are multiples of 2^-57 and under 2^-4 apart. So their difference is a
    /// float, as `Sum::mul_add` needs.
    #[inline(always)]
    fn rotated(self, a: Vector<L>, b: Vector<L>, fma: Fma) -> Attempt<L> {
        let Angle { shifted, r: Sum { hi, lo }, error_scale } = self.angle;
        let r = hi + lo;
        let r2 = r * r;
        let w = b.mul_add(SIN_TAIL.at(r2) * r, a * COS_TAIL.at(r2));
        let value = Sum::mul_add(b, hi, a).plus_small_product(b, lo).plus_small_product(r2, w);

        let budget = TAIL_ERROR.given(fma);
        let [table, angle] = [TABLE_ERROR.of::<L>(), ANGLE_ERROR.of::<L>()];
        let scale = w
            .abs()
            .mul_add(r2 + table / budget.of::<L>(), error_scale * (angle / budget.of::<L>()));
        value.within_times(budget, scale).round().flip_sign((shifted << 58).sign())
    }
}

/// The tangent of a magnitude that is not tiny.
#[inline(always)]
pub fn tan<L: Doubles>(size: Vector<L>, fma: Fma) -> Attempt<L> {
    tangent(Angle::radians(size, &TANGENTS), fma)
}

/// tan πx. The reduced angle is under 0.05, so an error scale of 0.125 covers what that of [`tan`]
/// does. Zeros and poles fail the rounding test.
#[inline(always)]
pub fn tanpi<L: Doubles>(x: Vector<L>, fma: Fma) -> Attempt<L> {
    tangent(Angle::half_turns(x, &TANGENTS, 0.125), fma)
}

/// (S + C·tan r)/(C − S·tan r), with the table's tangent as S and 1 as C. Each product with r is
/// under half of the term that it is added to, or that term is zero, as `Sum::mul_add` needs.
#[inline(always)]
fn tangent<L: Doubles>(angle: Angle<L>, fma: Fma) -> Attempt<L> {
    let (sin, cos) = angle.turned(TANGENTS.column(0, angle.shifted), Vector::splat(1.0));
    let Sum { hi, lo } = angle.r;
    let r = hi + lo;
    let r2 = r * r;
    let r3 = r2 * r;
    let tail = r3.mul_add(TAN_TAIL.at(r2), lo);
    let numerator = Sum::mul_add(cos, hi, sin).plus_small_product(cos, tail);
    let denominator = Sum::mul_add(-sin, hi, cos).plus_small_product(-sin, tail);

    let inverse = 1.0 / (denominator.hi + denominator.lo);
    let q = numerator.hi * inverse;
    let remainder =
        (-q).mul_add(denominator.hi, numerator.hi) + (-q).mul_add(denominator.lo, numerator.lo);
    let error = Sum::new(q, remainder * inverse)
        .within_both((TAN_ERROR.given(fma), r3.abs()), (ANGLE_ERROR, angle.error_scale));
    Estimate { scale: error.scale * q.mul_add(q, 1.0), ..error }.round()
}
