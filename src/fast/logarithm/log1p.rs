//! ln(1 + x).

use super::avx512::{self, LARGE_SUM};
use super::reduction::{Reduced, or_special};
use crate::fast_kernels::support::*;

pub struct Log1p<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Log1p<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            require!(is_within(x + 1.0, 0.0, LARGE_SUM));
            let stand_in = x.perturbed();
            return Attempt::finished(avx512::ln_one_plus(stand_in)).standing_for(x, stand_in);
        }
        require!(is_ordinary(x + 1.0));
        let stand_in = signed_stand_in(x);
        Attempt::finished(Reduced::of_one_plus(stand_in).ln()).standing_for(x, stand_in)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            let (is_served, stand_in) = (is_within(x + 1.0, 0.0, LARGE_SUM), x.perturbed());
            let ln = Attempt::finished(avx512::ln_one_plus(is_served.keep(stand_in)));
            return ln.standing_for(x, stand_in).or_else(is_served, avx512::ln(x + 1.0));
        }
        let stand_in = signed_stand_in(x);
        let ln = Attempt::finished(Reduced::of_one_plus(stand_in).ln()).standing_for(x, stand_in);
        Attempt::finished(or_special(ln.value(), x + 1.0))
    }
}
