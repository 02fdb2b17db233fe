//! The inverse hyperbolic tangent.

use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;

/// atanh x = ln(1 + 2x + 2x²/(1 − x))/2, for x in (0, 1).
#[inline(always)]
fn finite_atanh<L: Lanes>(size: Vector<L>) -> Vector<L> {
    let twice = size + size;
    Reduced::of_one_plus(twice.mul_add(size / (1.0 - size), twice)).ln() * 0.5
}

pub struct Atanh<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Atanh<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.lt(1.0));
        Attempt::finished(finite_atanh(size)).standing_for(x, size)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size();
        let outside = size.eq(1.0).select(INFINITY, f64::NAN);
        Attempt::finished(size.lt(1.0).select(finite_atanh(size), outside)).standing_for(x, size)
    }
}
