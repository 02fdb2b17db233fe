//! ln(1 + x).

use super::reduction::{Reduced, or_special};
use crate::fast_kernels::support::*;

pub struct Log1p<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Log1p<L::Float> {
    const INTERLEAVE: usize = 4;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 1]) {}

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(is_ordinary(x + 1.0));
        Attempt::finished(Reduced::of_one_plus(x).ln() | x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Attempt::finished(or_special(Reduced::of_one_plus(x).ln() | x.sign(), x + 1.0))
    }
}
