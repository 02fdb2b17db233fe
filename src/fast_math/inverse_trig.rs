//! The inverse trigonometric functions: an odd polynomial, reflected into the other octants.

use super::support::*;
use crate::tables::fast_trig::{ASIN, ATAN};
use core::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

/// asin |x| up to 1/2. Above, where the mask is set, it is asin √((1 − |x|)/2), which is half of
/// acos |x|. Outside the domain it is NaN.
#[inline(always)]
fn folded_asin<L: Lanes>(x: Vector<L>) -> (Vector<L>, Mask<L>) {
    let size = x.abs();
    let folded = size.mul_add(-0.5, 0.5);
    // The two arguments cross at 1/2, so the smaller is the one wanted.
    let (s, z) = (size.min(folded.sqrt()), square(x).min(folded));
    (s.mul_add(z * ASIN.at(z), s), size.gt(0.5))
}

fast_kernel! {
    pub mod asin, interleave 4;

    all_paths(x) {
        let (angle, folded) = folded_asin(x);
        folded.select(angle.mul_add(-2.0, FRAC_PI_2), angle) | x.sign()
    }
}

fast_kernel! {
    pub mod acos, interleave 4;

    all_paths(x) {
        let (angle, folded) = folded_asin(x);
        let angle = angle | x.sign();
        folded.select(angle.mul_add(2.0, x.lt(0.0).keep(PI)), FRAC_PI_2 - angle)
    }
}

/// atan t, for t in [0, 1].
#[inline(always)]
fn first_octant<L: Lanes>(t: Vector<L>) -> Vector<L> {
    let z = square(t);
    t.mul_add(z * ATAN.at(z), t)
}

fast_kernel! {
    pub mod atan, interleave 4;

    all_paths(x) {
        let size = x.abs();
        let angle = first_octant(size.at_most(1.0) / size.at_least(1.0));
        (size.gt(1.0).keep(FRAC_PI_2) - angle).abs() | x.sign()
    }
}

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

fast_kernel! {
    pub mod atan2, interleave 4;

    main_path(y, x) {
        let t = slope(y, x);
        require!(t.le(1.0));
        reflect(first_octant(t), y, x)
    }

    edge_path(y, x) {
        let t = slope(y, x);
        // Two zeros lie on the x axis, and two infinities on a diagonal.
        let indefinite = t.is_nan() & x.abs().eq(y.abs());
        reflect(indefinite.select(x.abs().min(FRAC_PI_4), first_octant(t)), y, x)
    }
}
