//! 1/(1 + e^−x). Nothing cancels, so the result is as accurate as the exponential.

use super::{NORMAL_SINGLE, SATURATED, ZERO_SINGLE};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f32_widened;
use crate::rounded::exponential::f64::{self as exp, Factors};
use core::f64::consts::LOG2_E;

/// Up to here, the low parts of the quotient are normal numbers.
const GUARD: Guard = Guard { limit: 500.0 };

/// The error relative to the result. The exponential is not rounded here, so its budget's item for
/// the rounding test covers the sum of the low parts. The quotient and the test add 37u², and
/// replacing tiny arguments less than u².
const ERROR: Budget = exp::ERROR.plus(40.0 * pow2(-106));

/// 1/(addend + power), for two positive numbers.
#[inline(always)]
fn inverse_of_sum<L: Doubles>(addend: Vector<L>, power: Sum<L>) -> Estimate<L> {
    let sum = Sum::ordered(power.hi.max(addend), power.hi.min(addend)).plus_small(power.lo);
    Sum::exactly(Vector::splat(1.0)).over(sum.normalized()).within(ERROR)
}

/// 1/2 + t/4 − t³/48·(1 − t²/10). The last term errs by five roundings.
#[inline(always)]
fn near_zero<L: Lanes>(x: Vector<L>) -> Attempt<L> {
    let Some(Small { t, served }) = Small::of(x) else { return Attempt::undone() };
    let t2 = t * t;
    let rest = (t2 * t) * t2.mul_add(1.0 / 480.0, -1.0 / 48.0);
    round_series(Sum::ordered(0.5, t * 0.25), None, rest).within(served)
}

/// The series of [`near_zero`] for larger t, where t³/48 may reach a midpoint and so is kept in
/// double-double. Its error is under u/16 of the next term, t⁵/480·(1 − 17t²/168). That term errs
/// by seven roundings, and the terms after it are under u/3 of it.
#[inline(always)]
fn with_exact_cube<L: Doubles>(x: Vector<L>) -> Attempt<L> {
    let served = x.abs().ge(series_limit::<f64>()) & x.abs().lt(pow2(-12));
    if !served.any() {
        return Attempt::undone();
    }
    let t = served.keep(x);
    let square = Sum::product(t, t);
    let cube = square.times_float(t);
    let (head, cubic) = (Sum::ordered(0.5, t * 0.25), cube.over(Sum::new(-48.0, 0.0)));
    let low = Sum::of(head.lo, cubic.hi);
    let rest = (cube.hi * square.hi) * square.hi.mul_add(-17.0 / 80640.0, 1.0 / 480.0);
    round_series(Sum::ordered(head.hi, low.hi), Some(low.lo + cubic.lo), rest).within(served)
}

pub struct Expit<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Expit<f64> {
    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let exponent = (-x).perturbed();
        (exponent, GUARD.shifted_exponent(exponent, exp::ROWS_PER_UNIT))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (exponent, shifted): &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        inverse_of_sum(Vector::splat(1.0), Factors::at(*exponent, shifted).product()).round()
    }

    /// With e^−x = 2^k·E, the result is 2^−k/(2^−k + E).
    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let bounded = x.flush_tiny().max(exp::RANGE.0).min(SATURATED);
        let (factors, k_bits) = Factors::of(-bounded).unscaled();
        let one = Vector::splat(1.0).int_sub(k_bits).max(pow2(-200));
        let result = inverse_of_sum(one, factors.product());
        result.round_scaled(Vector::bits(0).int_sub(k_bits)).except(x.is_nan(), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_zero(x).or(with_exact_cube(x))
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::expit(x)]
    }
}

#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let power = f32_widened::exp2::<L>(x.min(SATURATED).widen(), -LOG2_E, 0.0);
    WideEstimate { value: 1.0 / (power.value + 1.0), ..power }
}

impl<L: Singles> Kernel<L> for Expit<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.gt(NORMAL_SINGLE));
        wide(x).round_normal()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide(x.max(ZERO_SINGLE)).round().except(x.is_nan(), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_zero(x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::expit(x.into())]
    }
}
