//! ln(1 + e^x) = max(x, 0) + ln(1 + e^−|x|). Neither term is negative, so the second one's relative
//! error bounds the result's.

use super::log_one_plus::{self, ERROR, LEAST_EXPONENT, LogOnePlus};
use super::{NORMAL_SINGLE, SATURATED, ZERO_SINGLE};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f64::{self as exp, Factors};

/// max(x, 0) + `log`. The two roundings of order u² fit in the budget's margin.
#[inline(always)]
fn plus_ramp<L: Doubles>(log: Sum<L>, x: Vector<L>) -> Estimate<L> {
    let ramp = x.max(0.0);
    Sum::ordered(ramp.max(log.hi), ramp.min(log.hi)).plus_small(log.lo).within(ERROR)
}

pub struct Softplus<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Softplus<f64> {
    type Prepared = LogOnePlus<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        LogOnePlus::of_exp(Factors::of((x.perturbed() | -0.0).max(LEAST_EXPONENT)))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], log: &Self::Prepared) -> Attempt<L> {
        plus_ramp(log.value(), x.perturbed()).round().within(x.gt(LEAST_EXPONENT))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // The clamp at `SATURATED` keeps k at 0 for a positive x, so that x needs no scaling.
        let bounded = x.flush_tiny().max(exp::RANGE.0).min(SATURATED);
        let (log, k_bits) = LogOnePlus::of_any_exp(Factors::of(bounded | -0.0));
        plus_ramp(log.value(), bounded).round_scaled(k_bits).or_else(x.lt(SATURATED), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::logaddexp(x, 0.0)]
    }
}

/// NaN stays NaN.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let log = log_one_plus::wide::<L>(x.abs().min(-ZERO_SINGLE).widen());
    WideEstimate { value: x.at_least(0.0).widen() + log.value, ..log }
}

impl<L: Singles> Kernel<L> for Softplus<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        wide(x).round_normal().within(x.gt(NORMAL_SINGLE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide(x).round()
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::logaddexp(x.into(), 0.0)]
    }
}
