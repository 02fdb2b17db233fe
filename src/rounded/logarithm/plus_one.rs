//! log_b(1 + x) = ln(1 + x)/ln b, for the bases 2 and 10. The result has the sign of x.

use super::base::{Base, Ten, Two};
use super::log::in_base;
use super::{f32_scalar, f32_widened, f64 as log_f64, log1p, of_special};
use crate::accurate;
use crate::numeric::*;

/// What a base adds for log_b(1 + x).
pub trait PlusOneBase: Base {
    fn accurate_plus_one<T: Format>(x: f64) -> T;
}

impl PlusOneBase for Two {
    fn accurate_plus_one<T: Format>(x: f64) -> T {
        accurate::log2p1(x)
    }
}

impl PlusOneBase for Ten {
    fn accurate_plus_one<T: Format>(x: f64) -> T {
        accurate::log10p1(x)
    }
}

pub struct PlusOne<T, B>(PhantomData<(T, B)>);

pub type Log2p1<T> = PlusOne<T, Two>;
pub type Log10p1<T> = PlusOne<T, Ten>;

impl<L: Doubles, B: PlusOneBase> Kernel<L> for PlusOne<f64, B> {
    type Prepared = log_f64::SumKey<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        // The bound's absolute term covers the perturbation, so a tiny result fails the rounding
        // test.
        log_f64::SumKey::of(Sum::ordered(1.0, x.perturbed()))
    }

    #[inline(always)]
    fn evaluate(_: [Vector<L>; 1], key: &Self::Prepared) -> Attempt<L> {
        // From 2^53 on, `Sum::ordered(1, x)` is not exact. A sum that is not positive also has a
        // large e, and so fails the same test.
        let reduced = key.reduce().0;
        in_base::<L, B>(reduced.rough()).round().within(reduced.e.lt(53.0))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (ln, sum) = log1p::of_any(x);
        in_base::<L, B>(Estimate { value: ln.value.normalized(), ..ln })
            .round()
            .linear_if_tiny(x.abs(), B::LOG_E)
            .with_sign_of(x)
            .or_else(sum.is_positive_finite(), of_special(sum))
            .except(x.is_nan(), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [B::accurate_plus_one(x)]
    }
}

impl<B: Base> PlusOne<f32, B> {
    #[inline(always)]
    fn wide<L: Singles>(reduced: f32_widened::Reduced<L::Wide>) -> WideEstimate<L> {
        WideEstimate::new(reduced.log(&B::SERIES, B::LOG_2), B::SERIES.error)
    }
}

impl<L: Singles, B: PlusOneBase> Kernel<L> for PlusOne<f32, B> {
    type Prepared = f32_widened::Reduced<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        f32_widened::Reduced::of_wide(x.widen(), 1.0)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], reduced: &Self::Prepared) -> Attempt<L> {
        let (estimate, least) = match L::STYLE {
            // From 2^-29 on, 1 + x is exact in `f64`, or so large that its rounding does not
            // matter.
            Style::FusedScalar(fma) => {
                let log = f32_scalar::Reduced::of(x.widen() + 1.0).log(&B::STEP, B::LOG_2);
                let error = B::STEP.error + f32_scalar::TABLE_ERROR.given(fma);
                (WideEstimate::new(log, error), pow2(-29))
            }
            // From this |x| on, no result is subnormal.
            _ => (Self::wide(*reduced), 4.0 * f32::MIN_NORMAL),
        };
        estimate.round_normal().within(x.abs().is_between(least, f64::INFINITY) & x.gt(-1.0))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let sum = x + 1.0;
        Self::wide(Self::prepare([x]))
            .round()
            .or_else(sum.is_positive_finite(), of_special(sum))
            .except(x.eq(0.0), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [B::accurate_plus_one(x.into())]
    }
}
