//! atan x, which is odd.

use super::f32_avx512;
use super::f64::{GRID, GRID_END, MODERATE, of_moderate};
use crate::accurate;
use crate::numeric::*;
use crate::tables::inverse_trig::{ATAN_WIDE, HALF_PI};
use core::f64::consts::FRAC_PI_4;

/// The arctangent of a magnitude, or 0 for a [`tiny`] one.
#[inline(always)]
pub fn of_any_size<L: Doubles>(size: Vector<L>) -> Estimate<L> {
    // For a large x, π/2 − 1/x is within 2^-130 of the result, and its low part rounds by 2^-97.
    // Both fit in the bound that was computed for x = `MODERATE`, so that bound is kept.
    let bounded = size.flush_tiny().min(MODERATE);
    let angle = of_moderate(&GRID.near(bounded.min(GRID_END)), bounded);
    let large = Sum::constant(HALF_PI).plus_small(-1.0 / size.max(MODERATE).min(pow2(200)));
    Estimate { value: Sum::select(size.lt(MODERATE), angle.value, large), ..angle }
}

pub struct Atan<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Atan<f64> {
    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        // The inverse of a huge size would underflow.
        let size = x.raised_size().min(MODERATE);
        (size, GRID.near(size.min(GRID_END)))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        of_moderate(point, *size).round().standing_for(x, *size).within(size.lt(MODERATE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.abs();
        of_any_size(size).round().flip_sign(x.sign()).or_else(size.ge(pow2(-27)), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::atan(x)]
    }
}

/// tan(π/8), a little high.
const TAN_PI_8: f64 = 0.41422;

/// An `f32` result as `eighths·π/4 + atan q`. It is at least about as large as atan q, so that
/// term's relative error bounds the result's.
#[derive(Clone, Copy)]
pub struct WideAngle<W> {
    eighths: Vector<W>,
    /// At most `TAN_PI_8` in size.
    q: Vector<W>,
}

impl<W: Doubles> WideAngle<W> {
    #[inline(always)]
    pub fn estimate<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        let angle =
            self.q.mul_add(ATAN_WIDE.at_by_style(self.q * self.q), self.eighths * FRAC_PI_4);
        WideEstimate::new(angle, 1.001 * ATAN_WIDE.error)
    }
}

/// Rotates the point (1, |x|) back by 0, π/4 or π/2, which leaves it the slope q. From 2^100 on the
/// result is π/2. NaN stays NaN.
#[inline(always)]
pub fn reduce<L: Singles>(x: Vector<L>) -> WideAngle<L::Wide> {
    let size = x.abs().at_most(pow2(100)).widen();
    let (cos, sin) = (size.lt(1.0 / TAN_PI_8).keep(1.0), size.gt(TAN_PI_8).keep(1.0));
    WideAngle { eighths: (sin - cos) + 1.0, q: size.mul_add(cos, -sin) / size.mul_add(sin, cos) }
}

impl<L: Singles> Kernel<L> for Atan<f32> {
    type Prepared = WideAngle<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        reduce(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], angle: &Self::Prepared) -> Attempt<L> {
        // `round_normal` is right for a subnormal result too, which is x to within the error bound.
        angle.estimate().round_normal().flip_sign(x.sign())
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let size = x.raised_size();
        f32_avx512::atan(size, fma).round().standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        reduce(x).estimate().round().flip_sign(x.sign())
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::atan(x.into())]
    }
}
