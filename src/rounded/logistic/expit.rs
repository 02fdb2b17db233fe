//! 1/(1 + e^−x). Nothing cancels, so the result is as accurate as the exponential.

use super::{NORMAL_SINGLE, SATURATED, ZERO_SINGLE};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::exponential::f64::{self as exp, Factors};
use crate::rounded::exponential::{f32_avx512, f32_widened, f64_avx512};
use crate::tables::f64_avx512::EXP;
use core::f64::consts::LOG2_E;

/// Up to here, the low parts of the quotient are normal numbers.
pub const GUARD: Guard = Guard { limit: 500.0 };

/// The error relative to the result. The exponential is not rounded here, so its budget's item for
/// the rounding test covers the sum of the low parts. The quotient and the test add 37u², and
/// replacing tiny arguments less than u².
const ERROR: Budget = exp::ERROR.plus(40.0 * pow2(-106));

/// numerator/(addend + power), where the last two are positive.
#[inline(always)]
pub fn over_sum<L: Doubles>(numerator: Vector<L>, addend: Vector<L>, power: Sum<L>) -> Estimate<L> {
    let sum = Sum::ordered(power.hi.max(addend), power.hi.min(addend)).plus_small(power.lo);
    Sum::exactly(numerator).over(sum.normalized()).within(ERROR)
}

/// Rounds 1/(1 + power) for a sieve. `error` is relative to the power, whose low part is at most
/// `low` times its high part.
#[inline(always)]
fn sift_inverse<L: Lanes>(power: Sum<L>, error: Budget, low: f64, fma: Fma) -> Attempt<L> {
    let sum = Sum::ordered(power.hi.max(1.0), power.hi.min(1.0)).plus_small(power.lo);
    let guess = 1.0 / (sum.hi + sum.lo);
    let shortfall = (-guess).mul_add(sum.lo, (-guess).mul_add(sum.hi, 1.0));
    // The sum's low part and the first step of the shortfall are each rounded once, and are under
    // `low + 3u` of the sum. The shortfall is under 3u. Its square, its own rounding and that of
    // the test's ends add less than 15u².
    let u = L::Float::ROUNDOFF;
    let bound = error.plus(2.0 * u * (low + 3.0 * u)).plus(15.0 * u * u).of::<L>();
    round_between(guess, guess, [shortfall - bound, shortfall + bound], fma)
}

/// 1/2 + t/4 − t³/48·(1 − t²/10). The last term errs by five roundings.
#[inline(always)]
fn near_zero<L: Lanes>(x: Vector<L>) -> Attempt<L> {
    let Some(Small { t, served }) = Small::of(x) else { return Attempt::undone() };
    let t2 = t * t;
    let rest = (t2 * t) * t2.mul_add(1.0 / 480.0, -1.0 / 48.0);
    round_series(Sum::ordered(0.5, t * 0.25), None, rest).within(served)
}

/// The series of [`near_zero`] for larger t, where t³/48 may reach a midpoint and so is kept in
/// double-double. Its error is under u/16 of the next term, t⁵/480·(1 − 17t²/168). That term errs
/// by seven roundings, and the terms after it are under u/3 of it.
#[inline(always)]
fn with_exact_cube<L: Doubles>(x: Vector<L>) -> Attempt<L> {
    let served = x.abs().ge(series_limit::<f64>()) & x.abs().lt(pow2(-12));
    if !served.any() {
        return Attempt::undone();
    }
    let t = served.keep(x);
    let square = Sum::product(t, t);
    let cube = square.times_float(t);
    let (head, cubic) = (Sum::ordered(0.5, t * 0.25), cube.over(Sum::new(-48.0, 0.0)));
    let low = Sum::of(head.lo, cubic.hi);
    let rest = (cube.hi * square.hi) * square.hi.mul_add(-17.0 / 80640.0, 1.0 / 480.0);
    round_series(Sum::ordered(head.hi, low.hi), Some(low.lo + cubic.lo), rest).within(served)
}

pub struct Expit<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Expit<f64> {
    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let exponent = (-x).perturbed();
        (exponent, GUARD.shifted_exponent(exponent, exp::ROWS_PER_UNIT))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (exponent, shifted): &Self::Prepared) -> Attempt<L> {
        require!(GUARD.admits(x));
        let one = Vector::splat(1.0);
        over_sum(one, one, Factors::at(*exponent, shifted).product()).round()
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let reduced = f64_avx512::Reduced::of(-x.perturbed(), &EXP, GUARD.limit);
        let Sum { hi, lo } = reduced.unscaled(&EXP);
        // Each item of the exponential's error grows with T, and it is stated for T = 1.92. The
        // exponential is at least 0.978·T.
        let error = const { f64_avx512::error(&EXP, 1.0) }.given(fma).times(1.0 / (1.92 * 0.978));
        let power = Sum::new(hi.scale(reduced.k), lo.scale(reduced.k));
        // Beyond the guard's limit k and `hi` are infinite and `lo` is NaN, which `vscalef` then
        // turns into a number.
        sift_inverse(power, error, 2.5e-4, fma).within(!lo.is_nan())
    }

    /// With e^−x = 2^k·E, the result is 2^−k/(2^−k + E).
    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let bounded = x.flush_tiny().max(exp::RANGE.0).min(SATURATED);
        let (factors, k_bits) = Factors::of(-bounded).unscaled();
        let one = Vector::splat(1.0).int_sub(k_bits).max(pow2(-200));
        let result = over_sum(Vector::splat(1.0), one, factors.product());
        result.round_scaled(Vector::bits(0).int_sub(k_bits)).except(x.is_nan(), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_zero(x).or(with_exact_cube(x))
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::expit(x)]
    }
}

#[inline(always)]
pub fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let power = f32_widened::exp2::<L>(x.min(SATURATED).widen(), -LOG2_E, 0.0);
    WideEstimate { value: 1.0 / (power.value + 1.0), ..power }
}

impl<L: Singles> Kernel<L> for Expit<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.gt(NORMAL_SINGLE));
        wide(x).round_normal()
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        // From 17.4 on the result rounds to 1. Below −70 its error bound would underflow.
        let served = x.gt(-70.0);
        let exponent = -served.keep(x.min(20.0).perturbed());
        let power = f32_avx512::Reduced::scaled(exponent, &f32_avx512::NORMAL_TAIL, fma).exp(0.0);
        let (error, low) = (f32_avx512::RELATIVE_ERROR.given(fma), f32_avx512::LARGEST_LOW);
        sift_inverse(power, error, low, fma).within(served)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        wide(x.max(ZERO_SINGLE)).round().except(x.is_nan(), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_zero(x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::expit(x.into())]
    }
}
