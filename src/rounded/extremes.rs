//! Arguments and results near either end of the format, with no arithmetic on subnormals.

use crate::numeric::*;

/// A positive finite number, subnormal or not, as `significand·2^exponent`.
#[derive(Clone, Copy)]
pub struct Binade<L> {
    /// In [1, 2).
    pub significand: Vector<L>,
    pub exponent: Vector<L>,
}

impl<L: Lanes> Binade<L> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(size: Vector<L>) -> Self {
        let size = Normalized::of(size);
        let exponent = size.value.exponent() + size.exponent();
        Self { significand: size.value.significand(), exponent }
    }

    /// The significand with another exponent, which is that of a normal number.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn at(self, exponent: Vector<L>) -> Vector<L> {
        self.significand * exponent.pow2()
    }
}

/// An integer, shifted into the exponent field.
#[inline(always)]
pub fn exponent_bits<L: Lanes>(k: Vector<L>) -> Vector<L> {
    (k + L::Float::SHIFTER) << L::Float::FRACTION_BITS
}

/// Rounds the estimate times 2^k, for any integer k. The estimate is positive, at least 2^-110, and
/// as [`Estimate::round_scaled`] requires where k is negative. Beyond k = 1023 it is at least 2.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn round_times_pow2<L: Doubles>(estimate: Estimate<L>, k: Vector<L>) -> Attempt<L> {
    let rounded = estimate.round_scaled(exponent_bits(k.min(0.0).max(-1500.0)));
    let grows = k.gt(0.0);
    if !grows.any() {
        return rounded;
    }
    let grown = grows.keep(rounded.value()) * k.max(0.0).min(1023.0).pow2();
    Attempt::new(grows.select(grown, rounded.value()), rounded.done)
}

/// Under this size, a series `x/2 + c·x²` with `|c| ≤ 1` needs its second term only to break a tie.
pub const fn linear_limit<L: Lanes>() -> f64 {
    L::Float::ROUNDOFF / 64.0
}

/// x/2, for a finite x. The lanes in `away` round a subnormal tie away from zero, and the others
/// toward zero.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn halved<L: Lanes>(x: Vector<L>, away: Mask<L>) -> Vector<L> {
    // In the two lowest binades, a number's bits are proportional to it.
    let size = x.abs();
    let subnormal = size.int_add(away.keep(Vector::bits(1))) >> 1;
    let is_subnormal = size.lt(2.0 * L::Float::MIN_NORMAL);
    is_subnormal.select(subnormal, size.int_sub(L::Float::MIN_NORMAL)) | x.sign()
}

/// The product of an estimate and a float. It adds errors under 8u² of the result, the rounding
/// test's included, for which the estimate's bound must have room.
#[cfg(feature = "stats")]
#[cfg_attr(not(unoptimized), inline(always))]
pub fn times<L: Doubles>(estimate: Estimate<L>, factor: Vector<L>) -> Estimate<L> {
    let value = estimate.value.normalized().times_float(factor);
    Estimate { value, scale: estimate.scale * factor, ..estimate }
}
