//! The inverse hyperbolic cosine, as ln(1 + t + √(t² + 2t)) for t = x − 1.

use super::inverse::{LARGE, ln_one_plus, ln_or_large, ln_twice};
use crate::fast_kernels::logarithm::avx512::ln_one_plus_sum;
use crate::fast_kernels::support::*;
use crate::tables::fast_log::LN_ROW_ERROR;

// The bound on AVX-512, which keeps the rounding error of the sum. From x = 1.25 on, the root counts
// by under 0.75, and the logarithm's first term adds up to 0.81.
// Just under a power of two up to 4, all results are tried. From 8 on, the root counts by under 0.1.
const _: () = assert_ulps_between_powers(&[
    1.5,          // the root, and half the error of its argument
    0.25 + 0.25,  // r and the second term, except in the first row
    0.15,         // the table, the tail, and the low part's factor
    LN_ROW_ERROR, // the polynomial
    0.5,          // the last rounding
]);

#[inline(always)]
fn root<L: Lanes>(x: Vector<L>) -> Vector<L> {
    let t = x - 1.0;
    t.mul_add(t, t + t).sqrt()
}

/// From 1 up to `LARGE`.
#[inline(always)]
fn from_root<L: ReadsRows>(x: Vector<L>, root: Vector<L>) -> Vector<L> {
    let excess = Sum::ordered(root, x - 1.0);
    if const { is_avx512::<L>() } { ln_one_plus_sum(excess) } else { ln_one_plus(excess.hi) }
}

/// Whether the root takes Intel's CPUs too long for a pass of its own, which nothing would overlap.
const fn overlaps_root<L: Lanes>() -> bool {
    is_avx512::<L>() && L::Float::IS_DOUBLE
}

pub struct Acosh<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Acosh<L::Float> {
    const TAKES_FOUR_ON_AVX512: bool = overlaps_root::<L>();

    type Prepared = Vector<L>;

    const PREPARES: bool = !overlaps_root::<L>();

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Vector<L> {
        if const { overlaps_root::<L>() } { Vector::splat(0.0) } else { root(x) }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &prepared: &Vector<L>) -> Attempt<L> {
        require!(x.ge(1.0) & x.lt(LARGE));
        let root = if const { overlaps_root::<L>() } { root(x) } else { prepared };
        Attempt::finished(from_root(x, root))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let result = if const { is_avx512::<L>() } {
            let bounded = x.max(1.0).min(LARGE);
            x.lt(LARGE).select(from_root(bounded, root(bounded)), ln_twice(x))
        } else {
            ln_or_large(root(x) + (x - 1.0), x)
        };
        Attempt::finished(x.ge(1.0).select(result, f64::NAN))
    }
}
