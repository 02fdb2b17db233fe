//! x/(1 + e^−x), by the steps of `expit`.

use super::expit::{Expit, GUARD, over_sum, wide};
use super::{NORMAL_SINGLE, SATURATED, ZERO_SINGLE};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f64::Factors;
use crate::rounded::extremes::{halved, linear_limit};

/// From this argument down, the `f64` result is zero.
const VANISHING: f64 = -755.0;

/// Adds the results for the x that only halve, for those that stay, and for NaN.
#[inline(always)]
fn completed<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    let result = result.except(x.abs().lt(linear_limit::<L>()), halved(x, x.gt(0.0)));
    result.or_else(x.lt(SATURATED), x)
}

/// t/2 + t²/4 − t⁴/48·(1 − t²/10). The last term errs by seven roundings. The sum is scaled up, so
/// that its error bound is not subnormal.
#[inline(always)]
fn near_zero<L: Lanes>(x: Vector<L>) -> Attempt<L> {
    const SCALE: f64 = pow2(32);
    let Some(Small { t, served }) = Small::of(x) else { return Attempt::undone() };
    let (half, t2) = (t * (0.5 * SCALE), t * t);
    let square = Sum::product(half, t * 0.5);
    let rest = (square.hi * t2) * t2.mul_add(1.0 / 120.0, -1.0 / 12.0);
    let sum = round_series(Sum::ordered(half, square.hi), Some(square.lo), rest);
    Attempt::new(sum.value() * (1.0 / SCALE), sum.done & served & !t.eq(0.0))
}

pub struct Silu<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Silu<f64> {
    type Prepared = <Expit<f64> as Kernel<L>>::Prepared;

    #[inline(always)]
    fn prepare(args: [Vector<L>; 1]) -> Self::Prepared {
        Expit::<f64>::prepare(args)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (exponent, shifted): &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x) & x.abs().ge(tiny::<L>()));
        over_sum(x, Vector::splat(1.0), Factors::at(*exponent, shifted).product()).round()
    }

    /// With e^−x = 2^k·E, the result is 2^−k·x/(2^−k + E).
    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let ordinary = x.abs().ge(linear_limit::<L>()) & x.lt(SATURATED);
        if !ordinary.any() {
            return completed(Attempt::undone(), x);
        }
        let bounded = ordinary.select(x.max(VANISHING), 1.0);
        let (factors, k_bits) = Factors::of(-bounded).unscaled();
        let one = Vector::splat(1.0).int_sub(k_bits).max(pow2(-200));
        let size = over_sum(bounded.abs(), one, factors.product());
        completed(size.round_scaled(Vector::bits(0).int_sub(k_bits)).flip_sign(x.sign()), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_zero(x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::silu(x)]
    }
}

#[inline(always)]
fn product<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let expit = wide(x);
    WideEstimate { value: expit.value * x.widen(), ..expit }
}

impl<L: Singles> Kernel<L> for Silu<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.gt(NORMAL_SINGLE) & x.abs().ge(4.0 * f32::MIN_NORMAL));
        product(x).round_normal()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        completed(product(x.max(ZERO_SINGLE)).round(), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_zero(x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::silu(x.into())]
    }
}
