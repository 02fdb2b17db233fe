//! e^x − 1 = (T − 1) + T·(e^r − 1), which keeps its relative accuracy near 0. The result has the
//! sign of x, zeros included.

use super::double::{self, Factors};
use super::{single, tabled};
use crate::accurate;
use crate::math::support::*;
use core::f64::consts::LOG2_E;

/// Up to here, 1 is a multiple of T's last place.
const GUARD: Guard = Guard { limit: 36.0 };

kernel! {
    pub struct Double<L: Doubles>, interleave 2;

    lead(x) -> Vector<L> {
        GUARD.shifted(x, double::ROWS_PER_UNIT, f64::SHIFTER)
    }

    main_path(x; shifted) {
        let factors = Factors::at(x, shifted);
        let result = factors.minus(Sum::ordered(-1.0, factors.power)).within(double::MINUS_ONE_ERROR).round();
        Attempt::new(result.value() | x.sign(), result.done & GUARD.admits(x))
    }

    edge_path(x) {
        // Below −40 the result is −1, and above 710 infinite.
        let (factors, k_bits) = Factors::of(x.flush_tiny().max(-40.0).min(710.0)).unscaled();
        // From 2^200 on, the 1 is far inside the error bound.
        let one = Vector::splat(1.0).int_sub(k_bits).max(pow2(-200));
        let result = factors.minus(Sum::of(factors.power, -one)).within(double::MINUS_ONE_ERROR).round();
        // 2^k itself may overflow.
        let half = k_bits.int_add(0.5);
        Attempt::new(result.value() * 2.0 * half, result.done).or_else(x.abs().ge(pow2(-54)), x)
    }

    accurate_path(x) {
        accurate::expm1(x)
    }
}

#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    WideEstimate::new(
        single::Reduced::new(x.widen(), LOG2_E).exp2_minus_one(),
        single::MINUS_ONE_ERROR,
    )
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    main_path(x) {
        // A subnormal result is x to within the error bound, so it narrows to x.
        let estimate = if L::IS_FUSED_SCALAR {
            WideEstimate::new(tabled::Reduced::new(x.widen(), LOG2_E).exp2_minus_one(), tabled::MINUS_ONE_ERROR)
        } else {
            wide(x)
        };
        let result = estimate.round_normal();
        Attempt::new(result.value() | x.sign(), result.done & x.abs().lt(100.0))
    }

    edge_path(x) {
        wide(x.max(-100.0).min(100.0)).round().or_else(x.abs().gt(0.0), x)
    }

    accurate_path(x) {
        accurate::expm1(x)
    }
}
