//! The slices of `f16` and `bf16`, against the `f64` functions and MPFR.

mod function;
mod reference;
pub mod stored;
pub mod sweep;

pub use function::{HalfFunction, Operand, fast, rounded};
pub use reference::{Verifier, nearest};

use half::{bf16, f16};

pub trait Half: halfulp::SliceFloat + Default + std::fmt::Debug {
    const NAME: &str;
    const FRACTION_BITS: i32;
    const MAX_EXPONENT: i32;

    fn with_bits(bits: u16) -> Self;
    fn bits(self) -> u16;
    fn wide(self) -> f64;

    /// The nearest to a value, which is not NaN.
    fn of(value: f64) -> Self {
        let size = nearest::<Self>(value).abs();
        let mut bits = 0;
        for place in (0..15).rev() {
            bits |= u16::from(Self::with_bits(bits | 1 << place).wide() <= size) << place;
        }
        Self::with_bits(bits | u16::from(value.is_sign_negative()) << 15)
    }

    /// Every pattern of bits, in order.
    fn all() -> Vec<Self> {
        (0..=u16::MAX).map(Self::with_bits).collect()
    }
}

macro_rules! half {
    ($($float:ident),*) => {$(
        impl Half for $float {
            const NAME: &str = stringify!($float);
            const FRACTION_BITS: i32 = $float::MANTISSA_DIGITS as i32 - 1;
            const MAX_EXPONENT: i32 = $float::MAX_EXP - 1;

            #[inline]
            fn with_bits(bits: u16) -> Self {
                Self::from_bits(bits)
            }
            #[inline]
            fn bits(self) -> u16 {
                self.to_bits()
            }
            #[inline]
            fn wide(self) -> f64 {
                self.to_f64_const()
            }
        }
    )*};
}

half!(f16, bf16);
