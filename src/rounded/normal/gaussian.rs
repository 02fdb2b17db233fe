//! e^(−a²/2)·F, for a smooth factor F from a table.

use crate::numeric::*;
use crate::rounded::exponential::f32_widened as exp_widened;
use crate::rounded::exponential::f64::{self as exp, Factors};
use core::f64::consts::LOG2_E;

/// Up to this size, a²/2 is in the ordinary range of `exp`, with room for the product with F.
pub const ORDINARY: f64 = 33.875;
/// From this size on, Φ(−a) is under 2^-56.
pub const SMALL: f64 = 8.5;
/// From this size on, Φ(−a) rounds to zero.
pub const VANISHING: f64 = 38.625;

/// Up to this size, Φ(−a) is a normal `f32`.
pub const SINGLE_ORDINARY: f64 = 12.875;
/// From this size on, Φ(−a) rounds to zero in `f32`.
pub const SINGLE_VANISHING: f64 = 14.5;

/// The error that grows with the tail of F, relative to that tail times the exponential. The
/// product, and a difference from 1, add four roundings.
pub const TAIL_ERROR: Budget = PIECEWISE_TAIL_ERROR.plus(4.0 * pow2(-53));

/// The rest of the error, relative to the product, given that of F. The exponential's low part,
/// under 2^-20, takes five more roundings.
pub const fn floor(factor: Budget) -> Budget {
    exp::ERROR.plus_budget(factor, 1.0).plus(5.2 * pow2(-73))
}

/// The first step of [`factors`].
#[inline(always)]
pub fn shifted<L: Doubles>(size: Vector<L>) -> Vector<L> {
    exp::shifted(size * -0.5 * size)
}

/// e^(−a²/2), up to [`ORDINARY`].
#[inline(always)]
pub fn factors<L: Doubles>(size: Vector<L>, shifted: &Vector<L>) -> Factors<L> {
    let exponent = Sum::product(size * -0.5, size);
    Factors::at(exponent.hi, shifted).plus_small(exponent.lo)
}

/// e^(−a²/2) up to [`VANISHING`], and the exponent that was taken out of it beyond [`SMALL`].
#[inline(always)]
pub fn scaled<L: Doubles>(size: Vector<L>) -> (Sum<L>, Vector<L>) {
    let gaussian = factors(size, &shifted(size));
    let ((unscaled, k_bits), small) = (gaussian.unscaled(), size.gt(SMALL));
    let power = small.select(unscaled.power, gaussian.power);
    (gaussian.with_power(power).product(), small.keep(k_bits))
}

/// The product of two double-doubles whose low parts are so large that `e.lo·f.lo` must be kept.
#[inline(always)]
pub fn product<L: Doubles>(e: Sum<L>, f: Sum<L>) -> Sum<L> {
    Sum::product(e.hi, f.hi).plus_small_product(e.lo, f.hi + f.lo).plus_small_product(e.hi, f.lo)
}

/// The relative error of [`wide`].
pub const WIDE_ERROR: f64 = exp_widened::ERROR;

/// e^(−a²/2) for an `f32`, whose square is exact, up to [`SINGLE_VANISHING`].
#[inline(always)]
pub fn wide<W: Doubles>(size: Vector<W>) -> Vector<W> {
    exp_widened::Reduced::new(size * size, -0.5 * LOG2_E).exp2()
}
