//! ln x = k·ln 2 + ln(1 + f), where x = 2^k·(1 + f) and 1 + f is between √½ and √2.
//!
//! With s = f/(2 + f), ln(1 + f) = 2·atanh s = 2s + s³·P(s²). As 2s = f − s·f, that is
//! f − s·(f − s²·P), in which the roundings of s reach only the smaller term.

use crate::fast_kernels::support::*;
use crate::tables::fast_log::LOG;
use core::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// The number `2^k·(1 + f)`.
#[derive(Clone, Copy)]
pub struct Reduced<L> {
    pub k: Vector<L>,
    pub f: Vector<L>,
}

/// The bits of `x`, offset so that their exponent field holds k.
#[inline(always)]
fn centred<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.int_add(Vector::splat(1.0).int_sub(FRAC_1_SQRT_2))
}

impl<L: Lanes> Reduced<L> {
    /// A positive normal number.
    #[inline(always)]
    pub fn of(x: Vector<L>) -> Self {
        let centred = centred(x);
        let significand = (centred & Vector::bits(L::Float::FRACTION_MASK)).int_add(FRAC_1_SQRT_2);
        Self { k: centred.exponent_field(0), f: significand - 1.0 }
    }

    /// Any positive finite number.
    #[inline(always)]
    pub fn of_any(x: Vector<L>) -> Self {
        let x = Normalized::of(x);
        Self::of(x.value).times_power(x.exponent())
    }

    /// `1 + x`, for a finite `x` above −1. The sum is rounded only to find k.
    #[inline(always)]
    pub fn of_one_plus(x: Vector<L>) -> Self {
        let centred = centred(x + 1.0);
        let k_bits = (centred & INFINITY).int_sub(1.0);
        // In the last binade, the bits of 2^−k wrap around to −inf, which `max` replaces by 0.
        let inverse = Vector::splat(1.0).int_sub(k_bits).max(0.0);
        Self { k: centred.exponent_field(0), f: x.int_sub(k_bits) + (inverse - 1.0) }
    }

    #[inline(always)]
    pub fn times_power(self, exponent: Vector<L>) -> Self {
        Self { k: self.k + exponent, f: self.f }
    }

    /// ln(1 + f).
    #[inline(always)]
    pub fn ln_significand(self) -> Vector<L> {
        let s = self.f / (self.f + 2.0);
        let z = square(s);
        s.mul_add(z.mul_add(LOG.at(z), -self.f), self.f)
    }

    #[inline(always)]
    pub fn ln(self) -> Vector<L> {
        self.k.mul_add(LN_2, self.ln_significand())
    }
}

/// `result` where `x` is positive and finite, and elsewhere the logarithm of `x`.
#[inline(always)]
pub fn or_special<L: Lanes>(result: Vector<L>, x: Vector<L>) -> Vector<L> {
    let special = x.eq(0.0).select(-INFINITY, x | x.lt(0.0).keep(f64::NAN));
    x.is_positive_finite().select(result, special)
}
