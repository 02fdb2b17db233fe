//! e^x − 1.

use super::reduction::{EXP_OVERFLOW, Scaled, or_overflow, reduce_natural};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::EXPM1;
use core::f64::consts::LN_2;

/// e^r − 1, for a reduced argument.
#[inline(always)]
fn expm1_reduced<L: Lanes>(r: Vector<L>) -> Vector<L> {
    r.mul_add(r * EXPM1.at(r), r)
}

/// e^x − 1 = 2^k·(e^r − 1) + (2^k − 1).
pub struct Expm1<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Expm1<L::Float> {
    const INTERLEAVE: usize = 4;

    type Lead = ();

    #[inline(always)]
    fn lead(_: [Vector<L>; 1]) {}

    #[inline(always)]
    fn follow([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.abs().le(Scaled::<L>::NORMAL * LN_2));
        let (k, r) = reduce_natural(x);
        let power = k.exponent_bits().int_add(1.0);
        Attempt::finished(expm1_reduced(r).mul_add(power, power - 1.0) | x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        // From 2^64 on, the 1 is lost in rounding, so the rest of the power can come last. Below
        // −64 the result is −1.
        let (k, r) = reduce_natural(x.max(-64.0));
        let first = k.at_most(64.0).exponent_bits();
        let power = first.int_add(1.0);
        let result = expm1_reduced(r).mul_add(power, power - 1.0) | x.sign();
        Attempt::finished(or_overflow(
            result.int_add(k.exponent_bits().int_sub(first)),
            x,
            EXP_OVERFLOW,
        ))
    }
}
