//! Γ(x) = e^±F(|x|)/d, where F(y) = ln Γ(1 + y) and d is the divisor of
//! [`reflection`](super::reflection). An absolute error in F is a relative one in the result.

use super::log_factorial::{ABSOLUTE_ERROR, Place, ROUGH_ABSOLUTE_ERROR};
use super::reflection::{Divisor, ROUGH_SINE_ERROR, rough_sine};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f64::{self as exp, Factors};
use crate::rounded::exponential::{f32_scalar as exp_scalar, f32_widened as exp_widened};
use crate::tables::gamma::{SHIFT, WEIGHT};
use core::f64::consts::LOG2_E;

/// Up to here, F is in the ordinary range of `exp`.
const ORDINARY: f64 = 140.0;
/// Beyond this size the result is infinite or zero: F is over 784, and |d| at least 2^-45.
const LIMIT: f64 = 185.0;

/// The error relative to the result, without the errors of F and d. The quotient rounds the
/// exponential's low part, which is under 1.03·2^-20, six more times.
const ERROR: Budget = exp::ERROR.plus(6.2 * pow2(-73));

/// The bound on the relative error, in units of [`ABSOLUTE_ERROR`].
#[inline(always)]
fn weight<L: Doubles>(y: Vector<L>) -> Vector<L> {
    y + (WEIGHT + ERROR.of::<L>() / ABSOLUTE_ERROR.of::<L>())
}

/// 1/x, for a [`tiny`] size. Γ(x) is within 2^-110 of that, and no quotient by a float is within
/// 2^-107 of a midpoint.
#[inline(always)]
fn reciprocal<L: Doubles>(size: Vector<L>) -> Vector<L> {
    let size = Normalized::of(size.min(tiny::<L>()));
    let factor = size.was_subnormal.select(pow2(Normalized::<L>::SHIFT / 2), 1.0);
    factor / size.value * factor
}

pub struct Tgamma<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Tgamma<f64> {
    type Prepared = (Vector<L>, Sum<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let y = x.max(tiny::<L>()).min(ORDINARY);
        let f = Place::of(y).precisely().normalized();
        (y, f, exp::shifted(f.hi))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (y, f, shifted): &Self::Prepared) -> Attempt<L> {
        let gamma = Factors::at(f.hi, shifted).plus_small(f.lo).product().over(Sum::exactly(*y));
        gamma.within_times(ABSOLUTE_ERROR, weight(*y) * gamma.hi).round().within(x.eq(*y))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (size, negative) = (x.abs(), x.lt(0.0));
        let y = size.max(tiny::<L>()).min(LIMIT);
        let divisor = Divisor::of(x, y);

        // 320·ln 2 is taken from a large F, to keep it in the exponential's range. The high parts
        // subtract exactly.
        let f = Place::of(y).precisely();
        let large = f.hi.gt(400.0);
        let f = Sum::new(f.hi - large.keep(SHIFT[0]), f.lo - large.keep(SHIFT[1])).normalized();
        let (factors, k) = Factors::of_sum(f.flip_sign(x.sign())).unscaled();

        // Scaling d by 2^55 brings any quotient into the range of `round_scaled`.
        let scaled = Sum::new(divisor.size.hi * pow2(55), divisor.size.lo * pow2(55));
        let k = k.int_add(Vector::bits(55 << 52));
        let k = k.int_sub((large & negative).keep(Vector::bits(320 << 52)));
        let gamma = factors.product().over(scaled);
        let weight = divisor.error.mul_add(1.0 / ABSOLUTE_ERROR.of::<L>(), weight(y));
        let mut result = gamma.within_times(ABSOLUTE_ERROR, weight * gamma.hi).round_scaled(k);

        let overflowing = large & !negative;
        let restored = overflowing.keep(result.value()) * pow2(320);
        result.values = [overflowing.select(restored, result.value())];
        let is_tiny = size.lt(tiny::<L>());
        if is_tiny.any() {
            result = result.except(is_tiny, reciprocal(size));
        }
        let result = result.except(x.ge(LIMIT), f64::INFINITY).flip_sign(divisor.sign);
        result.except(divisor.pole | x.is_nan(), f64::NAN)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::tgamma(x)]
    }
}

/// From 35.05 on the result is infinite.
const SINGLE_ORDINARY: f64 = 35.0;
/// Beyond this size the result is infinite or zero: F is over 121, and |d| at least 2^-18.
const SINGLE_LIMIT: f64 = 43.0;

/// The absolute error of F. F is under 122, and is rounded five times at that size: c0, two sums,
/// and two more that cover the exponential's reduction beyond its usual range.
const SINGLE_ERROR: f64 = ROUGH_ABSOLUTE_ERROR * (SINGLE_LIMIT + WEIGHT) + 5.0 * 122.0 * pow2(-53);

/// Γ(x) = 1/x − `EULER` + 0.99·x + …
const EULER: f64 = 0.577_215_664_901_532_9;

/// e^f/d. `error` bounds the relative error of d.
#[inline(always)]
fn quotient<L: Singles>(f: Vector<L::Wide>, d: Vector<L::Wide>, error: f64) -> WideEstimate<L> {
    let power: WideEstimate<L> = match L::STYLE {
        Style::FusedScalar(_) => exp_scalar::exp2(f, LOG2_E, SINGLE_ERROR + error),
        _ => exp_widened::exp2(f, LOG2_E, SINGLE_ERROR + error),
    };
    WideEstimate { value: power.value * (1.0 / d), ..power }
}

impl<L: Singles> Kernel<L> for Tgamma<f32> {
    const INTERLEAVE: usize = 1;

    type Prepared = (Vector<L>, Place<L::Wide>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let y = x.max(f32::MIN_NORMAL).min(SINGLE_ORDINARY);
        (y, Place::of(y.widen()))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (y, place): &Self::Prepared) -> Attempt<L> {
        quotient(place.roughly(), place.y, 0.0).round_normal().within(x.eq(*y))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let bounded = x.max(-SINGLE_LIMIT).min(SINGLE_LIMIT).widen();
        let mut d = bounded;
        if x.lt(0.0).any() {
            let sine = rough_sine(x);
            d = bounded.lt(0.0).select(sine.eq(0.0).select(f64::NAN, sine), d);
        }
        let f = Place::of(bounded.abs()).roughly() ^ bounded.sign();
        let mut result = quotient(f, d, ROUGH_SINE_ERROR).round();

        // Beside a power of two, 1/x can be within 2^-48 of a midpoint. This bound is for three
        // roundings, the test included, and the next term of the series, which is under 2^-60.
        let is_tiny = x.abs().lt(tiny::<L>());
        if is_tiny.any() {
            let series = WideEstimate { value: 1.0 / bounded - EULER, error: pow2(-51) };
            result = series.round().within(is_tiny).or(result);
        }
        result.except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::tgamma(x.into())]
    }
}
