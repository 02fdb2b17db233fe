//! atanh x, which is odd: ln((1 + a)/(1 − a))/2 for a = |x|.

use super::inverse::{ARGUMENT_ERROR, linear_limit};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::logarithm::{
    f32_avx512 as log_avx512, f32_scalar as log_scalar, f32_widened as log_widened, f64 as log,
    f64_avx512,
};
use crate::tables::logarithm::ATANH_WIDE;
use core::f64::consts::LN_2;

/// The first steps of ln((1 + size)/(1 − size)). The size is clamped, so that nothing underflows. A
/// tiny result then fails the rounding test, because the bound has an absolute term.
#[inline(always)]
fn key<L: Doubles>(size: Vector<L>) -> log::SumKey<L> {
    let size = size.max(tiny::<L>()).min(1.0);
    log::SumKey::of(Sum::ordered(1.0, size).over(Sum::ordered(1.0, -size)))
}

#[inline(always)]
fn halve<L: Lanes>(log: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    Attempt::new(log.value() * (x.sign() | 0.5), log.done)
}

/// With P the power of two near q = (1 + a)/(1 − a), the logarithm needs s = (q − P)/(q + P). That
/// is ((1 + a) − P·(1 − a))/((1 + a) + P·(1 − a)), so q itself takes no `f64` division.
#[inline(always)]
fn wide<L: Singles>(x: Vector<L>) -> WideEstimate<L> {
    let power = log_widened::nearest_power((1.0 + x) / (1.0 - x));
    let (x, e, power) = (x.widen(), power.exponent().widen(), power.widen());
    let (sum, difference) = (1.0 + power, 1.0 - power);
    let reduced =
        log_widened::Reduced { e, s: x.mul_add(sum, difference) / x.mul_add(difference, sum) };
    WideEstimate::new(reduced.log(&ATANH_WIDE, 0.5 * LN_2), ATANH_WIDE.error)
}

#[inline(always)]
fn with_special_cases<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    let outside = x.abs().eq(1.0).select(x.sign() | f64::INFINITY, f64::NAN);
    result.or_else(x.abs().lt(1.0), outside).except(x.abs().lt(linear_limit::<L::Float>()), x)
}

pub struct Atanh<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Atanh<f64> {
    type Prepared = log::SumKey<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        key(x.abs())
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], key: &Self::Prepared) -> Attempt<L> {
        halve(key.reduce().0.rough().round(), x).within(x.abs().lt(1.0))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        // The argument of the logarithm is q·(1 + δ). One division gives the inverses of both
        // `above` and `below` to 3u, so δ is under 7u and errs by 80u². From a size of 1 on, q is
        // infinite.
        let size = x.raised_size().min(1.0);
        let (above, below) = (Sum::ordered(1.0, size), Sum::ordered(1.0, -size));
        let inverse = 1.0 / (above.hi * below.hi);
        let q = above.hi * (above.hi * inverse);
        let remainder = (-q).mul_add(below.lo, (-q).mul_add(below.hi, above.hi)) + above.lo;
        let log = f64_avx512::Reduced::corrected(q, remainder * (below.hi * inverse));
        halve(log.rough(false, fma).round(), x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        with_special_cases(halve(key(x.abs()).reduce().precise().round(), x), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::atanh(x)]
    }
}

impl<L: Singles> Kernel<L> for Atanh<f32> {
    const INTERLEAVE: usize = 3;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        if let Style::FusedScalar(fma) = L::STYLE {
            let size = x.abs();
            if size.lt(linear_limit::<f32>()).all() {
                return Attempt::finished(x);
            }
            let quotient = (1.0 + x.widen()) / (1.0 - x.widen());
            let log = log_scalar::ln(quotient, ARGUMENT_ERROR, fma).round_normal();
            return Attempt::new(log.value() * 0.5, log.done & size.lt(1.0));
        }
        // `round_normal` is right for a subnormal result too, which is x to within the error bound.
        wide(x.abs()).round_normal().flip_sign(x.sign()).within(x.abs().lt(1.0))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        // A size of 1 gives NaN, and a tiny one fails the rounding test.
        let size = x.abs().perturbed().at_most(1.0);
        let (above, below) = (Sum::ordered(1.0, size), Sum::ordered(1.0, -size));
        let q = above.hi / below.hi;
        let remainder = (-q).mul_add(below.lo, (-q).mul_add(below.hi, above.hi) + above.lo);
        // The correction is under 3u. It errs by 8u² from its roundings, by 6u² from using only the
        // divisor's high part, and by 4.5u² from the square that ln(1 + δ) ≈ δ leaves out.
        halve(log_avx512::ln_corrected(q, remainder / above.hi, fma).round(), x)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        with_special_cases(wide(x.abs()).round().flip_sign(x.sign()), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::atanh(x.into())]
    }
}
