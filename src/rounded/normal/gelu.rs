//! x·Φ(x), from the estimates of `ndtr`. Beside 0 it is x/2 + x²/√(2π).

use super::gaussian;
use super::ndtr::{self, Ndtr};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::extremes::{halved, linear_limit, times};

pub struct Gelu<T>(PhantomData<T>);

/// Adds the results for the x that only halve, for those that stay, and for NaN.
#[inline(always)]
fn completed<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    let result = result.except(x.abs().lt(linear_limit::<L>()), halved(x, x.gt(0.0)));
    result.or_else(x.lt(gaussian::SMALL), x)
}

impl<L: Doubles> Kernel<L> for Gelu<f64> {
    type Prepared = <Ndtr<f64> as Kernel<L>>::Prepared;

    #[inline(always)]
    fn prepare(args: [Vector<L>; 1]) -> Self::Prepared {
        Ndtr::<f64>::prepare(args)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        require!(x.abs().ge(tiny::<L>()) & x.abs().lt(gaussian::ORDINARY));
        times(ndtr::ordinary(x, prepared), x).round()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        if !(x.abs().ge(linear_limit::<L>()) & x.lt(gaussian::SMALL)).any() {
            return completed(Attempt::undone(), x);
        }
        let size = x.abs().max(linear_limit::<L>()).min(gaussian::VANISHING);
        let (estimate, k_bits) = ndtr::scaled(x);
        completed(times(estimate, size).round_scaled(k_bits).flip_sign(x.sign()), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::gelu(x)]
    }
}

impl<L: Singles> Kernel<L> for Gelu<f32> {
    type Prepared = <Ndtr<f32> as Kernel<L>>::Prepared;

    #[inline(always)]
    fn prepare(args: [Vector<L>; 1]) -> Self::Prepared {
        Ndtr::<f32>::prepare(args)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], prepared: &Self::Prepared) -> Attempt<L> {
        let ndtr = ndtr::wide_ordinary(x, prepared);
        let result = WideEstimate { value: ndtr.value * x.widen(), ..ndtr }.round_normal();
        result.within(x.gt(-gaussian::SINGLE_ORDINARY) & x.abs().ge(4.0 * f32::MIN_NORMAL))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (ndtr, factor) = (ndtr::wide_any(x), x.max(-gaussian::SINGLE_VANISHING).widen());
        completed(WideEstimate { value: ndtr.value * factor, ..ndtr }.round(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::gelu(x.into())]
    }
}
