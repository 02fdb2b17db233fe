//! The terms of `logaddexp` can be as small as the least subnormal. So they are added in units of
//! 2^k, the power of two of the smaller exponential. `k_bits` is k shifted into the exponent field.

use crate::numeric::*;

/// The exponent of x/2^k, and that quotient, moved into the binades from 2^-250 to 2^60.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn in_units<L: Doubles>(x: Vector<L>, k_bits: Vector<L>) -> [Vector<L>; 2] {
    let size = Normalized::of(x.abs());
    let minus_k = Vector::bits(0).int_sub(k_bits).exponent_field(f64::BIAS);
    let exponent = size.value.exponent_field(0) + size.exponent() + minus_k;
    [exponent, (size.value.significand() * exponent.max(-250.0).min(60.0).pow2()) | x.sign()]
}

/// Rounds an estimate of either sign, times 2^k. It is under 2^60 in size, and is left undone if it
/// is under 2^-110.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn round<L: Doubles>(estimate: Estimate<L>, k_bits: Vector<L>) -> Attempt<L> {
    let sum = Sum::of(estimate.value.hi, estimate.value.lo);
    let (sign, roundable) = (sum.hi.sign(), sum.hi.abs().gt(pow2(-110)));
    let value = Sum::new(sum.hi.abs().at_least(pow2(-110)), sum.lo ^ sign);
    // A result that rounds to a subnormal or to zero still needs a certain sign.
    let has_sign = value.hi.gt(estimate.scale * (2.0 * estimate.error));
    Estimate { value, ..estimate }.round_scaled(k_bits).flip_sign(sign).within(roundable & has_sign)
}
