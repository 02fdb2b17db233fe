//! The angle of a point: that of the first octant, reflected.

use super::atan::first_octant;
use crate::fast_kernels::support::*;
use core::f64::consts::{FRAC_PI_2, FRAC_PI_4};

/// The magnitudes in order. A NaN ends up in one or the other.
#[inline(always)]
fn legs<L: Lanes>(y: Vector<L>, x: Vector<L>) -> (Vector<L>, Vector<L>) {
    (x.abs().min(y.abs()), y.abs().max(x.abs()))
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

    type Prepared = ();

    #[inline(always)]
    fn evaluate([y, x]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        // In this range the ratio is normal, and without FMA so are its products.
        let most = by_width::<L>(pow2(250), if L::FUSED { pow2(62) } else { pow2(30) });
        let (small, large) = legs(y, x);
        require!(small.ge(1.0 / most) & large.le(most));
        Attempt::finished(reflect(first_octant(small / large), y, x))
    }

    #[inline(always)]
    fn edge_path([y, x]: [Vector<L>; 2]) -> Attempt<L> {
        // A tiny ratio is its own arctangent, so it can be scaled up, and the angle scaled back
        // down.
        let (small, large) = legs(y, x);
        let ratio = ScaledRatio::new(small, large, tiny::<L>());
        let angle = times_power(first_octant(ratio.small / ratio.large), ratio.shortfall);
        // Two zeros lie on the x axis, and two infinities on a diagonal.
        let on_axis = small.eq(0.0) | large.eq(INFINITY);
        let angle = small.eq(INFINITY).select(FRAC_PI_4, (!on_axis).keep(angle));
        Attempt::finished(reflect(angle, y, x)).or_else(small.le(large), f64::NAN)
    }
}
