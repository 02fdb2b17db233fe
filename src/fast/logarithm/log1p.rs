//! ln(1 + x).

use super::reduction::{Reduced, or_special};
use crate::fast_kernels::support::*;

pub struct Log1p<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Log1p<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(is_ordinary(x + 1.0));
        let stand_in = signed_stand_in(x);
        Attempt::finished(Reduced::of_one_plus(stand_in).ln()).standing_for(x, stand_in)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let stand_in = signed_stand_in(x);
        let ln = Attempt::finished(Reduced::of_one_plus(stand_in).ln()).standing_for(x, stand_in);
        Attempt::finished(or_special(ln.value(), x + 1.0))
    }
}
