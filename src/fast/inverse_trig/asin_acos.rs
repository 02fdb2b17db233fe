//! The arcsine and the arccosine, from one odd polynomial.

use crate::fast_kernels::support::*;
use crate::tables::fast_trig::ASIN;
use core::f64::consts::{FRAC_PI_2, PI};

/// asin |x| up to 1/2. Above, where the mask is set, it is asin √((1 − |x|)/2), which is half of
/// acos |x|. Outside the domain it is NaN.
#[inline(always)]
fn folded_asin<L: Lanes>(size: Vector<L>) -> (Vector<L>, Mask<L>) {
    let folded = size.mul_add(-0.5, 0.5);
    // The two arguments cross at 1/2, so the smaller is the one wanted.
    let (s, z) = (size.min(folded.sqrt()), square(size).min(folded));
    (s.mul_add(z * series(z), s), size.gt(0.5))
}

/// P(z). Its high terms in `f64` go in two chains, since one would outlast the square root.
#[inline(always)]
fn series<L: Lanes>(z: Vector<L>) -> Vector<L> {
    if !L::Float::IS_DOUBLE {
        return ASIN.at(z);
    }
    let [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11] = ASIN.double;
    let (even, odd) = ([c2, c4, c6, c8, c10], [c3, c5, c7, c9, c11]);
    polynomial(&odd, z * z).mul_add(z, polynomial(&even, z * z)).mul_add(z, c1).mul_add(z, c0)
}

pub struct Asin<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Asin<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        let (angle, folded) = folded_asin(size);
        Attempt::finished(folded.select(angle.mul_add(-2.0, FRAC_PI_2), angle))
            .standing_for(x, size)
    }
}

pub struct Acos<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Acos<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let (angle, folded) = folded_asin(x.raised_size());
        let angle = angle | x.sign();
        Attempt::finished(folded.select(angle.mul_add(2.0, x.lt(0.0).keep(PI)), FRAC_PI_2 - angle))
    }
}
