//! b^x = e^(x·ln b), for the bases e, 2 and 10.

use super::base::{Base, E, Ten, Two};
use super::double::{self, Factors};
use super::{double_scalar, sieve, single_fine, single_pairs, single_series, single_table};
use crate::numeric::*;

pub struct Exponential<T, B>(PhantomData<(T, B)>);

pub type Exp<T> = Exponential<T, E>;
pub type Exp2<T> = Exponential<T, Two>;
pub type Exp10<T> = Exponential<T, Ten>;

impl<B: Base> Exponential<f64, B> {
    const ROWS_PER_UNIT: f64 = double::ROWS_PER_UNIT * B::LN[0];
    const GUARD: Guard = Guard { limit: double::ORDINARY / B::LN[0] };

    /// `x·ln b` is formed to within 4u² of its size, which the budget's item for `r.lo` covers.
    #[inline(always)]
    fn factors<L: Doubles>(x: Vector<L>, shifted: &Vector<L>) -> Factors<L> {
        if const { B::LN[0] == 1.0 } {
            return Factors::at(x, shifted);
        }
        let product = Sum::constant(B::LN).times_float(x);
        Factors::at(product.hi, shifted).plus_small(product.lo)
    }
}

impl<L: Doubles, B: Base> Kernel<L> for Exponential<f64, B> {
    const INTERLEAVE: usize = 3;

    type Lead = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn lead([x]: [Vector<L>; 1]) -> Self::Lead {
        let x = x.nudged();
        (x, Self::GUARD.shifted_exponent(x, Self::ROWS_PER_UNIT))
    }

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], (nudged, shifted): &Self::Lead) -> Attempt<L> {
        require!(Self::GUARD.admits(x));
        match L::STYLE {
            Style::FusedScalar(fma) => double_scalar::exp::<L, B>(*nudged, shifted, fma),
            _ => Self::factors(*nudged, shifted).product().within(double::ERROR).round(),
        }
    }

    const HAS_SIEVE: bool = true;

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let reduced = sieve::Reduced::of(x.nudged(), &B::SIEVE, sieve::LIMIT / B::LN[0]);
        let budget = const { sieve::error(&B::SIEVE, B::LN[0]) }.given(fma);
        reduced.finish(reduced.unscaled(&B::SIEVE).within_times(budget, Vector::splat(1.0)))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (lowest, highest) = (double::RANGE.0 / B::LN[0], double::RANGE.1 / B::LN[0]);
        let bounded = x.flush_tiny().max(lowest).min(highest);
        let shifted = bounded.mul_add(Self::ROWS_PER_UNIT, f64::SHIFTER);
        let (factors, k) = Self::factors(bounded, &shifted).unscaled();
        factors.product().within(double::ERROR).round_scaled(k).saturate().except(x.is_nan(), x)
    }

    const HAS_SECOND_STAGE: bool = true;

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        B::second_stage(x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [B::accurate(x)]
    }
}

impl<L: Singles, B: Base> Kernel<L> for Exponential<f32, B> {
    const INTERLEAVE: usize = 3;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 1]) {}

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        if let Style::FusedVector(fma) = L::STYLE {
            return single_pairs::exp::<L, B>(x.nudged(), fma);
        }
        require!(x.abs().lt(125.0 / B::LOG2));
        match L::STYLE {
            Style::FusedScalar(_) => single_table::exp2(x.widen(), B::LOG2, 0.0).round_normal(),
            _ => single_series::exp2(x.widen(), B::LOG2, 0.0).round_normal(),
        }
    }

    const HAS_SIEVE: bool = true;

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        single_fine::exp::<L, B>(x.nudged(), fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let limit = 155.0 / B::LOG2;
        let bounded = x.max(-limit).min(limit).widen();
        single_series::exp2::<L>(bounded, B::LOG2, 0.0).round().except(x.is_nan(), x)
    }

    const HAS_SECOND_STAGE: bool = B::HAS_HARD_SINGLES;

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        B::second_stage(x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [B::accurate(x.into())]
    }
}
