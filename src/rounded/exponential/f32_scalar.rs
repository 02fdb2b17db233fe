//! 2^z = 2^(k/256) · 2^r for an `f32` scalar with FMA, computed in `f64` with the table of
//! `f64.rs`. For one lane, a look-up costs less than the terms that it saves.

use super::f32_widened::REDUCTION_ERROR;
use super::f64::power;
use crate::numeric::*;
use crate::tables::exponential::{EXP2_STEP, EXP2M1_STEP};

/// The relative error of [`Reduced::exp2`].
pub const ERROR: f64 = EXP2_STEP.error + REDUCTION_ERROR;

/// The relative error of [`Reduced::exp2_minus_one`]. The result is at least 2^-9.6 unless k = 0,
/// so the table's rounding counts 2^9.6 times.
pub const MINUS_ONE_ERROR: f64 = 1.01 * EXP2M1_STEP.error + REDUCTION_ERROR + pow2(-43);

/// 2^(x·factor). `error` bounds what the error of the exponent adds, relative to the result.
#[inline(always)]
pub fn exp2<L: Singles>(
    x: Vector<L::Wide>,
    factor: impl Splat<L::Wide>,
    error: f64,
) -> WideEstimate<L> {
    WideEstimate::new(Reduced::new(x, factor).exp2(), ERROR + error)
}

#[derive(Clone, Copy)]
pub struct Reduced<W> {
    /// Has k in its low bits.
    pub shifted: Vector<W>,
    pub r: Vector<W>,
}

impl<W: Doubles> Reduced<W> {
    /// Reduces `z = x·factor`, for |z| ≤ 1000.
    #[inline(always)]
    pub fn new(x: Vector<W>, factor: impl Splat<W>) -> Self {
        const SHIFTER: f64 = f64::SHIFTER / 256.0;
        let shifted = x.mul_add(factor, SHIFTER);
        Self { shifted, r: x.mul_add(factor, SHIFTER - shifted) }
    }

    #[inline(always)]
    pub fn exp2(self) -> Vector<W> {
        power(&self.shifted).0 * EXP2_STEP.estrin(self.r, self.r * self.r)
    }

    #[inline(always)]
    pub fn exp2_minus_one(self) -> Vector<W> {
        let power = power(&self.shifted).0;
        (power * self.r).mul_add(EXP2M1_STEP.estrin(self.r, self.r * self.r), power - 1.0)
    }
}
