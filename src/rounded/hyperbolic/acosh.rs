//! acosh x = ln(x + sqrt(x² − 1)).

use super::inverse::{
    AVX512_LIMIT, LARGE, log_of_sum, log_or_large, plus_root, wide_argument, wide_log,
    wide_log_by_style,
};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::logarithm::{f64 as log, f64_avx512};

/// x + sqrt(x² − 1), for x in (1, `LARGE`]. Any other x is clamped, so that nothing underflows.
#[inline(always)]
fn acosh_argument<L: Doubles>(x: Vector<L>) -> Sum<L> {
    let x = x.max(1.0).min(LARGE);
    let root = square_minus_one(x).sqrt();
    Sum::ordered(x, root.hi).plus_small(root.lo)
}

#[inline(always)]
fn square_minus_one<L: Doubles>(x: Vector<L>) -> Sum<L> {
    let square = Sum::product(x, x);
    Sum::ordered(square.hi, Vector::splat(-1.0)).plus_small(square.lo).normalized()
}

#[inline(always)]
fn with_special_cases<L: Lanes>(log: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    log.or_else(x.gt(1.0) & x.lt(f64::INFINITY), x.ge(1.0).select(x - 1.0, f64::NAN))
}

pub struct Acosh<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Acosh<f64> {
    type Prepared = log::SumKey<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        log::SumKey::of(acosh_argument(x))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], key: &Self::Prepared) -> Attempt<L> {
        key.reduce().0.rough().round().within(x.gt(1.0) & x.lt(LARGE))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        // At x = 1 the root is NaN, which leaves the lane to the edge path.
        let x = x.max(1.0).min(LARGE);
        let root = square_minus_one(x).sqrt_from_guess(fma);
        let log = f64_avx512::Reduced::of_sum(plus_root(x, root));
        log.rough(false, fma).round().within(x.lt(LARGE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        with_special_cases(log_or_large(x, acosh_argument(x)), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::acosh(x)]
    }
}

impl<L: Singles> Kernel<L> for Acosh<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        wide_log_by_style(wide_argument(x, -1.0))
            .round_normal()
            .within(x.is_between(1.0, f64::INFINITY))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let served = x.ge(1.0 + pow2(-7)) & x.lt(AVX512_LIMIT);
        let x = served.select(x, 2.0);
        let (square, root) = (Sum::product(x, x), x.mul_add(x, -1.0).sqrt());
        let z = Sum::ordered(square.hi, Vector::splat(-1.0)).plus_small(square.lo);
        // With z = x² − 1, the remainder z − root² errs by u²·(3x² + 6z). For a root of at least
        // 1/8, that is within what `log_of_sum` allows.
        log_of_sum(Sum::ordered(x, root), root, (-root).mul_add(root, z.hi) + z.lo, fma)
            .within(served)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        with_special_cases(wide_log(wide_argument(x, -1.0)).round(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::acosh(x.into())]
    }
}
