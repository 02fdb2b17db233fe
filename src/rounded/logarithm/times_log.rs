//! x·ln y and x·ln(1 + y), which are +0 wherever x is zero and y is not NaN.
//!
//! The product with x takes the place of a change of base, for which the logarithms' budgets have an
//! item.

use super::{f32_widened, f64 as log_f64, f64_avx512, log1p, of_special, short_product};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::extremes::{Binade, round_times_pow2, times};
use crate::tables::logarithm::LN_WIDE;
use core::f64::consts::LN_2;

pub struct TimesLog<T, const PLUS_ONE: bool>(PhantomData<T>);

pub type Xlogy<T> = TimesLog<T, false>;
pub type Xlog1py<T> = TimesLog<T, true>;

#[inline(always)]
fn vanishes<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Mask<L> {
    x.eq(0.0) & y.eq(y)
}

/// A main path's product. A factor that could make it underflow or overflow is replaced by NaN,
/// which fails the rounding test.
#[inline(always)]
fn round_product<L: Doubles>(x: Vector<L>, log: Estimate<L>) -> Attempt<L> {
    let factor = (x.abs().ge(pow2(-500)) & x.abs().lt(pow2(500))).select(x, f64::NAN);
    Estimate { value: log.value.times_float(factor), scale: log.scale * factor, ..log }.round()
}

/// An edge path's product, for a logarithm that is to be multiplied by 2^k, and a finite x that is
/// not zero.
#[inline(always)]
fn round_any_product<L: Doubles>(x: Vector<L>, log: Estimate<L>, k: Vector<L>) -> Attempt<L> {
    let (factor, sign) = (Binade::of(x.abs()), log.value.hi.sign());
    let size = Estimate { value: log.value.flip_sign(sign), scale: log.scale.abs(), ..log };
    round_times_pow2(times(size, factor.significand), factor.exponent + k)
        .flip_sign(sign ^ x.sign())
}

/// The product where x or the logarithm is zero, infinite or NaN. The logarithm's argument is
/// `operand`, and `excess` is that less 1.
#[inline(always)]
fn special_product<L: Doubles>(x: Vector<L>, operand: Vector<L>, excess: Vector<L>) -> Vector<L> {
    // Of any other factor, only the sign counts.
    let unit = excess.sign() | (!excess.eq(0.0)).keep(1.0);
    let log = operand.is_positive_finite().select(unit, of_special(operand));
    (!vanishes(x, operand)).keep((x.abs().at_least(1.0) | x.sign()) * log)
}

impl<L: Doubles> Kernel<L, 2> for Xlogy<f64> {
    type Prepared = log_f64::Key<L>;

    #[inline(always)]
    fn prepare([_, y]: [Vector<L>; 2]) -> Self::Prepared {
        log_f64::Key::of(y)
    }

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], key: &Self::Prepared) -> Attempt<L> {
        let reduced = key.reduce();
        round_product(x, reduced.rough()).within(reduced.valid()).except(vanishes(x, y), 0.0)
    }

    #[inline(always)]
    fn sieve([x, y]: [Vector<L>; 2], fma: Fma) -> Attempt<L> {
        round_product(x, f64_avx512::Reduced::of(y).rough(true, fma)).except(vanishes(x, y), 0.0)
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let ordinary = x.abs().is_positive_finite() & y.is_positive_finite() & !y.eq(1.0);
        let special = special_product(x, y, y - 1.0);
        if !ordinary.any() {
            return Attempt::finished(special);
        }
        let log = log_f64::Reduced::of_any(ordinary.select(y, 2.0)).estimate();
        round_any_product(ordinary.select(x, 1.0), log, Vector::splat(0.0))
            .or_else(ordinary, special)
    }

    #[inline(always)]
    fn second_stage([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        short_product::xlog1py(x, y - 1.0)
    }

    fn accurate_path([x, y]: [f64; 2]) -> [f64; 1] {
        [accurate::xlogy(x, y)]
    }
}

impl<L: Doubles> Kernel<L, 2> for Xlog1py<f64> {
    type Prepared = log_f64::SumKey<L>;

