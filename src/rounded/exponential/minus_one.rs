//! b^x − 1 = e^z − 1, where z = x·ln b, for the bases 2 and 10. The result has the sign of x.

use super::base::{Base, Ten, Two};
use super::f64::{self as exp_f64, Factors};
use super::{expm1, f32_scalar, f32_widened};
use crate::accurate;
use crate::numeric::*;

/// What a base adds for b^x − 1. The series in x is irrational, so only a few whole x are hard by
/// their structure.
pub trait MinusOneBase: Base {
    /// Finishes the lanes whose results are on or beside a tie, for an x of either width.
    fn with_ties<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L>;
    fn accurate_minus_one<T: Format>(x: f64) -> T;
}

impl MinusOneBase for Two {
    #[inline(always)]
    fn with_ties<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        // At x = ±`tie`, 2^x − 1 has one bit more than a float. Around −`tie` it changes so slowly
        // that its neighbours are hard too.
        let (tie, u) = ((L::Float::FRACTION_BITS + 2) as f64, L::Float::ROUNDOFF);
        result.except(x.eq(tie), 2.0 / u).except(x.le(1.0 - tie), x.gt(-tie).keep(u) - 1.0)
    }

    fn accurate_minus_one<T: Format>(x: f64) -> T {
        accurate::exp2m1(x)
    }
}

impl MinusOneBase for Ten {
    #[inline(always)]
    fn with_ties<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
        if !L::Float::IS_DOUBLE {
            return result;
        }
        // 10^16 − 1 is a tie. So is 10^23, whose even neighbour is the lower one.
        result.except(x.eq(16.0), 1e16 - 1.0).except(x.eq(23.0), 1e22 * 10.0)
    }

    fn accurate_minus_one<T: Format>(x: f64) -> T {
        accurate::exp10m1(x)
    }
}

pub struct MinusOne<T, B>(PhantomData<(T, B)>);

pub type Exp2m1<T> = MinusOne<T, Two>;
pub type Exp10m1<T> = MinusOne<T, Ten>;

/// The error relative to the result. The unit is u·2^-23.9: one rounding of `r.lo`.
const ERROR: Budget = Budget::alike(
    pow2(-77) * 1.08,
    &[
        1.0, // the low part of z, added to `r.lo`
        0.1, // z itself, which is within 4u² of its size
    ],
)
.plus_budget(exp_f64::MINUS_ONE_ERROR, 1.0);

impl<B: Base> MinusOne<f64, B> {
    const ROWS_PER_UNIT: f64 = exp_f64::ROWS_PER_UNIT * B::LN[0];
    /// Up to here, 1 is a multiple of T's ulp, so T − 1 is exact by Fast2Sum.
    const GUARD: Guard = Guard { limit: 36.0 / B::LN[0] };

    #[inline(always)]
    fn factors<L: Doubles>(x: Vector<L>, shifted: &Vector<L>) -> Factors<L> {
        let z = Sum::constant(B::LN).times_float(x);
        Factors::at(z.hi, shifted).plus_small(z.lo)
    }
}

impl<L: Doubles, B: MinusOneBase> Kernel<L> for MinusOne<f64, B> {
    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let x = x.perturbed();
        (x, Self::GUARD.shifted_exponent(x, Self::ROWS_PER_UNIT))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (perturbed, shifted): &Self::Prepared) -> Attempt<L> {
        require!(Self::GUARD.admits(x));
        let factors = Self::factors(*perturbed, shifted);
        let result = factors.minus(Sum::ordered(-1.0, factors.power));
        result.within(ERROR).round().within(perturbed.eq(x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // Below z = −40 the result is −1.
        let bounded = x.flush_tiny().max(-40.0 / B::LN[0]).min(exp_f64::RANGE.1 / B::LN[0]);
        let factors = Self::factors(bounded, &bounded.mul_add(Self::ROWS_PER_UNIT, f64::SHIFTER));
        let result = expm1::of_any(factors, ERROR).linear_if_tiny(x.abs(), B::LN);
        B::with_ties(result.with_sign_of(x), x).except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [B::accurate_minus_one(x)]
    }
}

impl<B: Base> MinusOne<f32, B> {
    /// Beyond this size of x, the result is −1 or infinite.
    const LIMIT: f64 = 144.0 / B::LOG2;

    #[inline(always)]
    fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
        WideEstimate::new(
            f32_widened::Reduced::new(x.widen(), B::LOG2).exp2_minus_one(),
            f32_widened::MINUS_ONE_ERROR,
        )
    }
}

impl<L: Singles, B: MinusOneBase> Kernel<L> for MinusOne<f32, B> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        // No result in this range is subnormal.
        require!(x.abs().is_between(2.0 * f32::MIN_NORMAL, Self::LIMIT));
        let estimate = match L::STYLE {
            Style::FusedScalar(_) => WideEstimate::new(
                f32_scalar::Reduced::new(x.widen(), B::LOG2).exp2_minus_one(),
                f32_scalar::MINUS_ONE_ERROR,
            ),
            _ => Self::wide(x),
        };
        estimate.round_normal()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let result = Self::wide(x.max(-Self::LIMIT).min(Self::LIMIT)).round();
        B::with_ties(result, x).or_else(x.abs().gt(0.0), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [B::accurate_minus_one(x.into())]
    }
}
