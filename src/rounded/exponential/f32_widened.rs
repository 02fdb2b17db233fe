//! 2^z = 2^k · 2^r in f64 lanes, where z = k + r and |r| ≤ 1/2. There is no table: on a register
//! of f64, a look-up costs more than the terms that it saves.

use crate::numeric::*;
use crate::tables::exponential::{EXP2_WIDE, EXP2M1_WIDE};

/// The result's relative error from computing z = x·factor, for |z| ≤ 160. The rounded factor
/// causes ln2·160·u, and without FMA the product causes as much again.
pub const REDUCTION_ERROR: f64 = 222.0 * pow2(-53);

/// The relative error of [`Reduced::exp2`].
pub const ERROR: f64 = EXP2_WIDE.error + REDUCTION_ERROR;

/// The relative error of [`Reduced::exp2_minus_one`]. `2^k·(2^r − 1)` is at most √2 times the
/// result.
pub const MINUS_ONE_ERROR: f64 = 1.42 * EXP2M1_WIDE.error + REDUCTION_ERROR;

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
pub struct Reduced<L> {
    /// k, shifted into the exponent field.
    pub k_bits: Vector<L>,
    pub r: Vector<L>,
}

impl<L: Doubles> Reduced<L> {
    /// Reduces `z = x·factor`, for |z| ≤ 1000.
    #[inline(always)]
    pub fn new(x: Vector<L>, factor: impl Splat<L>) -> Self {
        let shifted = x.mul_add(factor, f64::SHIFTER);
        Self { k_bits: shifted << 52, r: x.mul_add(factor, f64::SHIFTER - shifted) }
    }

    #[inline(always)]
    pub fn exp2(self) -> Vector<L> {
        EXP2_WIDE.at_by_style(self.r).int_add(self.k_bits)
    }

    #[inline(always)]
    pub fn exp2_minus_one(self) -> Vector<L> {
        let power = self.k_bits.int_add(1.0);
        (power * self.r).mul_add(EXP2M1_WIDE.at_by_style(self.r), power - 1.0)
    }
}