    #[inline(always)]
    fn prepare([_, y]: [Vector<L>; 2]) -> Self::Prepared {
        // The bound's absolute term covers the perturbation, so a tiny logarithm fails the rounding
        // test.
        log_f64::SumKey::of(Sum::ordered(1.0, y.perturbed()))
    }

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], key: &Self::Prepared) -> Attempt<L> {
        // From 2^53 on, `Sum::ordered(1, y)` is not exact. A sum that is not positive also has a
        // large e, and so fails the same test.
        let reduced = key.reduce().0;
        round_product(x, reduced.rough()).within(reduced.e.lt(53.0)).except(vanishes(x, y), 0.0)
    }

    #[inline(always)]
    fn sieve([x, y]: [Vector<L>; 2], fma: Fma) -> Attempt<L> {
        let log = f64_avx512::Reduced::of_sum(Sum::ordered(1.0, y.perturbed())).rough(true, fma);
        round_product(x, log).within(y.lt(pow2(53))).except(vanishes(x, y), 0.0)
    }

    /// Under 2^-109 the logarithm is y to within its bound, so a power of two is taken out of y.
    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let ordinary = x.abs().is_positive_finite() & (y + 1.0).is_positive_finite() & !y.eq(0.0);
        let special = special_product(x, y + 1.0, y);
        if !ordinary.any() {
            return Attempt::finished(special);
        }
        let y = ordinary.select(y, 1.0);
        let binade = Binade::of(y.abs());
        let exponent = binade.exponent.max(-109.0);
        let (log, _) = log1p::of_any(binade.at(exponent) | y.sign());
        round_any_product(ordinary.select(x, 1.0), log, binade.exponent - exponent)
            .or_else(ordinary, special)
    }

    #[inline(always)]
    fn second_stage([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        short_product::xlog1py(x, y)
    }

    fn accurate_path([x, y]: [f64; 2]) -> [f64; 1] {
        [accurate::xlog1py(x, y)]
    }
}

impl<const PLUS_ONE: bool> TimesLog<f32, PLUS_ONE> {
    /// The y whose logarithm is zero.
    const NEUTRAL: f64 = if PLUS_ONE { 0.0 } else { 1.0 };

    #[inline(always)]
    fn operand<L: Lanes>(y: Vector<L>) -> Vector<L> {
        if PLUS_ONE { y + 1.0 } else { y }
    }

    /// The logarithm, if its operand is positive and finite. A zero has the sign of y.
    #[inline(always)]
    fn log<W: Doubles>(y: Vector<W>) -> Vector<W> {
        let log = f32_widened::Reduced::of_wide(y, 1.0 - Self::NEUTRAL).log(&LN_WIDE, LN_2);
        if PLUS_ONE { log | y.sign() } else { log }
    }
}

impl<L: Singles, const PLUS_ONE: bool> Kernel<L, 2> for TimesLog<f32, PLUS_ONE> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        // `round_normal` shuffles its mask, so a product that vanishes is made +0 beforehand.
        let is_zero = vanishes(x, y);
        let (x, y) = (x + 0.0, is_zero.select(Self::NEUTRAL, y));
        require!(Self::operand(y).is_positive_finite());
        let result =
            WideEstimate::new(x.widen() * Self::log(y.widen()), LN_WIDE.error).round_normal();
        result.within(result.value().abs().ge(2.0 * f32::MIN_NORMAL) | is_zero)
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let operand = Self::operand(y.widen());
        let ordinary = operand.is_positive_finite();
        let log = ordinary.select(Self::log(ordinary.select(y.widen(), 1.0)), of_special(operand));
        WideEstimate::new(x.widen() * log, LN_WIDE.error).round().except(vanishes(x, y), 0.0)
    }

    #[inline(always)]
    fn second_stage([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        short_product::xlog1py(x, y - Self::NEUTRAL)
    }

    fn accurate_path([x, y]: [f32; 2]) -> [f32; 1] {
        let (x, y) = (x.into(), y.into());
        [if PLUS_ONE { accurate::xlog1py(x, y) } else { accurate::xlogy(x, y) }]
    }
}
