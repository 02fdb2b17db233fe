//! tanh x, which is odd. Saturated arguments are clamped, so they stay on the main path.

use crate::accurate;
use crate::math::exponential::{double::MINUS_ONE_ERROR, expm1};
use crate::math::support::*;
use crate::tables::exponential::TANH_WIDE;

/// Relative. An error in p counts 2/(2 + p) times, so at most twice. The quotient adds 40u².
const ERROR: Budget = Budget::new(pow2(-106), &[(40.0, 40.0)]).plus_budget(MINUS_ONE_ERROR, 2.0);

/// tanh|x| = −p/(2 + p), where p = e^(−2|x|) − 1. From 20 on it rounds to 1.
#[inline(always)]
fn double<L: Doubles>(x: Vector<L>) -> Attempt<L> {
    let p = expm1::moderate(((x * 2.0) | -0.0).at_least(-40.0)).normalized();
    p.over(Sum::ordered(2.0, p.hi).plus_small(p.lo)).within(ERROR).round().with_sign_of(x)
}

kernel! {
    pub struct Double<L: Doubles>, interleave 4;

    main_path(x) {
        double(x)
    }

    edge_path(x) {
        double(x).or_else(x.abs().ge(pow2(-27)), x)
    }

    accurate_path(x) {
        accurate::tanh(x)
    }
}

/// From 9.02 on the result rounds to 1. NaN stays NaN.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    TANH_WIDE.odd_at(x.at_most(9.25).at_least(-9.25))
}

kernel! {
    pub struct Single<L: Singles>, interleave 4;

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
