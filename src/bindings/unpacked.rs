//! Floats of any size as integers, which neither depend on the floating-point mode nor raise a flag.

use super::Exceptions;
use crate::format::Format;

/// A positive number: `significand · 2^(exponent − 63)`, where the significand has its top bit set.
#[derive(Clone, Copy)]
pub struct Unpacked {
    pub significand: u64,
    pub exponent: i32,
}

impl Unpacked {
    /// Takes the bits of a positive finite float.
    #[inline(always)]
    pub const fn of<T: Format>(size: u64) -> Self {
        let (field, spare) = ((size >> T::FRACTION_BITS) as i32, 63 - T::FRACTION_BITS);
        if field != 0 {
            return Self { significand: size << spare | 1 << 63, exponent: field - T::BIAS };
        }
        let shift = size.leading_zeros();
        Self { significand: size << shift, exponent: 1 - T::BIAS - (shift - spare) as i32 }
    }

    /// The sum of a positive float and one under its ulp, to within a unit. It must be in the same binade.
    pub const fn of_sum([hi, lo]: [f64; 2]) -> Self {
        let Self { significand, exponent } = Self::of::<f64>(hi.to_bits());
        let units = (lo / hi * significand as f64) as i64;
        Self { significand: significand.wrapping_add_signed(units), exponent }
    }

    /// The product, which is less than two units too low.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let high = ((u128::from(self.significand) * u128::from(other.significand)) >> 64) as u64;
        let shift = (!high >> 63) as i32;
        Self { significand: high << shift, exponent: self.exponent + other.exponent + 1 - shift }
    }

    /// The quotient, which is less than a unit too low.
    #[inline(always)]
    pub fn over(self, other: Self) -> Self {
        let shift = i32::from(self.significand < other.significand);
        let quotient =
            (u128::from(self.significand) << (63 + shift)) / u128::from(other.significand);
        Self { significand: quotient as u64, exponent: self.exponent - other.exponent - shift }
    }

    #[inline(always)]
    pub fn scaled(self, binades: i32) -> Self {
        Self { exponent: self.exponent + binades, ..self }
    }

    /// The bits of a normal `f64`, which must hold the number exactly.
    #[inline(always)]
    pub fn to_double(self) -> u64 {
        (((self.exponent + f64::BIAS - 1) as u64) << 52) + (self.significand >> 11)
    }

    /// The bits of the nearest float, and the exceptions of such a result. It gives up within `margin`
    /// units of a midpoint, and just under the least subnormal.
    #[inline(always)]
    pub fn round<T: Format>(self, margin: u64) -> Option<(u64, Exceptions)> {
        let field = (self.exponent + T::BIAS).min(2 * T::BIAS + 1);
        let dropped = 63 - T::FRACTION_BITS + (1 - field).max(0) as u32;
        if dropped > 63 {
            return (dropped > 65).then_some((0, Exceptions::VANISHED));
        }
        let (half, rest) = (1 << (dropped - 1), self.significand & ((1 << dropped) - 1));
        if rest.abs_diff(half) <= margin {
            return None;
        }
        let rounded = (self.significand >> dropped) + u64::from(rest > half);
        let size = (((field.max(1) - 1) as u64) << T::FRACTION_BITS) + rounded;
        let exceptions = Exceptions::OVERFLOW.when(size >= T::EXPONENT_MASK)
            | Exceptions::TINY.when(size <= 1 << T::FRACTION_BITS);
        Some((size.min(T::EXPONENT_MASK), exceptions))
    }
}
