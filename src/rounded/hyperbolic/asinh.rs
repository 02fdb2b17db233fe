//! asinh x, which is odd: ln(a + sqrt(a² + 1)) for a = |x|.

use super::inverse::{
    AVX512_LIMIT, LARGE, linear_limit, log_of_sum, log_or_large, plus_root, wide_argument,
    wide_log, wide_log_by_style,
};
use crate::accurate;
use crate::numeric::*;
use crate::rounded::logarithm::{f64 as log, f64_avx512};

/// x + sqrt(x² + 1), for x from [`tiny`] to `LARGE`. Any other x is clamped, so that nothing
/// underflows. A tiny result then fails the rounding test, because the bound has an absolute term.
#[inline(always)]
fn asinh_argument<L: Doubles>(x: Vector<L>) -> Sum<L> {
    let x = x.max(tiny::<L>()).min(LARGE);
    let root = square_plus_one(x).sqrt();
    Sum::ordered(root.hi, x).plus_small(root.lo)
}

#[inline(always)]
fn square_plus_one<L: Doubles>(x: Vector<L>) -> Sum<L> {
    let (square, one) = (Sum::product(x, x), Vector::splat(1.0));
    Sum::ordered(square.hi.max(one), square.hi.min(one)).plus_small(square.lo)
}

#[inline(always)]
fn with_special_cases<L: Lanes>(log: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    log.flip_sign(x.sign())
        .or_else(x.abs().ge(linear_limit::<L::Float>()) & x.abs().lt(f64::INFINITY), x)
}

pub struct Asinh<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Asinh<f64> {
    type Prepared = log::SumKey<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        log::SumKey::of(asinh_argument(x.abs()))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], key: &Self::Prepared) -> Attempt<L> {
        key.reduce().0.rough().round().flip_sign(x.sign()).within(x.abs().lt(LARGE))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        // Clamping keeps a huge size or a NaN from making a subnormal. Those lanes are left undone.
        let size = x.raised_size().min(LARGE);
        let root = square_plus_one(size).sqrt_from_guess(fma);
        let log = f64_avx512::Reduced::of_sum(plus_root(size, root));
        log.rough(false, fma).round().flip_sign(x.sign()).within(size.lt(LARGE))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        with_special_cases(log_or_large(x.abs(), asinh_argument(x.abs())), x)
    }

    fn accurate_path([x]: [f64; 1]) -> [f64; 1] {
        [accurate::asinh(x)]
    }
}

impl<L: Singles> Kernel<L> for Asinh<f32> {
    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let log = wide_log_by_style(wide_argument(x.abs(), 1.0)).round_normal().flip_sign(x.sign());
        log.within(x.abs().is_between(linear_limit::<f32>(), f64::INFINITY))
    }

    #[inline(always)]
    fn sieve([x]: [Vector<L>; 1], fma: Fma) -> Attempt<L> {
        let served = x.abs().lt(AVX512_LIMIT);
        let size = served.keep(x.abs().perturbed());
        let z = size.mul_add(size, 1.0);
        // `z_lo` is the rounding error of z = size² + 1. If z is so large that the 1 is lost, z − 1
        // is inexact too, and the second term is then all or twice what was lost.
        let (square, root) = (z - 1.0, z.sqrt());
        let z_lo = size.mul_add(size, -square) + ((square - z) + 1.0);
        // The remainder z − root² errs by 6u²·z. A tiny result fails the rounding test, because the
        // bound has an absolute term.
        log_of_sum(Sum::ordered(root, size), root, (-root).mul_add(root, z) + z_lo, fma)
            .flip_sign(x.sign())
            .within(served)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        with_special_cases(wide_log(wide_argument(x.abs(), 1.0)).round(), x)
    }

    fn accurate_path([x]: [f32; 1]) -> [f32; 1] {
        [accurate::asinh(x.into())]
    }
}
