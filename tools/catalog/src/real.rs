//! `f32` and `f64`, described so that one test can serve both.

use crate::{Function, Tier};
use std::fmt::{Debug, LowerExp};
use std::ops::{Add, Div, Mul, Neg, Sub};

pub trait Real:
    halfulp::Float
    + Debug
    + Default
    + LowerExp
    + PartialOrd
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    const BITS: u32;
    /// Bits of the significand, the implicit one included.
    const PRECISION: u32;
    /// The exponent of the largest finite number.
    const MAX_EXPONENT: i32;

    /// The exponent of the smallest normal number.
    const MIN_EXPONENT: i32 = 1 - Self::MAX_EXPONENT;
    /// The exponent of the smallest subnormal.
    const LEAST_EXPONENT: i32 = Self::MIN_EXPONENT + 1 - Self::PRECISION as i32;
    const SIGN: u64 = 1 << (Self::BITS - 1);
    const FRACTION: u64 = (1 << (Self::PRECISION - 1)) - 1;
    const INFINITY_BITS: u64 = Self::SIGN - 1 - Self::FRACTION;

    /// The nearest number.
    fn of(value: f64) -> Self;
    fn wide(self) -> f64;
    /// The number with the low bits of `bits`.
    fn with_bits(bits: u64) -> Self;
    fn bits(self) -> u64;
    /// The tier's functions of this width.
    fn functions(tier: &Tier) -> &[Function<Self>];

    /// An `i32` argument, carried in a float's bits.
    fn carrying(n: i32) -> Self {
        Self::with_bits(n.cast_unsigned().into())
    }

    /// Undoes [`Self::carrying`].
    fn carried(self) -> i32 {
        self.bits() as i32
    }

    /// The bits, with every NaN made the same one.
    #[inline]
    fn canonical(self) -> u64 {
        if self.bits() & !Self::SIGN > Self::INFINITY_BITS { Self::SIGN - 1 } else { self.bits() }
    }

    /// Whether the bits are equal, or both are NaN.
    #[inline]
    fn same(self, other: Self) -> bool {
        self.canonical() == other.canonical()
    }

    /// The number `steps` places further from zero, stopping at zero and at infinity.
    fn stepped(self, steps: i64) -> Self {
        let size = (self.bits() & !Self::SIGN).saturating_add_signed(steps);
        Self::with_bits(self.bits() & Self::SIGN | size.min(Self::INFINITY_BITS))
    }

    /// `2^exponent`, from the smallest subnormal up to infinity.
    fn power_of_two(exponent: i32) -> Self {
        let exponent = exponent.clamp(Self::LEAST_EXPONENT, Self::MAX_EXPONENT + 1);
        Self::with_bits(if exponent < Self::MIN_EXPONENT {
            1 << (exponent - Self::LEAST_EXPONENT)
        } else {
            ((exponent + Self::MAX_EXPONENT) as u64) << (Self::PRECISION - 1)
        })
    }
}

macro_rules! real {
    ($float:ident, $bits:ident, $functions:ident) => {
        impl Real for $float {
            const BITS: u32 = $bits::BITS;
            const PRECISION: u32 = $float::MANTISSA_DIGITS;
            const MAX_EXPONENT: i32 = $float::MAX_EXP - 1;

            #[inline]
            fn of(value: f64) -> Self {
                value as $float
            }
            #[inline]
            fn wide(self) -> f64 {
                self.into()
            }
            #[inline]
            fn with_bits(bits: u64) -> Self {
                Self::from_bits(bits as $bits)
            }
            #[inline]
            fn bits(self) -> u64 {
                self.to_bits().into()
            }
            fn functions(tier: &Tier) -> &[Function<Self>] {
                &tier.$functions
            }
        }
    };
}

real!(f64, u64, doubles);
real!(f32, u32, singles);
