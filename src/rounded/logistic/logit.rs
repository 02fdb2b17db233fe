//! ln(p/(1 − p)). In `f64` the quotient is accurate to 33u², inside [`log::SUM_TOLERANCE`].

use crate::accurate;
use crate::numeric::*;
use crate::rounded::logarithm::{f32_widened as log_widened, f64 as log};

/// The logit of 1/2 + t/4 is t + t³/12 + …, which rounds to t under this size.
const LINEAR: f64 = pow2(-26);

/// The first steps of ln(above/(1 − p)).
#[inline(always)]
fn key<L: Doubles>(above: Vector<L>, p: Vector<L>) -> log::SumKey<L> {
    log::SumKey::of(Sum::exactly(above).over(Sum::ordered(1.0, -p)))
}

#[inline(always)]
fn or_special<L: Lanes>(result: Attempt<L>, p: Vector<L>) -> Attempt<L> {
    let outside = p.eq(0.0).select(f64::NEG_INFINITY, p.eq(1.0).select(f64::INFINITY, f64::NAN));
    result.or_else(p.gt(0.0) & p.lt(1.0), outside)
}

pub struct Logit<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Logit<f64> {
    type Prepared = log::SumKey<L>;

    #[inline(always)]
    fn prepare([p]: [Vector<L>; 1]) -> Self::Prepared {
        let p = p.max(tiny::<L>()).min(1.0);
        key(p, p)
    }

    #[inline(always)]
    fn evaluate([p]: [Vector<L>; 1], key: &Self::Prepared) -> Attempt<L> {
        // A tiny result fails the rounding test, because the bound has an absolute term.
        key.reduce().0.rough().round().within(p.gt(tiny::<L>()) & p.lt(1.0))
    }

    #[inline(always)]
    fn edge_path([p]: [Vector<L>; 1]) -> Attempt<L> {
        let size = Normalized::of(p.abs().min(1.0));
        let exponent = size.value.exponent_field(0) + size.exponent();
        let reduced = key(size.value.significand(), p.abs().min(1.0).flush_tiny()).reduce().0;
        let log = log::OfSum(reduced.times_pow2(exponent)).precise();

        // Near p = 1/2, two terms of the series serve: the next is under 2^-110 of the first.
        let t = (p - 0.5) * 4.0;
        let linear = t.abs().lt(LINEAR);
        let t = linear.keep(t);
        let series = Sum::new(t, (t * t) * (t * (1.0 / 12.0)));
        let value = Sum::select(linear, series, log.value);
        or_special(Estimate { value, scale: linear.select(t, log.scale), ..log }.round(), p)
    }

    fn accurate_path([p]: [f64; 1]) -> [f64; 1] {
        [accurate::logit(p)]
    }
}

/// With P = 2^e the power of two near q = p/(1 − p), the logarithm needs s = (q − P)/(q + P). That
/// is (p − P·(1 − p))/(p + P·(1 − p)), whose numerator is exact unless the result is under −20.
#[inline(always)]
fn wide<L: Singles>(p: Vector<L::Wide>, power: Vector<L::Wide>) -> WideEstimate<L> {
    let scaled = power * (1.0 - p);
    log_widened::Reduced { e: power.exponent(), s: (p - scaled) / (p + scaled) }.ln(0.0)
}

impl<L: Singles> Kernel<L> for Logit<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([p]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(p.is_between(f32::MIN_NORMAL, 1.0));
        wide(p.widen(), log_widened::nearest_power(p / (1.0 - p)).widen()).round_normal()
    }

    #[inline(always)]
    fn edge_path([p]: [Vector<L>; 1]) -> Attempt<L> {
        let inside = (p.gt(0.0) & p.lt(1.0)).select(p, 0.5).widen();
        or_special(wide(inside, log_widened::nearest_power(inside / (1.0 - inside))).round(), p)
    }

    fn accurate_path([p]: [f32; 1]) -> [f32; 1] {
        [accurate::logit(p.into())]
    }
}
