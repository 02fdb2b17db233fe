//! The hyperbolic tangent.

use crate::fast_kernels::support::*;
use crate::tables::fast_exp::{COTH, TANH, TANH_ERROR, TANH_INDEX};
use core::f64::consts::{LN_2, LOG2_E};

/// The method for `f32` on AVX-512: a polynomial for each of 32 rows, which widen with the size.
#[inline(always)]
fn piecewise<L: ReadsRows>(size: Vector<L>) -> Vector<L> {
    // This is for `f32`, so all results are tried.
    const _: () = assert_ulps_between_powers(&[
        TANH_ERROR, 1.1, // the slope, in a term that is no larger than the result
        0.5, // the last rounding
    ]);
    // From here on, the result is 1.
    let size = size.at_most(9.9);
    let row = size.mul_add(TANH_INDEX.scale, TANH_INDEX.start) >> (23 - TANH_INDEX.bits);
    let [centres, lower @ .., highest] = &TANH.0;
    let (h, mut sum) = (size - L::Float::look_up(centres, row), L::Float::look_up(highest, row));
    for column in lower.iter().rev() {
        sum = sum.mul_add(h, L::Float::look_up(column, row));
    }
    sum
}

/// With |x| = k·ln 2/2 + r and r·coth r = 1 + c, e^2r = (1 + c + r)/(1 + c − r). So
/// tanh |x| = n/(n + 1 + c − r), where n = r + (1 + c + r)·(2^k − 1)/2, which cannot pass 1.
pub struct Tanh<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Tanh<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let raised = x.raised_size();
        if const { is_avx512::<L>() && !L::Float::IS_DOUBLE } {
            return Attempt::finished(piecewise(raised)).standing_for(x, raised);
        }
        let size = raised.at_most(20.0);
        let k = Integer::nearest_product(size, 2.0 * LOG2_E);
        // One part of ln 2 is enough. The error of r grows with k, but the slope of tanh falls
        // faster.
        let r = k.value().mul_add(-0.5 * LN_2, size);
        let z = square(r);
        let c = z * COTH.at(z);
        let growth = k.exponent_bits().int_add(0.5) - 0.5;
        let n = growth + growth.mul_add(c + r, r);
        Attempt::finished(n / ((n + (c - r)) + 1.0)).standing_for(x, raised)
    }
}
