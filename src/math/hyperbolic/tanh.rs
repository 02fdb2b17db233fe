//! tanh x, which is odd: piecewise polynomials in f64, and one rational function in f32. Saturated
//! arguments are clamped, so they stay on the main path.

use crate::accurate;
use crate::math::support::*;
use crate::tables::hyperbolic::{TANH, TANH_WIDE};

/// From 19.07 on the result rounds to 1.
const LIMIT: f64 = 19.25;

kernel! {
    pub struct Double<L: Doubles>, interleave 4;

    lead(x) -> GridPoint<L> {
        TANH.grid.near(x.abs().min(LIMIT))
    }

    main_path(x; point) {
        TANH.odd_at(point, x, LIMIT)
    }

    edge_path(x) {
        let size = TANH.precisely_at(x.abs().flush_tiny().min(LIMIT)).round();
        size.flip_sign(x.sign()).or_else(x.abs().ge(pow2(-27)), x)
    }

    accurate_path(x) {
        accurate::tanh(x)
    }
}

/// From 9.02 on the result rounds to 1. NaN stays NaN.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    TANH_WIDE.odd_at(x.at_most(9.25).at_least(-9.25).widen())
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    main_path(x) {
        // A subnormal result is x to within the error bound, so it narrows to x.
        wide(x).round_normal()
    }

    edge_path(x) {
        wide(x).round()
    }

    accurate_path(x) {
        accurate::tanh(x)
    }
}
