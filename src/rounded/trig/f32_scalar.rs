//! Trigonometry for an `f32` scalar with FMA, computed in `f64`. For one lane, a table look-up
//! costs less than the terms that it saves. The angle is k/512 + r half turns, and the formulas are
//! those of `f64.rs`.

use super::f32_widened::{HalfTurns, REDUCTION_ERROR};
use crate::numeric::*;
use crate::tables::trig::{COSPI_STEP, SINES, SINPI_STEP, TANPI_STEP};

const SHIFTER: f64 = f64::SHIFTER / 512.0;

#[derive(Clone, Copy)]
pub struct Point<W> {
    sin: Vector<W>,
    cos: Vector<W>,
    r: Vector<W>,
}

impl<W: Doubles> Point<W> {
    #[inline(always)]
    fn new(shifted: Vector<W>, r: Vector<W>) -> Self {
        let [(sin, _), (cos, _)] = SINES.rows_apart::<256, W>(&shifted);
        Self { sin, cos, r }
    }

    #[inline(always)]
    pub fn of_radians(angle: HalfTurns<W>) -> Self {
        let (shifted, _, r) = angle.nearest(SHIFTER);
        Self::new(shifted, r)
    }

    #[inline(always)]
    pub fn of_half_turns(x: Vector<W>) -> Self {
        let shifted = x + SHIFTER;
        Self::new(shifted, x - (shifted - SHIFTER))
    }

    /// `a·cos πr + b·sin πr`. The two terms are at most twice and once the result, which multiplies
    /// the polynomials' errors.
    #[inline(always)]
    fn rotated<L: Singles<Wide = W>>(self, a: Vector<W>, b: Vector<W>) -> WideEstimate<L> {
        let (br, [linear, cubic], [square]) =
            (b * self.r, SINPI_STEP.coefficients, COSPI_STEP.coefficients);
        WideEstimate::new(
            (self.r * self.r).mul_add(br.mul_add(cubic, a * square), br.mul_add(linear, a)),
            2.0 * COSPI_STEP.error + SINPI_STEP.error + REDUCTION_ERROR,
        )
    }

    #[inline(always)]
    pub fn sin<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        self.rotated(self.sin, self.cos)
    }

    #[inline(always)]
    pub fn cos<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        self.rotated(self.cos, -self.sin)
    }

    /// A relative error in tan πr reaches the result multiplied by 1.01 at most.
    #[inline(always)]
    pub fn tan<L: Singles<Wide = W>>(self) -> WideEstimate<L> {
        let ratio = TANPI_STEP.at(self.r * self.r);
        let numerator = (self.cos * self.r).mul_add(ratio, self.sin);
        let denominator = (-self.sin * self.r).mul_add(ratio, self.cos);
        WideEstimate::new(numerator / denominator, 1.01 * (TANPI_STEP.error + REDUCTION_ERROR))
    }
}
