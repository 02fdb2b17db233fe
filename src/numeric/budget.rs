//! Error bounds, added up from their items at compile time.
//!
//! A budget says what it is relative to, and has a unit, such as one rounding of the largest
//! inexact term. Each item says how many units one step adds, and its comment names that step or
//! the value that is rounded there.

use crate::lanes::{Fma, Lanes};

/// A bound on an error, with FMA and without.
#[derive(Clone, Copy)]
pub struct Budget {
    fused: f64,
    unfused: f64,
}

impl Budget {
    /// The sum of `(fused, unfused)` items, each a multiple of `unit`.
    ///
    /// Items are first-order terms. The budget's *margin*, an extra 1/64, covers products of errors
    /// and the rounding of the bound itself.
    #[inline(always)]
    pub const fn new(unit: f64, items: &[(f64, f64)]) -> Self {
        let (mut fused, mut unfused, mut index) = (0.0, 0.0, 0);
        while index < items.len() {
            fused += items[index].0;
            unfused += items[index].1;
            index += 1;
        }
        let unit = unit * (1.0 + 1.0 / 64.0);
        Self { fused: fused * unit, unfused: unfused * unit }
    }

    /// The sum of items that are the same with FMA and without.
    #[inline(always)]
    pub const fn alike(unit: f64, items: &[f64]) -> Self {
        let (mut sum, mut index) = (0.0, 0);
        while index < items.len() {
            sum += items[index];
            index += 1;
        }
        Self::new(unit, &[(sum, sum)])
    }

    /// Adds an item that is the same for both, such as a polynomial's certified error.
    #[inline(always)]
    pub const fn plus(self, error: f64) -> Self {
        self.plus_budget(Self::new(error, &[(1.0, 1.0)]), 1.0)
    }

    /// Adds the error of an earlier step, which reaches the result multiplied by `gain`.
    #[inline(always)]
    pub const fn plus_budget(self, step: Self, gain: f64) -> Self {
        Self { fused: self.fused + step.fused * gain, unfused: self.unfused + step.unfused * gain }
    }

    #[inline(always)]
    pub const fn times(self, gain: f64) -> Self {
        Self { fused: self.fused * gain, unfused: self.unfused * gain }
    }

    /// The bound with FMA, rounded up to a multiple of `step`.
    #[inline(always)]
    pub const fn fused_in_steps(self, step: f64) -> f64 {
        ((self.fused / step) as u32 + 1) as f64 * step
    }

    /// The bound for these lanes, with or without FMA.
    #[inline(always)]
    pub const fn of<L: Lanes>(self) -> f64 {
        if L::FUSED { self.fused } else { self.unfused }
    }
}

/// A bound that was derived for FMA alone. Reading it takes the [`Fma`] that only a fused style
/// carries, so code that used it without FMA would not compile.
#[derive(Clone, Copy)]
pub struct NeedsFma<B>(B);

impl<B: Copy> NeedsFma<B> {
    #[inline(always)]
    pub const fn new(bound: B) -> Self {
        Self(bound)
    }

    #[inline(always)]
    pub const fn given(self, _: Fma) -> B {
        self.0
    }
}
