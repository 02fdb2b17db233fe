//! ln(1 + e^x) = max(x, 0) + ln(1 + t), where t = e^−|x|.

use crate::fast_kernels::exponential::reduction::{OFFSET, Scaled, reduce_natural};
use crate::fast_kernels::exponential::tabulated::Factors;
use crate::fast_kernels::logarithm::avx512::{POSITIVE_ERROR, ln_one_plus};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::EXPM1;
use crate::tables::fast_logistic::LOG_UP_TO_TWO;
use core::f64::consts::LN_2;

/// Up to this size of argument, the square of t is a normal number. Beyond it, ln(1 + t) is t.
const fn limit<L: Lanes>() -> f64 {
    by_width::<L>(300.0, 40.0)
}

/// e^−size. The polynomial of `exp` would leave too little room for the logarithm's error.
#[inline(always)]
fn falling<L: Lanes>(size: Vector<L>) -> Scaled<L> {
    let (k, r) = reduce_natural(-size);
    Scaled { value: r.mul_add(EXPM1.at(r), 1.0).mul_add(r, 1.0), k }
}

/// With s = t/(2 + t), ln(1 + t) = t − s·(t − s²·P(s²)), as for the other logarithms.
#[inline(always)]
fn from_power<L: ReadsRows>(x: Vector<L>, t: Vector<L>) -> Vector<L> {
    if const { is_avx512::<L>() } {
        return x.max(0.0) + ln_one_plus(t);
    }
    let s = t / (t + 2.0);
    let z = square(s);
    let result = x.max(0.0) + s.mul_add(z.mul_add(LOG_UP_TO_TWO.at(z), -t), t);
    // A zero must give the default tier's result, which the roundings above may miss.
    x.eq(0.0).select(LN_2, result)
}

// The bound on AVX-512. For a positive x, the sum adds 0.5, but t counts by half at most.
// Just under a power of two, the logarithm's first term is zero or exact, and the errors before the
// last rounding are under 2.
const _: () = assert_ulps_between_powers(&[1.06 /* t */, POSITIVE_ERROR]);

pub struct Softplus<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Softplus<L::Float> {
    const INTERLEAVE: usize = 3;

    /// t.
    type Prepared = Vector<L>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Vector<L> {
        let size = x.raised_size().min(limit::<L>());
        if const { is_avx512::<L>() } {
            Factors::of(-size, 0.0).product()
        } else {
            falling(size).normal()
        }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], &t: &Vector<L>) -> Attempt<L> {
        require!(x.ge(-limit::<L>()));
        Attempt::finished(from_power(x, t))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let zero = -Scaled::<L>::ZERO * LN_2;
        let t = if const { is_avx512::<L>() } {
            let value = Factors::of(-x.raised_size().min(zero), -OFFSET).product();
            Scaled { value, k: Integer::nearest(Vector::splat(-OFFSET)) }.finite()
        } else {
            falling(x.raised_size().min(zero)).finite()
        };
        // t is kept large enough for its square to be normal. Wherever that changes it, the result
        // is x or the unchanged t.
        let least = by_width::<L>(pow2(-440), pow2(-60));
        let result = x.ge(-limit::<L>()).select(from_power(x, t.max(least)), t);
        Attempt::finished(result).except(x.is_nan(), x)
    }
}
