//! sqrt(x² + y²), from exact squares.

use crate::accurate;
use crate::math::support::*;

/// Relative to the result. The unit is u².
const fn error<T: Format>() -> Budget {
    Budget::new(
        T::ROUNDOFF * T::ROUNDOFF,
        &[
            (1.5, 1.5),   // the sum's low part: roundings of up to u and 2u, halved by the root
            (1.0, 1.0),   // underflow in the squares, or a smaller leg that was raised
            (16.0, 16.0), // the square root
            (3.0, 3.0),   // the rounding test
        ],
    )
}

#[inline(always)]
fn estimate<L: Lanes>(small: Vector<L>, large: Vector<L>) -> Estimate<L> {
    let (small, large) = (Sum::product(small, small), Sum::product(large, large));
    Sum::ordered(large.hi, small.hi)
        .plus_small(large.lo + small.lo)
        .sqrt()
        .within(const { error::<L::Float>() })
}

/// The magnitudes in order. A NaN ends up in one or the other.
#[inline(always)]
fn legs<L: Lanes>(x: Vector<L>, y: Vector<L>) -> (Vector<L>, Vector<L>) {
    (x.abs().min(y.abs()), y.abs().max(x.abs()))
}

kernel! {
    pub struct Double<L: Lanes>, interleave 2;

    main_path(x, y) {
        // Above 2^-482 or 2^-49, underflow is in the budget. Overflow gives NaN, or without FMA
        // −inf if only the split root's square overflows, and neither is above that.
        let (small, large) = legs(x, y);
        let least = pow2(-(L::Float::BIAS - L::Float::FRACTION_BITS as i32 - 6) / 2);
        let root = estimate(small, large).round();
        root.within(root.value().gt(least))
    }

    edge_path(x, y) {
        let (small, large) = legs(x, y);
        let pair = ScaledPair::new(small, large, -(L::Float::FRACTION_BITS as f64) - 4.0);
        let result = estimate(pair.small, pair.large).round_scaled(pair.exponent.max(-Normalized::<L>::SHIFT as f64));
        // An infinity wins even over a NaN.
        let infinite = x.abs().eq(f64::INFINITY) | y.abs().eq(f64::INFINITY);
        result.except(small.eq(0.0), large).except(x.is_nan() | y.is_nan(), f64::NAN).except(infinite, f64::INFINITY)
    }

    accurate_path(x, y) {
        accurate::hypot(x, y)
    }
}

pub use Double as Single;
