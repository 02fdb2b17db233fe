//! Functions that are another one times an argument, or over it. Each `x` is a point.

use super::{Interval, normal, settle};
use rug::Float;
use rug::float::Round;
use std::cmp::Ordering;

/// x·log(y), or +0 if x is zero and y is not NaN.
pub fn times_log(
    x: &mut Float,
    y: &Float,
    log: fn(&mut Float, Round) -> Ordering,
    round: Round,
) -> Ordering {
    settle(x, round, |x| {
        if x.low.is_zero() && !y.is_nan() {
            return x.constant(0.0);
        }
        let log = Interval::point(y, x.precision()).rising(log);
        // An interval's zero has no reliable sign.
        if log.is_point() || !x.low.is_finite() {
            return x.constant((x.low.clone() * &log.high).to_f64());
        }
        x * log
    })
}

pub fn sinc(x: Interval) -> Interval {
    if x.low.is_integer() {
        return x.constant(if x.low.is_zero() { 1.0 } else { 0.0 });
    }
    if x.is_tiny() {
        let gap = Interval { low: x.constant(0.0).low, high: x.high.clone().abs() };
        return x.constant(1.0) - gap;
    }
    x.clone().rising(Float::sin_pi_round) / (x.pi() * x)
}

/// x times a factor that rises from 0 to 1.
fn gated(x: Interval, gate: impl Fn(Interval) -> Interval) -> Interval {
    match x.low.to_f64() {
        f64::NEG_INFINITY => x.constant(-0.0),
        _ if !x.low.is_normal() => x,
        _ => x.clone() * gate(x),
    }
}

pub fn gelu(x: Interval) -> Interval {
    gated(x, normal::ndtr)
}

pub fn silu(x: Interval) -> Interval {
    gated(x, |x| x.constant(1.0) / (x.constant(1.0) + (-x).rising(Float::exp_round)))
}
