//! atan x, which is odd.

use super::arctangent::{GRID, GRID_END, MODERATE, of_moderate};
use crate::accurate;
use crate::math::support::*;
use crate::tables::inverse_trig::{ATAN_WIDE, HALF_PI};
use core::f64::consts::FRAC_PI_4;

kernel! {
    pub struct Double<L: Doubles>, interleave 2;

    lead(x) -> GridPoint<L> {
        GRID.near(x.abs().min(GRID_END))
    }

    main_path(x; point) {
        of_moderate(point, x.abs()).round().flip_sign(x.sign()).within(x.abs().lt(MODERATE))
    }

    edge_path(x) {
        // π/2 − 1/x is within 2^-130 of a large x's result, and its low part rounds by 2^-97:
        // both inside the bound that `MODERATE` itself gets.
        let size = x.abs();
        let bounded = size.flush_tiny().min(MODERATE);
        let angle = of_moderate(&GRID.near(bounded.min(GRID_END)), bounded);
        let large = Sum::constant(HALF_PI).plus_small(-1.0 / size.max(MODERATE).min(pow2(200)));
        let angle = Estimate { value: Sum::select(size.lt(MODERATE), angle.value, large), ..angle };
        angle.round().flip_sign(x.sign()).or_else(size.ge(pow2(-27)), x)
    }

    accurate_path(x) {
        accurate::atan(x)
    }
}

/// tan(π/8), a little high.
const TAN_PI_8: f64 = 0.41422;

/// `eighths·π/4 + atan q` for an f32 result, which is about as large as atan q at least.
#[derive(Clone, Copy)]
pub struct WideAngle<W> {
    eighths: Vector<W>,
    /// At most `TAN_PI_8` in size.
    q: Vector<W>,
}

impl<W: Doubles> WideAngle<W> {
    #[inline(always)]
    fn estimate<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        let angle = self.q.mul_add(ATAN_WIDE.soon(self.q * self.q), self.eighths * FRAC_PI_4);
        WideEstimate::new(angle, 1.001 * ATAN_WIDE.error)
    }
}

/// Turns the point (1, |x|) back by 0, π/4 or π/2. From 2^100 on the result is π/2. NaN stays NaN.
#[inline(always)]
fn reduce<L: Singles>(x: Vector<L>) -> WideAngle<L::Wide> {
    let size = x.abs().at_most(pow2(100)).widen();
    let (cos, sin) = (size.lt(1.0 / TAN_PI_8).keep(1.0), size.gt(TAN_PI_8).keep(1.0));
    WideAngle { eighths: (sin - cos) + 1.0, q: size.mul_add(cos, -sin) / size.mul_add(sin, cos) }
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    lead(x) -> WideAngle<L::Wide> {
        reduce(x)
    }

    main_path(x; angle) {
        // A subnormal result is x to within the error bound, so it narrows to x.
        angle.estimate().round_normal().flip_sign(x.sign())
    }

    edge_path(x) {
        reduce(x).estimate().round().flip_sign(x.sign())
    }

    accurate_path(x) {
        accurate::atan(x)
    }
}
