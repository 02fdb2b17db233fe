//! The exceptions of IEEE 754, other than inexact.

use core::ops::{BitOr, BitOrAssign};

/// A set of exceptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exceptions(u32);

impl Exceptions {
    pub const NONE: Self = Self(0);
    /// Invalid, because numbers gave a NaN.
    pub const DOMAIN: Self = Self(1);
    /// Invalid, because an argument is a signalling NaN.
    pub const SIGNALLING: Self = Self(2);
    /// Divide-by-zero.
    pub const POLE: Self = Self(4);
    pub const OVERFLOW: Self = Self(8);
    /// Underflow, to a result that is not zero.
    pub const TINY: Self = Self(16);
    /// Underflow to zero.
    pub const VANISHED: Self = Self(32);

    #[inline(always)]
    pub fn when(self, condition: bool) -> Self {
        Self(if condition { self.0 } else { 0 })
    }

    #[inline(always)]
    pub fn any_of(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    #[inline(always)]
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Sets the thread's flags, and so takes any trap that is enabled.
    #[inline(always)]
    pub fn raise(self) {
        if self != Self::NONE {
            self.raise_by_arithmetic();
        }
    }

    #[inline(never)]
    fn raise_by_arithmetic(self) {
        let raise = |which: Self, dividend: f32, divisor: f32| {
            if self.any_of(which) {
                let mut quotient = 0.0;
                // SAFETY: both are locals. Volatile accesses keep the division, and keep it here.
                unsafe {
                    let divisor = (&raw const divisor).read_volatile();
                    (&raw mut quotient).write_volatile(dividend / divisor);
                }
            }
        };
        // No operand is subnormal and no result is near a limit, so every mode raises the same.
        raise(Self::DOMAIN | Self::SIGNALLING, 0.0, 0.0);
        raise(Self::POLE, 1.0, 0.0);
        raise(Self::OVERFLOW, 1e30, 3e-30);
        raise(Self::TINY | Self::VANISHED, 1e-30, 3e30);
    }
}

impl BitOr for Exceptions {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Exceptions {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
