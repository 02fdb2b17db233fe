//! What `rootn` and `compoundn` share: e^z, where z is a logarithm times n or 1/n. An absolute
//! error in z is a relative one in the result.

use crate::numeric::*;
use crate::rounded::exponential::f32_widened as exp_widened;
use crate::rounded::exponential::f64::{self as exp, Factors};
use crate::rounded::logarithm::f32_widened as log_widened;
use crate::tables::logarithm::LOG2_FOR_POWERS;

/// Past this size of z, the result is infinite or zero.
const LIMIT: f64 = -exp::RANGE.0;

/// The error relative to the result, apart from that of the logarithm. The unit is 2^-79.
const ERROR: Budget = Budget::alike(
    pow2(-79),
    &[
        1.0, // an x under 2^-110 that counts as 0, times n
        0.1, // the product or the quotient: 38u² of z
    ],
)
.plus_budget(exp::ERROR, 1.0);

const GUARD: Guard = Guard { limit: exp::ORDINARY };

/// z in `f64`, whose low part is at most 3u of it.
#[derive(Clone, Copy)]
pub struct Exponent<L> {
    z: Sum<L>,
    /// The result's relative error, in units of [`ERROR`].
    units: Vector<L>,
}

impl<L: Doubles> Exponent<L> {
    /// For a `z` that is `ln` times `factor`.
    #[inline(always)]
    pub fn new(z: Sum<L>, ln: Estimate<L>, factor: Vector<L>) -> Self {
        Self { z, units: (ln.scale * factor).abs().mul_add(ln.error / ERROR.of::<L>(), 1.0) }
    }

    /// `SHIFTER + k` for the exponential's table: the last step of `prepare`.
    #[inline(always)]
    pub fn shifted(self) -> Vector<L> {
        GUARD.shifted_exponent(self.z.hi, exp::ROWS_PER_UNIT)
    }

    #[inline(always)]
    fn estimate(self, factors: Factors<L>) -> Estimate<L> {
        let power = factors.product();
        power.within_times(ERROR, self.units * power.hi)
    }

    /// e^z, where that is far from both ends of the format.
    #[inline(always)]
    pub fn ordinary_power(self, shifted: &Vector<L>) -> Attempt<L> {
        require!(GUARD.admits(self.z.hi));
        self.estimate(Factors::at(self.z.hi, shifted).plus_small(self.z.lo)).round()
    }

    /// e^z for any z.
    #[inline(always)]
    pub fn any_power(self) -> Attempt<L> {
        let in_range = self.z.hi.abs().lt(LIMIT);
        let z = Sum::new(self.z.hi.max(exp::RANGE.0).min(exp::RANGE.1), in_range.keep(self.z.lo));
        let (factors, k) = Factors::of_sum(z).unscaled();
        let power = Self { z, units: in_range.select(self.units, 1.0) }.estimate(factors);
        let power = power.round_scaled(k).saturate();
        Attempt::new(power.value(), power.done | !in_range)
    }
}

/// What the logarithm and 1/n add to an f32 result's error, for a base-2 exponent of up to 155: the
/// polynomial's error and 10 roundings.
const SINGLE_ERROR: f64 = 108.0 * (LOG2_FOR_POWERS.error + 10.0 * pow2(-53));

/// The base-2 logarithm that the f32 powers take.
#[inline(always)]
pub fn wide_log2<W: Doubles>(reduced: log_widened::Reduced<W>) -> Vector<W> {
    reduced.log(&LOG2_FOR_POWERS, 1.0)
}

/// 2^z, where that is a normal `f32`.
#[inline(always)]
pub fn ordinary_single<L: Singles>(z: Vector<L::Wide>) -> Attempt<L> {
    let in_range = Vector::<L>::narrow(z).abs().lt(125.0);
    exp_widened::exp2(z, 1.0, SINGLE_ERROR).round_normal().within(in_range)
}

/// 2^z for any z.
#[inline(always)]
pub fn any_single<L: Singles>(z: Vector<L::Wide>) -> Attempt<L> {
    exp_widened::exp2(z.max(-155.0).min(155.0), 1.0, SINGLE_ERROR).round()
}
