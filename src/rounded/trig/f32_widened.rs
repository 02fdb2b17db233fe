//! f32 trigonometry in f64 lanes, in half turns and without a table of the circle:
//! sin π(k + r) = (−1)^k·sin πr, for |r| ≤ 1/2.

use crate::numeric::*;
use crate::tables::trig::{
    COSPI_QUARTER, HALF_TURNS, INVERSE_PI, SINPI_QUARTER, SINPI_WIDE, TANPI_POLE, TANPI_WIDE,
};

/// Up to this size, two parts of 1/π are enough.
pub const MODERATE: f64 = pow2(24);

/// x/π modulo 2, as the unevaluated product `x·(factor.hi + factor.lo)`.
///
/// The product is under 2^26 and errs by 2^-80. No `f32` but 0 is within 2^-32 half turns of a
/// multiple of π/2, so a reduced angle has a relative error under 2^-47, which [`REDUCTION_ERROR`]
/// covers.
#[derive(Clone, Copy)]
pub struct HalfTurns<W> {
    x: Vector<W>,
    factor: Sum<W>,
}

pub const REDUCTION_ERROR: f64 = pow2(-47);

impl<W: Doubles> HalfTurns<W> {
    #[inline(always)]
    pub fn moderate(x: Vector<W>) -> Self {
        Self { x, factor: Sum::constant(INVERSE_PI) }
    }

    /// For any finite x, by Payne–Hanek reduction: the factor is 1/π without the leading bits,
    /// which would only add whole turns.
    #[inline(always)]
    pub fn any(x: Vector<W>) -> Self {
        Self { x, factor: Sum::from_columns(HALF_TURNS.row(&x.abs().max(2.0), 52).columns::<0>()) }
    }

    /// With a factor that the caller has looked up.
    #[inline(always)]
    pub fn with_factor(x: Vector<W>, factor: Sum<W>) -> Self {
        Self { x, factor }
    }

    /// The angle |x|, whose factor is looked up only if some lane needs that.
    #[inline(always)]
    pub fn of_size<L: Singles<Wide = W>>(x: Vector<L>) -> Self {
        let size = x.abs();
        if size.is_between(MODERATE, f64::INFINITY).any() {
            Self::any(size.widen())
        } else {
            Self::moderate(size.widen())
        }
    }

    #[inline(always)]
    pub fn sin<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        sinpi(self.for_sin(), REDUCTION_ERROR)
    }

    #[inline(always)]
    pub fn cos<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        sinpi(self.for_cos(), REDUCTION_ERROR)
    }

    #[inline(always)]
    pub fn tan<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        let (shifted, _, r) = self.quadrant();
        tanpi_unsigned(shifted, r ^ (shifted << 63))
    }

    /// x/π − k. With FMA and a moderate factor, whose low part is positive, a zero x keeps its
    /// sign.
    #[inline(always)]
    fn minus(self, k: Vector<W>) -> Vector<W> {
        self.x.mul_add(self.factor.lo, cancelling_mul_add(self.x, self.factor.hi, -k))
    }

    /// The r in [−1/2, 1/2] for which sin πr is the sine.
    #[inline(always)]
    pub fn for_sin(self) -> Vector<W> {
        let (shifted, _, r) = self.nearest(f64::SHIFTER);
        r ^ (shifted << 63)
    }

    /// The r for which sin πr is the cosine: cos π(k − 1/2 + r) = (−1)^k·sin πr.
    #[inline(always)]
    pub fn for_cos(self) -> Vector<W> {
        let shifted = self.x.mul_add(self.factor.hi, 0.5) + f64::SHIFTER;
        self.minus((shifted - f64::SHIFTER) - 0.5) ^ (shifted << 63)
    }

    /// `(shifter + m, m, r)` such that x/π = m + r, for the nearest multiple m of the shifter's
    /// ulp.
    #[inline(always)]
    pub fn nearest(self, shifter: f64) -> (Vector<W>, Vector<W>, Vector<W>) {
        let shifted = self.x.mul_add(self.factor.hi, shifter);
        let multiple = shifted - shifter;
        (shifted, multiple, self.minus(multiple))
    }

    /// The r for which tan πr is the tangent.
    #[inline(always)]
    pub fn for_tan(self) -> Vector<W> {
        self.nearest(f64::SHIFTER).2
    }

    /// `(shifted, k/2, r)` such that x/π = k/2 + r, with |r| ≤ 1/4 and k in the low bits of
    /// `shifted`.
    #[inline(always)]
    pub fn quadrant(self) -> (Vector<W>, Vector<W>, Vector<W>) {
        self.nearest(f64::SHIFTER / 2.0)
    }
}

/// sin πr, for |r| ≤ 1/2. `error` bounds the relative error of r.
#[inline(always)]
pub fn sinpi<L: Singles>(r: Vector<L::Wide>, error: f64) -> WideEstimate<L> {
    WideEstimate::new(r * SINPI_WIDE.at(r * r), SINPI_WIDE.error + error)
}

/// sin πr and cos πr, for |r| ≤ 1/4.
#[inline(always)]
pub fn sincospi<L: Singles>(r: Vector<L::Wide>) -> [WideEstimate<L>; 2] {
    let r2 = r * r;
    [
        WideEstimate::new(r * SINPI_QUARTER.at(r2), SINPI_QUARTER.error + REDUCTION_ERROR),
        WideEstimate::new(COSPI_QUARTER.at(r2), COSPI_QUARTER.error),
    ]
}

/// tan πr, for |r| ≤ 1/2. `error` bounds the relative error that the result gets from r and,
/// without FMA, from the rounding of r².
#[inline(always)]
pub fn tanpi<L: Singles>(r: Vector<L::Wide>, error: f64) -> WideEstimate<L> {
    let (r2, to_pole) = (r * r, (-r).mul_add(r, 0.25));
    let tan = r * TANPI_POLE.numerator.at(r2) / (to_pole * TANPI_POLE.denominator.at(r2));
    WideEstimate::new(tan, TANPI_POLE.numerator.error + error)
}

/// tan π(k/2 + r), for |r| ≤ 1/4 and the k in the low bits of `shifted`; without its minus sign
/// for odd k.
#[inline(always)]
pub fn tanpi_unsigned<L: Singles>(shifted: Vector<L::Wide>, r: Vector<L::Wide>) -> WideEstimate<L> {
    let r2 = r * r;
    let (above, below) = (r * TANPI_WIDE.numerator.at(r2), TANPI_WIDE.denominator.at(r2));
    let odd = shifted << 63;
    WideEstimate::new(
        odd.select_by_sign(below, above) / odd.select_by_sign(above, below),
        TANPI_WIDE.numerator.error + 2.0 * REDUCTION_ERROR,
    )
}
