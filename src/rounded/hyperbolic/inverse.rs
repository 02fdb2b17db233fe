//! What the inverses share. Each is the logarithm of an argument that is formed in double-double:
//!
//! ```text
//! asinh a = ln(a + sqrt(a² + 1))
//! acosh x = ln(x + sqrt(x² − 1))
//! atanh a = ln((1 + a)/(1 − a))/2
//! ```
//!
//! In that order, the arguments' relative errors are 22u², 22u² and 38u², inside
//! [`log::SUM_TOLERANCE`].

use crate::numeric::*;
use crate::rounded::logarithm::{
    f32_avx512 as log_avx512, f32_scalar as log_scalar, f32_widened as log_widened, f64 as log,
};

/// From here on, `asinh` and `acosh` are ln 2x to within 2^-120.
pub const LARGE: f64 = pow2(60);

/// Under this size, `asinh` and `atanh` round to x.
pub const fn linear_limit<T: Format>() -> f64 {
    if T::IS_DOUBLE { pow2(-27) } else { pow2(-12) }
}

/// x + `root`, for a root whose high part is not correctly rounded. For a large x that part can be
/// above or below x, even in another binade, so the two are put in order first.
#[inline(always)]
pub fn plus_root<L: Doubles>(x: Vector<L>, root: Sum<L>) -> Sum<L> {
    Sum::ordered(x.max(root.hi), x.min(root.hi)).plus_small(root.lo)
}

/// The logarithm of `argument`, or for a large x of 2x.
#[inline(always)]
pub fn log_or_large<L: Doubles>(x: Vector<L>, argument: Sum<L>) -> Attempt<L> {
    let large = x.gt(LARGE);
    let reduced =
        log::SumKey::of(Sum::new(large.select(x, argument.hi), (!large).keep(argument.lo)))
            .reduce()
            .0;
    log::OfSum(reduced.times_pow2(large.keep(1.0))).precise().round()
}

/// x + sqrt(x² + addend), for an f32 result.
#[inline(always)]
pub fn wide_argument<L: Singles>(x: Vector<L>, addend: f64) -> Vector<L::Wide> {
    let x = x.widen();
    x + x.mul_add(x, addend).sqrt()
}

/// What the error of [`wide_argument`] adds to its logarithm, relatively: 2.5u on a result of at
/// least 2^-12.
pub const ARGUMENT_ERROR: f64 = 2.6 * pow2(-41);

#[inline(always)]
pub fn wide_log<L: Singles>(argument: Vector<L::Wide>) -> WideEstimate<L> {
    log_widened::Reduced::of_wide(argument, 0.0).ln(ARGUMENT_ERROR)
}

/// [`wide_log`] for a main path, by the fastest way for these lanes.
#[inline(always)]
pub fn wide_log_by_style<L: Singles>(argument: Vector<L::Wide>) -> WideEstimate<L> {
    match L::STYLE {
        Style::FusedScalar(fma) => log_scalar::ln(argument, ARGUMENT_ERROR, fma),
        _ => wide_log(argument),
    }
}

/// Up to here, no step of [`log_of_sum`] underflows.
pub const AVX512_LIMIT: f64 = pow2(40);

/// ln(x + √z) in double-float arithmetic. `sum` is x + `root`, and z is root² + `remainder`.
///
/// The result is ln(sum.hi) plus the correction (sum.lo + remainder/2root)/sum.hi. The root is
/// within 1.5u of √z, so that is under 2.5u. It is rounded three times, and the terms of second
/// order come to 4.3u². Of the 24u² that `ln_corrected` allows, that leaves 12u² for the
/// remainder's error divided by 2·root·sum.
#[inline(always)]
pub fn log_of_sum<L: Singles>(
    sum: Sum<L>,
    root: Vector<L>,
    remainder: Vector<L>,
    fma: Fma,
) -> Attempt<L> {
    let twice = root + root;
    let correction = sum.lo.mul_add(twice, remainder) / (twice * sum.hi);
    log_avx512::ln_corrected(sum.hi, correction, fma).round()
}
