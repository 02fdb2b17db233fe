//! erf x, which is odd: piecewise polynomials in f64, and one rational function in f32. Saturated
//! arguments are clamped, so they stay on the main path.

use crate::accurate;
use crate::math::support::*;
use crate::tables::error_function::{ERF, ERF_SLOPE, ERF_WIDE};

/// From 5.93 on the result rounds to 1.
const LIMIT: f64 = 5.9375;

kernel! {
    pub struct Double<L: Doubles>, interleave 4;

    lead(x) -> GridPoint<L> {
        ERF.grid.near(x.abs().min(LIMIT))
    }

    main_path(x; point) {
        ERF.odd_at(point, x, LIMIT)
    }

    edge_path(x) {
        let size = ERF.precisely_at(x.abs().flush_tiny().min(LIMIT)).round().linear_if_tiny(x.abs(), ERF_SLOPE);
        size.flip_sign(x.sign()).except(x.is_nan(), x)
    }

    accurate_path(x) {
        accurate::erf(x)
    }
}

/// From 3.92 on the result rounds to 1. NaN stays NaN.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    ERF_WIDE.odd_at(x.at_most(3.9375).at_least(-3.9375).widen())
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    main_path(x) {
        // Zeros and NaNs pass: only a subnormal x has a subnormal result. Adding 2^31 − 1 makes
        // the magnitudes of subnormals the lowest integers of all.
        let order = x.abs().int_add(Vector::bits(i32::MAX as u64));
        let result = if L::IS_FUSED_SCALAR {
            let size = WideEstimate::new(ERF.roughly_at(x.abs().at_most(3.9375).widen()), ERF.rough_error);
            size.round_normal().flip_sign(x.sign())
        } else {
            wide(x).round_normal()
        };
        result.within(Vector::bits((1 << 31) + f32::FRACTION_MASK).int_lt(order))
    }

    edge_path(x) {
        wide(x).round()
    }

    accurate_path(x) {
        accurate::erf(x)
    }
}
