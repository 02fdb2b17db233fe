//! e^x − 1.

use super::reduction::{EXP_OVERFLOW, OFFSET, Scaled, or_overflow, reduce_natural};
use super::tabulated::{EXCESS_ERROR, Factors};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::EXPM1;
use core::f64::consts::LN_2;

/// e^r − 1, for a reduced argument.
#[inline(always)]
fn expm1_reduced<L: Lanes>(r: Vector<L>) -> Vector<L> {
    r.mul_add(r * EXPM1.at(r), r)
}

/// The method of AVX-512: e^x − 1 = (S − 1) + S·excess.
#[inline(always)]
fn from_factors<L: Lanes>(Factors { power, excess }: Factors<L>) -> Vector<L> {
    // The result is least, beside its terms, in the two rows next to that of zero.
    const _: () = assert_ulps(&[
        0.53,                // r, which is then in the result's binade at most
        0.53,                // the excess, likewise; further out, S − 1 errs by 1 in place of both
        1.05 * EXCESS_ERROR, // its other errors
        0.5,                 // the last rounding
    ]);
    excess.mul_add(power, power - 1.0)
}

/// e^x − 1 = 2^k·(e^r − 1) + (2^k − 1).
pub struct Expm1<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Expm1<L::Float> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let stand_in = signed_stand_in(x);
        if const { is_avx512::<L>() } {
            if !x.are_within(Scaled::<L>::NORMAL * LN_2) {
                return Attempt::undone();
            }
            let result = from_factors(Factors::of(stand_in, 0.0));
            return Attempt::finished(result).standing_for(x, stand_in);
        }
        // Without FMA, the product of 2^k and a small e^r − 1 must be normal too.
        let room = if L::FUSED { 0.0 } else { f64::from(L::Float::FRACTION_BITS + 12) };
        require!(x.abs().le((Scaled::<L>::NORMAL - room) * LN_2));
        let (k, r) = reduce_natural(stand_in);
        let power = k.exponent_bits().int_add(1.0);
        Attempt::finished(expm1_reduced(r).mul_add(power, power - 1.0)).standing_for(x, stand_in)
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let stand_in = signed_stand_in(x);
        if const { is_avx512::<L>() } {
            // Where there is an offset, the 1 is lost in rounding with or without it.
            let offset = x.gt(Scaled::<L>::NORMAL * LN_2).keep(OFFSET);
            let bounded = stand_in.max(-Scaled::<L>::NORMAL * LN_2).min(-Scaled::<L>::ZERO * LN_2);
            let result = from_factors(Factors::of(bounded, offset));
            let result =
                Attempt::finished(result.int_add(Integer::nearest(offset).exponent_bits()));
            let result = result.standing_for(x, stand_in).value();
            return Attempt::finished(or_overflow(result, x, EXP_OVERFLOW));
        }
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
