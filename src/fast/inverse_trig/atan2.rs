//! The angle of a point: that of the first octant, reflected.

use super::atan::first_octant;
use crate::fast_kernels::support::*;
use core::f64::consts::{FRAC_PI_2, FRAC_PI_4};

/// The smaller magnitude over the larger; NaN if either is NaN.
#[inline(always)]
fn slope<L: Lanes>(y: Vector<L>, x: Vector<L>) -> Vector<L> {
    x.abs().min(y.abs()) / y.abs().max(x.abs())
}

/// Reflects an angle of the first octant into that of the point (x, y).
#[inline(always)]
fn reflect<L: Lanes>(angle: Vector<L>, y: Vector<L>, x: Vector<L>) -> Vector<L> {
    // The nearest axis is at 0, at π/2 or at π. Measuring from −π/2 gives all three one sign.
    let axis = y.abs().gt(x.abs()).select(-FRAC_PI_2, FRAC_PI_2 - (x.sign() | FRAC_PI_2));
    (axis + (angle ^ x.sign())).abs() | y.sign()
}

pub struct Atan2<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L, 2> for Atan2<L::Float> {
    const INTERLEAVE: usize = 4;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 2]) {}

    #[inline(always)]
    fn follow([y, x]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        let t = slope(y, x);
        require!(t.le(1.0));
        Attempt::finished(reflect(first_octant(t), y, x))
    }

    #[inline(always)]
    fn edge_path([y, x]: [Vector<L>; 2]) -> Attempt<L> {
        let t = slope(y, x);
        // Two zeros lie on the x axis, and two infinities on a diagonal.
        let indefinite = t.is_nan() & x.abs().eq(y.abs());
        Attempt::finished(reflect(indefinite.select(x.abs().min(FRAC_PI_4), first_octant(t)), y, x))
    }
}
