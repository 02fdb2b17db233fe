//! What `sinpi`, `cospi` and `tanpi` share. Their reduction is exact.
//!
//! As in C23, a zero of `sinpi` has the sign of x, a zero of `cospi` is +0, and the zeros and poles
//! of `tanpi` are the quotients of those. In f64 every term is zero there, and the table's +0 makes
//! the sum +0.

use super::angle::Angle;
use super::f64::OnCircle;
use crate::numeric::*;

/// An [`Angle::error_scale`] that gives the error bound an absolute term of 2^-147.
///
/// A main path adds 2^-150 to x so that no power of it underflows, which moves the result by less
/// than that term. Zero and tiny results then fail the rounding test, and the edge path computes
/// them.
pub const REJECT_TINY: f64 = pow2(-53);

/// A magnitude modulo 2, exactly, in [−1, 1]. Every float from 2^precision up is even.
#[inline(always)]
pub fn modulo_two<L: Lanes>(size: Vector<L>) -> Vector<L> {
    let even = 2.0 * L::Float::INTEGRAL;
    let size = size.min(even);
    size - ((size + even) - even)
}

#[inline(always)]
pub fn point<L: Doubles>(x: Vector<L>, shifted: &Vector<L>, error_scale: f64) -> OnCircle<L> {
    OnCircle::new(Angle::half_turns(x, *shifted, error_scale), shifted)
}

/// The point for any |x|; for a tiny one, the point 0.
#[inline(always)]
pub fn any<L: Doubles>(x: Vector<L>) -> OnCircle<L> {
    let size = modulo_two(x.abs().flush_tiny());
    point(size, &(size + f64::SHIFTER / 512.0), -0.0)
}

/// `(sign, r)` such that a number under 2^22 in size is k + r, with (−1)^k as a sign bit.
#[inline(always)]
pub fn nearest_integer<L: Singles>(x: Vector<L>) -> (Vector<L>, Vector<L>) {
    let shifted = x + f32::SHIFTER;
    (shifted << 31, x - (shifted - f32::SHIFTER))
}

/// Where the f32 main paths end.
pub const MODERATE: f64 = pow2(21);
