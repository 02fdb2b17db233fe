//! tanh x, which is odd: piecewise polynomials, or for `f32` without AVX-512 one rational function.
//! Saturated arguments are clamped, so they stay on the main path.

use crate::accurate;
use crate::numeric::*;
use crate::tables::f32_avx512;
use crate::tables::hyperbolic::{TANH, TANH_WIDE};

/// From 19.07 on the result rounds to 1.
const LIMIT: f64 = 19.25;

pub struct Tanh<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Tanh<f64> {
    const INTERLEAVE: usize = 4;

    type Prepared = (Vector<L>, GridPoint<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size();
        (size, TANH.grid.near(size.min(LIMIT)))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, point): &Self::Prepared) -> Attempt<L> {
        TANH.rounded_at(point, size.at_most(LIMIT)).standing_for(x, *size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = TANH.precisely_at(x.abs().flush_tiny().min(LIMIT)).round();
        size.flip_sign(x.sign()).or_else(x.abs().ge(pow2(-27)), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::tanh(x)]
    }
}

/// From 9.02 on the result rounds to 1. NaN stays NaN.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    TANH_WIDE.odd_at(x.at_most(9.25).at_least(-9.25).widen())
}

impl<L: Singles> Kernel<L> for Tanh<f32> {
    const INTERLEAVE: usize = 3;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        // `round_normal` is right for a subnormal result too, which is x to within the error bound.
        wide(x).round_normal()
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let size = x.raised_size();
        let result = f32_avx512::TANH.at(f32_avx512::TANH_INDEX, size.at_most(9.125), fma);
        result.round().standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide(x).round()
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::tanh(x.into())]
    }
}
