//! Subnormal arguments, made normal without arithmetic on a subnormal, which some CPUs do slowly.

use crate::format::Format;
use crate::lanes::{Lanes, Mask, Singles, Style, Vector, control};

/// A magnitude that is not subnormal.
#[derive(Clone, Copy)]
pub struct Normalized<L: Lanes> {
    /// The magnitude itself, or where it was subnormal or zero, its bits read as an integer.
    pub value: Vector<L>,
    pub was_subnormal: Mask<L>,
}

impl<L: Lanes> Normalized<L> {
    /// A subnormal's bits, as an integer, are the number times `2^SHIFT`: 1074 or 149.
    pub const SHIFT: i32 = L::Float::BIAS - 1 + L::Float::FRACTION_BITS as i32;

    #[inline(always)]
    pub fn of(magnitude: Vector<L>) -> Self {
        let was_subnormal = magnitude.lt(L::Float::MIN_NORMAL);
        let integral = was_subnormal.keep(L::Float::INTEGRAL);
        Self { value: (magnitude | integral) - integral, was_subnormal }
    }

    /// The power of two that takes `value` back to the magnitude.
    #[inline(always)]
    pub fn exponent(self) -> Vector<L> {
        self.was_subnormal.keep(-Self::SHIFT as f64)
    }
}

impl<L: Lanes> Vector<L> {
    /// Whether the lane is positive, finite and not subnormal.
    #[inline(always)]
    pub fn is_positive_normal(self) -> Mask<L> {
        self.ge(L::Float::MIN_NORMAL) & self.lt(f64::INFINITY)
    }

    /// Whether the lane is positive and finite.
    #[inline(always)]
    pub fn is_positive_finite(self) -> Mask<L> {
        self.gt(0.0) & self.lt(f64::INFINITY)
    }

    #[inline(always)]
    pub fn is_not_finite(self) -> Mask<L> {
        match L::STYLE {
            Style::Avx512(_) => self.is_in::<{ control::INFINITE | control::NAN }>(),
            _ => !self.abs().lt(f64::INFINITY),
        }
    }

    #[inline(always)]
    pub fn is_zero_or_not_finite(self) -> Mask<L> {
        match L::STYLE {
            Style::Avx512(_) => {
                self.is_in::<{ control::ZERO | control::INFINITE | control::NAN }>()
            }
            _ => !self.abs().is_positive_finite(),
        }
    }
}

impl<L: Singles> Vector<L> {
    /// Whether `low ≤ self < high`, for positive bounds: one comparison, of shifted bits.
    #[inline(always)]
    pub fn is_between(self, low: f64, high: f64) -> Mask<L> {
        let (low, high) = ((low as f32).pattern(), (high as f32).pattern());
        self.int_add(Self::bits((1 << 31) - low)).int_lt(Self::bits((1 << 31) + high - low))
    }
}
