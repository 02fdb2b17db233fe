//! x^y = e^z, where z = y·ln|x|. An absolute error in z is a relative one in the result.

use super::special::{Parity, settle};
use crate::accurate;
use crate::math::exponential::double::{self as exp, Factors};
use crate::math::exponential::single as exp_single;
use crate::math::logarithm::{double as log, single as log_single, tabled as log_tabled};
use crate::math::support::*;
use crate::tables::logarithm::{LOG2_FOR_POWERS, LOG2_STEP_FOR_POWERS};

/// Past this size of z, the result is infinite or zero.
const LIMIT: f64 = -exp::RANGE.0;

/// Relative to the result. The logarithm adds `|y·r³|` times its `CUBIC_ERROR` to this.
const ERROR: Budget = exp::ERROR.plus_budget(log::TABLE_ERROR, LIMIT);

const GUARD: Guard = Guard { limit: exp::ORDINARY };

/// z, and its error.
#[derive(Clone, Copy)]
pub struct Exponent<L> {
    z: Sum<L>,
    /// `y·r³`
    cubic: Vector<L>,
}

impl<L: Doubles> Exponent<L> {
    #[inline(always)]
    fn new(base: log::Reduced<L>, y: Vector<L>) -> Self {
        Self { z: base.precise().times_float(y), cubic: y * (base.r * base.r * base.r) }
    }

    /// e^z, from its factors.
    #[inline(always)]
    fn estimate(self, factors: Factors<L>) -> Estimate<L> {
        let power = factors.product();
        let relative = power.within_plus((log::CUBIC_ERROR, self.cubic.abs()), ERROR);
        Estimate { scale: relative.scale * power.hi, ..relative }
    }
}

kernel! {
    pub struct Double<L: Doubles>, interleave 3;

    lead(x, y) -> (Exponent<L>, Vector<L>, Mask<L>) {
        let base = log::Key::of(x).reduce();
        let exponent = Exponent::new(base, y);
        (exponent, GUARD.shifted(exponent.z.hi, exp::ROWS_PER_UNIT, f64::SHIFTER), base.valid())
    }

    main_path(_, _; (exponent, shifted, valid)) {
        let Sum { hi, lo } = exponent.z;
        exponent.estimate(Factors::at(hi, shifted).plus_small(lo)).round().within(*valid & GUARD.admits(hi))
    }

    edge_path(x, y) {
        let base = log::Reduced::of_any(x.abs());
        // |ln x| is 0 or above 2^-54, so a larger exponent changes nothing.
        let bounded = y.flush_tiny().max(-pow2(70)).min(pow2(70));
        let Exponent { z, cubic } = Exponent::new(base, bounded);
        let in_range = z.hi.abs().lt(LIMIT);
        let z = Sum::new(z.hi.max(exp::RANGE.0).min(exp::RANGE.1), in_range.keep(z.lo));
        let (factors, k) = Factors::of_sum(z).unscaled();
        let power = Exponent { z, cubic: in_range.keep(cubic) }.estimate(factors).round_scaled(k).saturate();
        settle(x, y, Parity::of(y), Attempt::new(power.value(), power.done | !in_range))
    }

    accurate_path(x, y) {
        accurate::pow(x, y)
    }
}

/// What the logarithm adds to the result's error, for a base-2 exponent of up to 155: its
/// polynomial's error and 8 roundings.
const SINGLE_ERROR: f64 = 108.0 * (LOG2_FOR_POWERS.error + 8.0 * pow2(-53));

/// The same with a table, for an exponent of up to 125.
const TABLED_ERROR: f64 =
    87.0 * (LOG2_STEP_FOR_POWERS.error + 8.0 * pow2(-53) + log_tabled::TABLE_ERROR);

/// log2 x, for a positive normal x.
#[inline(always)]
pub fn single_lead<L: Singles>(x: Vector<L>) -> Vector<L::Wide> {
    if L::IS_FUSED_SCALAR {
        return log_tabled::Reduced::of(x.widen()).log(&LOG2_STEP_FOR_POWERS, 1.0);
    }
    log_single::Reduced::of(x).log(&LOG2_FOR_POWERS, 1.0)
}

#[inline(always)]
pub fn single_main<L: Singles>(
    x: Vector<L>,
    log: Vector<L::Wide>,
    y: Vector<L::Wide>,
) -> Attempt<L> {
    let error = if L::IS_FUSED_SCALAR { TABLED_ERROR } else { SINGLE_ERROR };
    let in_range = Vector::<L>::narrow(log * y).abs().lt(125.0);
    exp_single::exp2_soon(log, y, error)
        .round_normal()
        .within(x.is_between(f32::MIN_NORMAL, f64::INFINITY) & in_range)
}

/// |x|^y, wherever |x| is positive and finite and y is finite.
#[inline(always)]
pub fn single_magnitude<L: Singles>(x: Vector<L>, y: Vector<L::Wide>) -> Attempt<L> {
    let z = log_single::Reduced::of_any(x.abs()).log(&LOG2_FOR_POWERS, 1.0) * y;
    exp_single::exp2(z.max(-155.0).min(155.0), 1.0, SINGLE_ERROR).round()
}

kernel! {
    pub struct Single<L: Singles>, interleave 2;

    lead(x, _) -> Vector<L::Wide> {
        single_lead(x)
    }

    main_path(x, y; log) {
        single_main(x, *log, y.widen())
    }

    edge_path(x, y) {
        let bounded = y.max(-pow2(70)).min(pow2(70));
        settle(x, y, Parity::of(y), single_magnitude(x, bounded.widen()))
    }

    accurate_path(x, y) {
        accurate::pow(x, y)
    }
}
