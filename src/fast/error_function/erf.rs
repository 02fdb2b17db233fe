//! The error function, as one formula for the whole range.

use crate::fast_kernels::support::*;
use crate::tables::fast_erf::{ERF, ERF_RADICAND};
use core::f64::consts::FRAC_2_SQRT_PI;

/// erf x = w/√(E + w²), where w is an odd polynomial in x and E a short even one. The larger w
/// grows, the less its error counts, and the quotient cannot exceed 1. E(0) = 11/16 puts w and the
/// root high in their binades, where relative rounding errors are small, wherever erf x is high in
/// its own.
#[inline(always)]
fn erf<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let size = x.abs().at_most(by_width::<L>(6.1, 4.0));
    let z = square(size);
    let w = size.mul_add(ERF.at(z), size);
    (w / w.mul_add(w, ERF_RADICAND.at(z)).sqrt()) | x.sign()
}

pub struct Erf<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Erf<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.abs().gt(minute::<L>()));
        Attempt::finished(erf(x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        linear_if_minute(erf((!is_minute(x.abs())).keep(x)), x, FRAC_2_SQRT_PI)
    }
}
