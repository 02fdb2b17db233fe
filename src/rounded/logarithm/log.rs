//! log_b x = ln x / ln b, for the bases e, 2 and 10.

use super::base::{Base, E, Ten, Two};
use super::{
    f32_avx512, f32_scalar, f32_vector, f32_widened, f64 as log_f64, f64_avx512, near_one,
    of_special,
};
use crate::numeric::*;

pub struct Logarithm<T, B>(PhantomData<(T, B)>);

pub type Log<T> = Logarithm<T, E>;
pub type Log2<T> = Logarithm<T, Two>;
pub type Log10<T> = Logarithm<T, Ten>;

/// Converts ln x to the base `B`. The budgets of `f64.rs` already have an item for this product.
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

    type Prepared = log_f64::Key<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        log_f64::Key::of(x)
    }

    #[inline(always)]
    fn evaluate(_: [Vector<L>; 1], key: &Self::Prepared) -> Attempt<L> {
        let reduced = key.reduce();
        in_base::<L, B>(reduced.rough()).round().within(reduced.valid())
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        in_base::<L, B>(f64_avx512::Reduced::of(x).rough(B::LOG_E[0] != 1.0, fma)).round()
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let ln = log_f64::Reduced::of_any(x).estimate();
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

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let (log, error) = match L::STYLE {
            Style::FusedVector(fma) | Style::Avx512(fma) => {
                return f32_vector::log::<L, B>(x, fma);
            }
            Style::FusedScalar(fma) => (
                f32_scalar::Reduced::of(x.widen()).log(&B::STEP, B::LOG_2),
                B::STEP.error + f32_scalar::TABLE_ERROR.given(fma),
            ),
            Style::Unfused => {
                (f32_widened::Reduced::of(x).log(&B::SERIES, B::LOG_2), B::SERIES.error)
            }
        };
        WideEstimate::new(log, error)
            .round_normal()
            .within(x.is_between(f32::MIN_NORMAL, f64::INFINITY))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        f32_avx512::log::<L, B>(x, fma)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let log = f32_widened::Reduced::of_any(x).log(&B::SERIES, B::LOG_2);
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
