//! The logistic functions.

use super::{Interval, settle};
use rug::Float;
use rug::float::Round;
use std::cmp::Ordering;

pub fn expit(x: &mut Float, round: Round) -> Ordering {
    settle(x, round, |x| x.constant(1.0) / (x.constant(1.0) + (-x).rising(Float::exp_round)))
}

pub fn logit(p: &mut Float, round: Round) -> Ordering {
    settle(p, round, |p| (p.clone() / (p.constant(1.0) - p)).rising(Float::ln_round))
}

pub fn softplus(x: &mut Float, round: Round) -> Ordering {
    logaddexp(x, &Float::new(53), round)
}

pub fn logaddexp(x: &mut Float, y: &Float, round: Round) -> Ordering {
    // Their difference would be NaN.
    if x.is_infinite() && *x == *y {
        return Ordering::Equal;
    }
    settle(x, round, |x| {
        let y = Interval::point(y, x.precision());
        let (larger, smaller) = if x.low < y.low { (y, x) } else { (x, y) };
        larger.clone() + (smaller - larger).rising(Float::exp_round).rising(Float::ln_1p_round)
    })
}
