//! The inverse hyperbolic sine.

use super::inverse::{LARGE, ln_or_large};
use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;

/// x + √(1 + x²) − 1, without the cancellation.
#[inline(always)]
fn asinh_excess<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.mul_add(x / (x.mul_add(x, 1.0).sqrt() + 1.0), x)
}

pub struct Asinh<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Asinh<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.lt(LARGE));
        Attempt::finished(Reduced::of_one_plus(asinh_excess(size)).ln()).standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size();
        Attempt::finished(ln_or_large(asinh_excess(size), size)).standing_for(x, size)
    }
}
