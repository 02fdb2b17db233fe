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

/// From 3.92 on the result rounds to 1.
const SINGLE_LIMIT: f64 = 3.9375;

/// erf|x| from the f64 table, which leaves the slow accurate path far fewer lanes than the rational
/// function does. NaN stays NaN.
#[inline(always)]
fn tabled<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    WideEstimate::new(ERF.roughly_at(x.abs().at_most(SINGLE_LIMIT).widen()), ERF.rough_error)
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    main_path(x) {
        // Zeros and NaNs pass: only a subnormal x has a subnormal result. Adding 2^31 − 1 makes
        // the magnitudes of subnormals the lowest integers of all.
        let order = x.abs().int_add(Vector::bits(i32::MAX as u64));
        let result = if L::IS_FUSED_SCALAR {
            tabled(x).round_normal().flip_sign(x.sign())
        } else {
            ERF_WIDE.odd_at(x.at_most(SINGLE_LIMIT).at_least(-SINGLE_LIMIT).widen()).round_normal()
        };
        result.within(Vector::bits((1 << 31) + f32::FRACTION_MASK).int_lt(order))
    }

    edge_path(x) {
        tabled(x).round().flip_sign(x.sign())
    }

    accurate_path(x) {
        accurate::erf(x)
    }
}
