//! The arctangent: an odd polynomial up to 1, and from there on its complement.

use crate::fast_kernels::support::*;
use crate::tables::fast_trig::ATAN;
use core::f64::consts::FRAC_PI_2;

/// atan t, for t in [0, 1].
#[inline(always)]
pub fn first_octant<L: Lanes>(t: Vector<L>) -> Vector<L> {
    let z = square(t);
    t.mul_add(z * ATAN.at(z), t)
}

pub struct Atan<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Atan<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        // The inverse of a huge size would underflow.
        let angle = first_octant(size.at_most(1.0) / size.max(1.0).min(1.0 / tiny::<L>()));
        Attempt::finished((size.gt(1.0).keep(FRAC_PI_2) - angle).abs()).standing_for(x, size)
    }
}
