//! The inverse hyperbolic sine.

use super::inverse::{LARGE, ln_one_plus, ln_or_large};
use crate::fast_kernels::support::*;

/// x + √(1 + x²) − 1, without the cancellation.
#[inline(always)]
fn asinh_excess<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.mul_add(x / (x.mul_add(x, 1.0).sqrt() + 1.0), x)
}

pub struct Asinh<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Asinh<L::Float> {
    type Prepared = Vector<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Vector<L> {
        asinh_excess(x.raised_size())
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &excess: &Vector<L>) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.lt(LARGE));
        Attempt::finished(ln_one_plus(excess)).standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size();
        Attempt::finished(ln_or_large(asinh_excess(size), size)).standing_for(x, size)
    }
}
