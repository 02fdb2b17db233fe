//! log_b x = ln x / ln b, for the bases e, 2 and 10.

use super::base::{Base, E, Ten, Two};
use super::{
    double, near_one, of_special, sieve, single_fine, single_pairs, single_series, single_table,
};
use crate::numeric::*;

pub struct Logarithm<T, B>(PhantomData<(T, B)>);

pub type Log<T> = Logarithm<T, E>;
pub type Log2<T> = Logarithm<T, Two>;
pub type Log10<T> = Logarithm<T, Ten>;

/// The budgets of [`double`] have an item for this product.
#[inline(always)]
pub fn in_base<L: Doubles, B: Base>(ln: Estimate<L>) -> Estimate<L> {
    if const { B::LOG_E[0] == 1.0 } {
        return ln;
    }
    Estimate {
        value: ln.value.times(Sum::constant(B::LOG_E)),
        scale: ln.scale,
        error: ln.error * B::LOG_E[0],
    }
}

impl<L: Doubles, B: Base> Kernel<L> for Logarithm<f64, B> {
    const INTERLEAVE: usize = 3;

    type Lead = double::Key<L>;

    #[inline(always)]
    fn lead([x]: [Vector<L>; 1]) -> Self::Lead {
        double::Key::of(x)
    }

    #[inline(always)]
    fn follow(_: [Vector<L>; 1], key: &Self::Lead) -> Attempt<L> {
        let reduced = key.reduce();
        in_base::<L, B>(reduced.rough()).round().within(reduced.valid())
    }

    const HAS_SIEVE: bool = true;

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        in_base::<L, B>(sieve::Reduced::of(x).rough(B::LOG_E[0] != 1.0, fma)).round()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let ln = double::Reduced::of_any(x).estimate();
        in_base::<L, B>(ln).round().or_else(x.is_positive_finite(), of_special(x))
    }

    const HAS_SECOND_STAGE: bool = B::LOG_E[0] == 1.0;

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_one(x - 1.0)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [B::accurate(x)]
    }
}

impl<L: Singles, B: Base> Kernel<L> for Logarithm<f32, B> {
    const INTERLEAVE: usize = 4;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 1]) {}

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let (log, error) = match L::STYLE {
            Style::FusedVector(fma) | Style::FusedWideTables(fma) => {
                return single_pairs::log::<L, B>(x, fma);
            }
            Style::FusedScalar(fma) => (
                single_table::Reduced::of(x.widen()).log(&B::STEP, B::LOG_2),
                B::STEP.error + single_table::TABLE_ERROR.given(fma),
            ),
            Style::Unfused => {
                (single_series::Reduced::of(x).log(&B::SERIES, B::LOG_2), B::SERIES.error)
            }
        };
        WideEstimate::new(log, error)
            .round_normal()
            .within(x.is_between(f32::MIN_NORMAL, f64::INFINITY))
    }

    const HAS_SIEVE: bool = true;

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        single_fine::log::<L, B>(x, fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let log = single_series::Reduced::of_any(x).log(&B::SERIES, B::LOG_2);
        WideEstimate::new(log, B::SERIES.error)
            .round()
            .or_else(x.is_positive_finite(), of_special(x))
    }

    const HAS_SECOND_STAGE: bool = B::LOG_E[0] == 1.0;

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_one(x - 1.0)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [B::accurate(x.into())]
    }
}
