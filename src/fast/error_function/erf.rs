//! The error function, as one formula for the whole range.

use crate::fast_kernels::support::*;
use crate::tables::fast_erf::{ERF, ERF_RADICAND};

/// erf x = w/√(E + w²), where w is an odd polynomial and E a short even one. The larger w
/// grows, the less its error counts, and the quotient cannot pass 1. E(0) = 11/16 keeps w and
/// the root high in their binades, where roundings are small, wherever erf x is.
pub struct Erf<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Erf<L::Float> {
    const INTERLEAVE: usize = 4;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 1]) {}

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.abs().at_most(by_width::<L>(6.1, 4.0));
        let z = square(size);
        let w = size.mul_add(ERF.at(z), size);
        Attempt::finished((w / w.mul_add(w, ERF_RADICAND.at(z)).sqrt()) | x.sign())
    }
}
