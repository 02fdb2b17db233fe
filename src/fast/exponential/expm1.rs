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

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        // Without FMA, the product of 2^k and a small e^r − 1 must be normal too.
        let room = if L::FUSED { 0.0 } else { f64::from(L::Float::FRACTION_BITS + 12) };
        require!(x.abs().le((Scaled::<L>::NORMAL - room) * LN_2));
        let stand_in = signed_stand_in(x);
        let (k, r) = reduce_natural(stand_in);
        let power = k.exponent_bits().int_add(1.0);
        Attempt::finished(expm1_reduced(r).mul_add(power, power - 1.0)).standing_for(x, stand_in)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let stand_in = signed_stand_in(x);
        // From 2^64 on, the 1 is lost in rounding, so the formula takes 2^64 and the rest of 2^k is
        // applied last. Below x = −64 the result is −1.
        let (k, r) = reduce_natural(stand_in.max(-64.0));
        let first = k.at_most(64.0).exponent_bits();
        let power = first.int_add(1.0);
        let result = expm1_reduced(r).mul_add(power, power - 1.0);
        let result = Attempt::finished(result.int_add(k.exponent_bits().int_sub(first)));
        Attempt::finished(or_overflow(result.standing_for(x, stand_in).value(), x, EXP_OVERFLOW))
    }
}
