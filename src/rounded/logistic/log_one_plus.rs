//! ln(1 + t) with a relative error bound however small t is, and with it ln(1 + e^d) for d ≤ 0.
//!
//! For a positive t, the logarithm's relative error is less than that of t.

use crate::numeric::*;
use crate::rounded::exponential::f32_widened;
use crate::rounded::exponential::f64::{self as exp, Factors};
use crate::rounded::logarithm::f64 as log;
use crate::tables::logistic::LOG_UP_TO_TWO;
use core::f64::consts::LOG2_E;

/// Under this size, t itself is the logarithm's reduced argument.
const NEAR_ONE: f64 = pow2(-20);

/// The relative error of [`LogOnePlus::value`]. The low part takes five roundings, its square is
/// left out, and the rounding test follows: under 16u² of the larger of 1 and the result.
pub const LOG_ERROR: Budget =
    log::TABLE_ERROR.plus_budget(log::CUBIC_ERROR, pow2(-15)).plus(16.0 * pow2(-106) / NEAR_ONE);

/// The relative error of the logarithm of 1 + e^d. The last item is for [`LogOnePlus::of_any_exp`].
pub const ERROR: Budget = LOG_ERROR.plus_budget(exp::ERROR, 1.0).plus(LEAST_POWER);

/// Down to this exponent, the cube of e^d is a normal number.
pub const LEAST_EXPONENT: f64 = -200.0;

/// Below this t, ln(1 + t) is t to within this relative error, so scaling t scales the logarithm.
const LEAST_POWER: f64 = pow2(-80);

/// The first steps of ln(1 + t).
#[derive(Clone, Copy)]
pub struct LogOnePlus<L> {
    t: Sum<L>,
    key: log::Key<L>,
}

impl<L: Doubles> LogOnePlus<L> {
    /// For t from −0.6 to 1, and zero or at least 2^-300 in size.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(t: Sum<L>) -> Self {
        let t = t.normalized();
        Self { t, key: log::Key::of(t.hi + 1.0) }
    }

    /// For t = e^d, where d is from [`LEAST_EXPONENT`] to 0.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of_exp(factors: Factors<L>) -> Self {
        Self::of(factors.product())
    }

    /// For any d of the exponential's range. The logarithm is then to be multiplied by 2^k, and k
    /// is returned shifted into the exponent field.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of_any_exp(factors: Factors<L>) -> (Self, Vector<L>) {
        let (factors, k_bits) = factors.unscaled();
        // A smaller power of two is raised to `LEAST_POWER`. An exponent field that has gone below
        // 0 reads as a negative number, so `max` raises that too.
        let kept = k_bits.int_add(1.0).max(LEAST_POWER).int_sub(1.0);
        (Self::of_exp(factors.with_power(factors.power.int_add(kept))), k_bits.int_sub(kept))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn value(&self) -> Sum<L> {
        let (sum, near_one) = (Sum::ordered(1.0, self.t.hi), self.t.hi.abs().lt(NEAR_ONE));
        let mut reduced = self.key.reduce();
        reduced.r = near_one.select(self.t.hi, reduced.r);
        reduced.precise().plus_small(((!near_one).keep(sum.lo) + self.t.lo) / sum.hi)
    }
}

/// ln(1 + e^−size) for an `f32` result, as 2·atanh(t/(2 + t)). The bound holds up to a size of 110.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn wide<L: Singles>(size: Vector<L::Wide>) -> WideEstimate<L> {
    let t = f32_widened::exp2::<L>(size, -LOG2_E, LOG_UP_TO_TWO.error);
    let s = t.value / (t.value + 2.0);
    WideEstimate { value: s * LOG_UP_TO_TWO.at_by_style(s * s), ..t }
}
