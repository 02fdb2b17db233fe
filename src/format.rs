//! The two IEEE 754 formats, described so that one piece of code can serve both.

use core::ops::{Add, Div, Mul, Neg, Sub};

/// `2^exponent`, for an exponent of a normal `f64`.
#[inline(always)]
pub const fn pow2(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

pub trait Format:
    Copy
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + 'static
{
    /// The first type for `f64`, and the second for `f32`.
    type ByWidth<Double, Single>;

    /// Stored bits of the significand: one fewer than the precision.
    const FRACTION_BITS: u32;
    /// The exponent's bias, which is also the largest exponent.
    const BIAS: i32;
    const SIGN_BIT: u64;

    const IS_DOUBLE: bool = Self::FRACTION_BITS == 52;
    const FRACTION_MASK: u64 = (1 << Self::FRACTION_BITS) - 1;
    const EXPONENT_MASK: u64 = Self::SIGN_BIT - 1 - Self::FRACTION_MASK;
    const MIN_NORMAL: f64 = pow2(1 - Self::BIAS);
    const MAX: f64 = pow2(Self::BIAS) * (2.0 - 2.0 * Self::ROUNDOFF);
    /// The largest relative error of one rounding.
    const ROUNDOFF: f64 = pow2(-1 - Self::FRACTION_BITS as i32);
    /// The smallest number whose last place is 1.
    const INTEGRAL: f64 = pow2(Self::FRACTION_BITS as i32);
    /// Adding this rounds a small number to an integer, which is left in the sum's low bits.
    const SHIFTER: f64 = 1.5 * Self::INTEGRAL;

    fn from_f64(value: f64) -> Self;
    fn to_f64(self) -> f64;
    /// The number with the low bits of `pattern`.
    fn from_pattern(pattern: u64) -> Self;
    fn pattern(self) -> u64;
    fn square_root(self) -> Self;
    fn magnitude(self) -> Self;
    fn with_sign_of(self, other: Self) -> Self;
}

macro_rules! format {
    ($float:ident, $bits:ident, $Width:ident, $sqrt:path) => {
        impl Format for $float {
            type ByWidth<Double, Single> = $Width;

            const FRACTION_BITS: u32 = $float::MANTISSA_DIGITS - 1;
            const BIAS: i32 = $float::MAX_EXP - 1;
            const SIGN_BIT: u64 = 1 << ($bits::BITS - 1);

            #[inline(always)]
            fn from_f64(value: f64) -> Self {
                value as $float
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
            #[inline(always)]
            fn from_pattern(pattern: u64) -> Self {
                Self::from_bits(pattern as $bits)
            }
            #[inline(always)]
            fn pattern(self) -> u64 {
                self.to_bits() as u64
            }
            #[inline(always)]
            fn square_root(self) -> Self {
                $sqrt(self)
            }
            #[inline(always)]
            fn magnitude(self) -> Self {
                self.abs()
            }
            #[inline(always)]
            fn with_sign_of(self, other: Self) -> Self {
                self.copysign(other)
            }
        }
    };
}

format!(f64, u64, Double, crate::exact::sqrt);
format!(f32, u32, Single, crate::exact::sqrtf);
