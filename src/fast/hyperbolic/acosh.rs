//! The inverse hyperbolic cosine.

use super::inverse::{LARGE, ln_or_large};
use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;

/// x + √(x² − 1) − 1, without the cancellation.
#[inline(always)]
fn acosh_excess<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let t = x - 1.0;
    t + t.mul_add(t, t + t).sqrt()
}

pub struct Acosh<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Acosh<L::Float> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.ge(1.0) & x.lt(LARGE));
        Attempt::finished(Reduced::of_one_plus(acosh_excess(x)).ln())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Attempt::finished(x.ge(1.0).select(ln_or_large(acosh_excess(x), x), f64::NAN))
    }
}
