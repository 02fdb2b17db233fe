//! The inverse hyperbolic tangent.

use super::inverse::ln_one_plus;
use crate::fast_kernels::support::*;

/// 2x + 2x²/(1 − x), for x in (0, 1). Then atanh x = ln(1 + excess)/2.
#[inline(always)]
fn atanh_excess<L: Lanes>(size: Vector<L>) -> Vector<L> {
    let twice = size + size;
    twice.mul_add(size / (1.0 - size), twice)
}

pub struct Atanh<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Atanh<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = Vector<L>;

    const PREPARES: bool = is_avx512::<L>();

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Vector<L> {
        // Without AVX-512, the two divisions are better overlapped with the rest.
        if const { is_avx512::<L>() } { atanh_excess(x.raised_size()) } else { Vector::splat(0.0) }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &excess: &Vector<L>) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.lt(1.0));
        let excess = if const { is_avx512::<L>() } { excess } else { atanh_excess(size) };
        Attempt::finished(ln_one_plus(excess) * 0.5).standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size();
        let outside = size.eq(1.0).select(INFINITY, f64::NAN);
        let is_inside = size.lt(1.0);
        let result =
            is_inside.select(ln_one_plus(is_inside.keep(atanh_excess(size))) * 0.5, outside);
        Attempt::finished(result).standing_for(x, size)
    }
}
