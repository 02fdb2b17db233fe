//! b^x = e^(x·ln b), for the bases e, 2 and 10.

use super::base::{Base, E, Ten, Two};
use super::f64::{self as exp_f64, Factors};
use super::{f32_avx512, f32_scalar, f32_vector, f32_widened, f64_avx512, f64_scalar};
use crate::numeric::*;

pub struct Exponential<T, B>(PhantomData<(T, B)>);

pub type Exp<T> = Exponential<T, E>;
pub type Exp2<T> = Exponential<T, Two>;
pub type Exp10<T> = Exponential<T, Ten>;

impl<B: Base> Exponential<f64, B> {
    const ROWS_PER_UNIT: f64 = exp_f64::ROWS_PER_UNIT * B::LN[0];
    const GUARD: Guard = Guard { limit: exp_f64::ORDINARY / B::LN[0] };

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

    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let x = x.perturbed();
        (x, Self::GUARD.shifted_exponent(x, Self::ROWS_PER_UNIT))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (perturbed, shifted): &Self::Prepared) -> Attempt<L> {
        require!(Self::GUARD.admits(x));
        match L::STYLE {
            Style::FusedScalar(fma) => f64_scalar::exp::<L, B>(*perturbed, shifted, fma),
            _ => Self::factors(*perturbed, shifted).product().within(exp_f64::ERROR).round(),
        }
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let reduced =
            f64_avx512::Reduced::of(x.perturbed(), &B::AVX512, f64_avx512::LIMIT / B::LN[0]);
        let budget = const { f64_avx512::error(&B::AVX512, B::LN[0]) }.given(fma);
        reduced.finish(reduced.unscaled(&B::AVX512).within_times(budget, Vector::splat(1.0)))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (lowest, highest) = (exp_f64::RANGE.0 / B::LN[0], exp_f64::RANGE.1 / B::LN[0]);
        let bounded = x.flush_tiny().max(lowest).min(highest);
        let shifted = bounded.mul_add(Self::ROWS_PER_UNIT, f64::SHIFTER);
        let (factors, k) = Self::factors(bounded, &shifted).unscaled();
        factors.product().within(exp_f64::ERROR).round_scaled(k).saturate().except(x.is_nan(), x)
    }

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

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        if let Style::FusedVector(fma) = L::STYLE {
            return f32_vector::exp::<L, B>(x.perturbed(), fma);
        }
        require!(x.abs().lt(125.0 / B::LOG2));
        match L::STYLE {
            Style::FusedScalar(_) => f32_scalar::exp2(x.widen(), B::LOG2, 0.0).round_normal(),
            _ => f32_widened::exp2(x.widen(), B::LOG2, 0.0).round_normal(),
        }
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f32_avx512::exp::<L, B>(x.perturbed(), fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let limit = 155.0 / B::LOG2;
        let bounded = x.max(-limit).min(limit).widen();
        f32_widened::exp2::<L>(bounded, B::LOG2, 0.0).round().except(x.is_nan(), x)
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
