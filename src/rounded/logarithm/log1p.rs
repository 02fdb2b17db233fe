//! ln(1 + x), from the exact sum 1 + x.

use super::{
    f32_avx512, f32_scalar, f32_widened, f64 as log_f64, f64_avx512, near_one, of_special,
};
use crate::accurate;
use crate::numeric::*;

/// ln(1 + x) and 1 + x, for any x above −1. A [`tiny`] x counts as 0.
#[inline(always)]
pub fn of_any<L: Doubles>(x: Vector<L>) -> (Estimate<L>, Vector<L>) {
    let one = Vector::splat(1.0);
    // For a huge x the 1 is left out: it is far below the error bound, and lo/hi = 1/x would
    // underflow.
    let flushed = x.flush_tiny();
    let sum = Sum::ordered(flushed.max(one), x.lt(pow2(200)).keep(flushed.min(one)));
    let log = log_f64::SumKey::of(sum).reduce().precise();

    // Under 2^-28, three terms of the Taylor series have a relative error under 2^-80, which the
    // budget of `log` covers.
    let small = x.abs().lt(pow2(-28));
    let t = small.keep(flushed);
    let series = Sum::new(t, (t * t) * t.mul_add(1.0 / 3.0, -0.5));
    let log = Estimate {
        value: Sum::select(small, series, log.value),
        scale: small.select(t, log.scale),
        ..log
    };
    (log, sum.hi)
}

pub struct Log1p<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Log1p<f64> {
    type Prepared = log_f64::SumKey<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        // The bound's absolute term covers the perturbation, so a tiny result fails the rounding
        // test.
        log_f64::SumKey::of(Sum::ordered(1.0, x.perturbed()))
    }

    #[inline(always)]
    fn evaluate([_]: [Vector<L>; 1], key: &Self::Prepared) -> Attempt<L> {
        // From 2^53 on, `Sum::ordered(1, x)` is not exact. A sum that is not positive also has a
        // large e, and so fails the same test.
        let reduced = key.reduce().0;
        reduced.rough().round().within(reduced.e.lt(53.0))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let sum = Sum::ordered(1.0, x.perturbed());
        f64_avx512::Reduced::of_sum(sum).rough(false, fma).round().within(x.lt(pow2(53)))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (log, sum) = of_any(x);
        log.round()
            .or_else(sum.is_positive_finite(), of_special(sum))
            .or_else(x.abs().ge(pow2(-54)), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_one(x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::log1p(x)]
    }
}

#[inline(always)]
fn reduce<L: Singles>(x: Vector<L>) -> f32_widened::Reduced<L::Wide> {
    f32_widened::Reduced::of_wide(x.widen(), 1.0)
}

impl<L: Singles> Kernel<L> for Log1p<f32> {
    type Prepared = f32_widened::Reduced<L::Wide>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        reduce(x)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], reduced: &Self::Prepared) -> Attempt<L> {
        let in_domain = (x + 1.0).is_between(f32::MIN_NORMAL, f64::INFINITY);
        if let Style::FusedScalar(fma) = L::STYLE {
            // From 2^-29 on, 1 + x is exact in `f64`, or so large that its rounding does not
            // matter. Below, the result is x.
            if x.abs().lt(pow2(-29)).all() {
                return Attempt::finished(x);
            }
            return f32_scalar::ln(x.widen() + 1.0, 0.0, fma).round_normal().within(in_domain);
        }
        // `round_normal` is right for a subnormal result too, which is x to within the error bound.
        let result = reduced.ln::<L>(0.0).round_normal();
        Attempt::new(result.value() | x.sign(), result.done & in_domain)
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        // The bound has an absolute term, so a tiny result fails the rounding test. From 2^24 on,
        // `Sum::ordered(1, x)` is not exact.
        let sum = Sum::ordered(1.0, x.perturbed());
        let log = f32_avx512::ln_corrected(sum.hi, sum.lo / sum.hi, fma);
        log.round().within(sum.hi.is_between(f32::MIN_NORMAL, pow2(24)))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let sum = x + 1.0;
        reduce(x)
            .ln(0.0)
            .round()
            .or_else(sum.is_positive_finite(), of_special(sum))
            .except(x.eq(0.0), x)
    }

    #[inline(always)]
    fn second_stage([x]: [Vector<L>; 1]) -> Attempt<L> {
        near_one(x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::log1p(x.into())]
    }
}
