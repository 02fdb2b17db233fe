//! The angle of a point: that of the first octant, reflected.

use super::atan::{Tangents, error, plus_atan};
use crate::fast_kernels::support::*;
use crate::tables::fast_trig::ATAN_ERROR;
use core::f64::consts::{FRAC_PI_2, FRAC_PI_4};

/// The magnitudes in order. A NaN ends up in one or the other.
#[inline(always)]
fn legs<L: Lanes>(y: Vector<L>, x: Vector<L>) -> (Vector<L>, Vector<L>) {
    (x.abs().min(y.abs()), y.abs().max(x.abs()))
}

// The numerator and the denominator of t have one rounding each. Without FMA, c·small adds half of one.
// Just under a power of two, |t| is at most 0.23 of the result.
const _: () = assert_ulps_between_powers(&[error(2.5)]);
// In the first row, t is the rounded ratio and the whole result.
const _: () = assert_ulps(&[1.0, ATAN_ERROR, 0.55, 0.5]);
// The worst reflection is π/2 less an angle, where both that and the result are between 1/2 and 1.
// Where the result is just under 1, t is under 0.07.
const _: () = assert_ulps_between_powers(&[
    1.09, // those errors of t, which is under 1/4
    0.53, // the table's angle, and the sum with it
    0.73, // π/2 as an `f32`
    0.5,  // the last rounding
]);

/// The angle of a tangent near `small/large`, and the tangent t of what is left.
#[inline(always)]
fn split_angle<L: Lanes<Float: Tangents<L>>>(small: Vector<L>, large: Vector<L>) -> [Vector<L>; 2] {
    // The difference of the bits gives the ratio, or up to 1/8 more.
    let (c, angle) = L::Float::near(small.int_sub(large).int_add(1.0));
    [angle, cancelling_mul_add(-c, large, small) / c.mul_add(small, large)]
}

/// Reflects an angle of the first octant into that of the point (x, y).
#[inline(always)]
fn reflect<L: Lanes>(angle: Vector<L>, y: Vector<L>, x: Vector<L>) -> Vector<L> {
    // The nearest axis is at 0, at π/2 or at π. Measuring from −π/2 gives all three one sign.
    let axis = y.abs().gt(x.abs()).select(-FRAC_PI_2, FRAC_PI_2 - (x.sign() | FRAC_PI_2));
    (axis + (angle ^ x.sign())).abs() | y.sign()
}

pub struct Atan2<T>(PhantomData<T>);

impl<L: Lanes<Float: Tangents<L>>> Kernel<L, 2> for Atan2<L::Float> {
    type Prepared = Option<[Vector<L>; 2]>;

    #[inline(always)]
    fn prepare([y, x]: [Vector<L>; 2]) -> Self::Prepared {
        // In this range the ratio is normal, and without FMA so are its products.
        let most = by_width::<L>(pow2(250), if L::FUSED { pow2(62) } else { pow2(30) });
        let (small, large) = legs(y, x);
        let is_served = small.ge(1.0 / most) & large.le(most);
        if is_served.all() { Some(split_angle(small, large)) } else { None }
    }

    #[inline(always)]
    fn evaluate([y, x]: [Vector<L>; 2], split: &Self::Prepared) -> Attempt<L> {
        let &Some([angle, t]) = split else { return Attempt::undone() };
        Attempt::finished(reflect(plus_atan(angle, t), y, x))
    }

    #[inline(always)]
    fn edge_path([y, x]: [Vector<L>; 2]) -> Attempt<L> {
        // A tiny ratio is its own arctangent, so it can be scaled up, and the angle scaled back
        // down.
        let (small, large) = legs(y, x);
        let ratio = ScaledRatio::new(small, large, tiny::<L>());
        let [angle, t] = split_angle(ratio.small, ratio.large);
        let angle = times_power(plus_atan(angle, t), ratio.shortfall);
        // Two zeros lie on the x axis, and two infinities on a diagonal.
        let on_axis = small.eq(0.0) | large.eq(INFINITY);
        let angle = small.eq(INFINITY).select(FRAC_PI_4, (!on_axis).keep(angle));
        Attempt::finished(reflect(angle, y, x)).or_else(small.le(large), f64::NAN)
    }
}
