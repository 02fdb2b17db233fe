//! atan x, which is odd.

use super::arctangent::{GRID, GRID_END, MODERATE, of_moderate, add_wide};
use crate::accurate;
use crate::math::support::*;
use crate::tables::inverse_trig::HALF_PI;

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

/// The smaller of |x| and its inverse.
#[inline(always)]
fn ratio<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    let size = x.abs().widen();
    size.min(1.0 / size)
}

/// Above 1, this is −(π/2 − atan(1/|x|)). Infinities work, and NaN stays NaN.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>, ratio: Vector<L::Wide>) -> WideEstimate<L> {
    add_wide(x.abs().widen().gt(1.0).keep(-HALF_PI[0]), ratio)
}

kernel! {
    pub struct Single<L: Singles>, interleave 4;

    main_path(x) {
        // A subnormal result is x to within the error bound, so it narrows to x.
        wide(x, ratio(x)).round_normal().with_sign_of(x)
    }

    edge_path(x) {
        wide(x, ratio(x)).round().with_sign_of(x)
    }

    accurate_path(x) {
        accurate::atan(x)
    }
}
