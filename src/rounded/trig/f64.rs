//! With S and C the sine and cosine of k·π/512, from a table of the whole circle:
//!
//! ```text
//! sin x = S·cos r + C·sin r
//! cos x = C·cos r − S·sin r
//! tan x = (S + C·tan r)/(C − S·tan r)
//! ```
//!
//! The table's zeros are exact, so results keep their relative accuracy near a zero or a pole.

use super::angle::{Angle, ERROR_UNIT};
use crate::numeric::*;
use crate::tables::trig::{COS_TAIL, SIN_TAIL, SINES, TAN_TAIL};

/// The error of a sine or cosine, relative to the tail. The polynomials are near −1/2 and −1/6.
const TAIL_ERROR: Budget = Budget::new(pow2(-53), ROTATION_ROUNDINGS)
    .plus(1.2 * 2.0 * COS_TAIL.error)
    .plus(6.0 * SIN_TAIL.error);

/// The error of a sine or cosine, relative to the result. The tail is at most 5r²/6 of the result,
/// which it reaches half a step from a zero. The errors of order u² fit in the budget's margin.
const WHOLE_ERROR: Budget = TAIL_ERROR.times(7.9e-6);

/// The error of a tangent, relative to `|r³/3|·(1 + tan² x)`, which is what the tail r³/3 of tan r
/// adds to the result. A share cos² x of that comes through the numerator, and sin² x through the
/// denominator.
const TAN_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (3.0, 3.0), // r rounded, which counts three times in r³
        (4.5, 4.5), // r², r³, the polynomial, and the tail
        (1.0, 1.0), // its sum with r.lo
        (1.0, 1.0), // its product with the table's low part, left out
        (1.0, 2.0), // its product with the high part, added to the low part
        (6.0, 6.0), // the quotient, of a numerator that is not normalized
        (1.0, 1.0), // the rounding test
    ],
)
.plus(3.0 * TAN_TAIL.error);

/// The reduction's error and all errors of order u², relative to [`Angle::error_scale`].
const FLOOR: Budget = Budget::new(ERROR_UNIT, &[(1.0, 1.0)]);

/// Whether an error bound assumes the largest tail, which saves steps, or uses each lane's own.
#[derive(Clone, Copy)]
pub enum Bound {
    Largest,
    Own,
}

/// An angle, with the table's row for it.
#[derive(Clone, Copy)]
pub struct OnCircle<L> {
    angle: Angle<L>,
    sin: Sum<L>,
    cos: Sum<L>,
}

impl<L: Doubles> OnCircle<L> {
    #[inline(always)]
    pub fn new(angle: Angle<L>, shifted: &Vector<L>) -> Self {
        let [sin, cos] = SINES.rows_apart::<256, L>(shifted);
        Self { angle, sin: Sum::from_columns(sin), cos: Sum::from_columns(cos) }
    }

    /// The angle's error scale, enlarged if need be to cover errors of order u² in a result of this
    /// size.
    #[inline(always)]
    fn error_scale(self, size: Vector<L>) -> Vector<L> {
        if self.angle.scale_covers_result {
            self.angle.error_scale
        } else {
            self.angle.error_scale + size.abs()
        }
    }

    #[inline(always)]
    fn rotated(self, a: Sum<L>, b: Sum<L>, bound: Bound) -> Estimate<L> {
        let WithTail { value, tail } =
            Rotation::new(self.angle.r, &COS_TAIL, &SIN_TAIL).apply(a, b);
        match bound {
            Bound::Largest => {
                value.within_both((WHOLE_ERROR, value.hi.abs()), (FLOOR, self.angle.error_scale))
            }
            Bound::Own => {
                value.within_both((TAIL_ERROR, tail.abs()), (FLOOR, self.error_scale(value.hi)))
            }
        }
    }

    #[inline(always)]
    pub fn sin(self, bound: Bound) -> Estimate<L> {
        self.rotated(self.sin, self.cos, bound)
    }

    #[inline(always)]
    pub fn cos(self, bound: Bound) -> Estimate<L> {
        self.rotated(self.cos, -self.sin, bound)
    }

    /// The tangent, and the leading parts of its numerator and denominator.
    #[inline(always)]
    pub fn tan(self) -> (Estimate<L>, [Vector<L>; 2]) {
        self.tan_above(FLOOR)
    }

    /// The tangent of any angle in radians. Its floor is 32 times higher, because the proof charges
    /// the error of a huge angle to the whole bound.
    #[inline(always)]
    pub fn tan_of_any(self) -> Estimate<L> {
        self.tan_above(const { FLOOR.times(32.0) }).0
    }

    #[inline(always)]
    fn tan_above(self, floor: Budget) -> (Estimate<L>, [Vector<L>; 2]) {
        let parts = self.angle.r;
        let r = parts.hi + parts.lo;
        let r2 = r * r;
        let tail = (r2 * r) * TAN_TAIL.at(r2);
        let tan_r = parts.plus_small(tail);

        let numerator = linear(self.sin, self.cos, tan_r, r);
        let denominator = linear(self.cos, -self.sin, tan_r, r);
        // Beside a pole the denominator is r, whose low part may exceed its high part. Normalizing
        // is then still exact if the parts cancel. If not, it errs by one rounding of `r.lo`, which
        // the error scale covers, and leaves a low part of at most one ulp.
        let tan = numerator.over(denominator.normalized());
        let tan_size = tan.hi + tan.lo;
        let angle = tan.within_both(
            (TAN_ERROR, tail.abs()),
            (floor, self.error_scale(numerator.hi * denominator.hi)),
        );
        let slope = if self.angle.scale_covers_result {
            tan.hi.mul_add(tan.hi, 1.0)
        } else {
            tan_size.mul_add(tan_size, 1.0)
        };
        (Estimate { scale: angle.scale * slope, ..angle }, [numerator.hi, denominator.hi])
    }
}

/// a + b·t in double-double, where `r` is t rounded to one float.
#[inline(always)]
fn linear<L: Doubles>(a: Sum<L>, b: Sum<L>, t: Sum<L>, r: Vector<L>) -> Sum<L> {
    Sum::mul_add(b.hi, t.hi, a.hi).plus_small(b.lo.mul_add(r, a.lo)).plus_small_product(b.hi, t.lo)
}
