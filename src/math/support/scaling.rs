//! Arguments brought into a range where no step underflows or overflows.

use super::Normalized;
use crate::format::{Format, pow2};
use crate::lanes::{Doubles, Lanes, Vector};

/// A positive finite number as `significand·2^exponent`, with the significand in [1, 2).
#[inline(always)]
fn decompose<L: Lanes>(x: Vector<L>) -> (Vector<L>, Vector<L>) {
    let x = Normalized::of(x);
    (x.value.significand(), x.value.exponent() + x.exponent())
}

/// `(a, k)` such that `f(size) = f(a)·2^k` to within a relative 2^-104, for an odd `f` whose series
/// has a cubic term at most 4 times the linear one. Zero gives a `k` that rounds any result to zero.
#[inline(always)]
pub fn lift_tiny<L: Doubles>(size: Vector<L>) -> (Vector<L>, Vector<L>) {
    let tiny = size.lt(pow2(-54));
    let (significand, exponent) = decompose(size);
    (tiny.select(significand * pow2(-55), size), tiny.keep(exponent.max(-1100.0) + 55.0))
}

/// Two magnitudes, scaled alike so that the larger is in [1, 2).
#[derive(Clone, Copy)]
pub struct ScaledPair<L> {
    /// Raised if need be to the least size asked for. A zero is raised too.
    pub small: Vector<L>,
    pub large: Vector<L>,
    /// The power of two that was taken out of both.
    pub exponent: Vector<L>,
    /// The power of two, at most 0, that would undo the raising of `small`.
    pub shortfall: Vector<L>,
}

impl<L: Lanes> ScaledPair<L> {
    /// An infinity counts as 2^(BIAS + 1). `small` comes out as at least `2^least`.
    #[inline(always)]
    pub fn new(small: Vector<L>, large: Vector<L>, least: f64) -> Self {
        let ((small, small_exponent), (large, exponent)) = (decompose(small), decompose(large));
        let gap = small_exponent - exponent;
        let kept = gap.max(least);
        Self {
            small: small * kept.pow2(),
            large,
            exponent,
            shortfall: (gap - kept).max(-L::Float::BIAS as f64),
        }
    }
}
