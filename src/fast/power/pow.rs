//! x^y.

use super::exponent::{Exponent, logarithm};
use super::moderate;
use crate::accurate;
use crate::fast_kernels::support::*;

pub struct Pow<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L, 2> for Pow<L::Float> {
    const INTERLEAVE: usize = 4;
    const TAKES_FOUR_ON_AVX512: bool = L::Float::IS_DOUBLE;

    type Prepared = Sum<L>;

    const PREPARES: bool = moderate::serves::<L>();

    #[inline(always)]
    fn prepare([x, _]: [Vector<L>; 2]) -> Sum<L> {
        logarithm(x)
    }

    #[inline(always)]
    fn evaluate([x, y]: [Vector<L>; 2], &logarithm: &Sum<L>) -> Attempt<L> {
        // A tiny exponent is replaced, so that no product underflows. The result is 1 either way.
        let value = if const { L::Float::IS_DOUBLE || L::FUSED } {
            y.perturbed()
        } else {
            (!y.abs().lt(pow2(-36))).keep(y)
        };
        Exponent { value, excess: None }.main_path(x, logarithm, Vector::splat(0.0))
    }

    #[inline(always)]
    fn edge_path([x, y]: [Vector<L>; 2]) -> Attempt<L> {
        let size = y.abs();
        let shifter = size.lt(L::Float::INTEGRAL).keep(L::Float::INTEGRAL);
        let shifted = size + shifter;
        let odd = size.lt(2.0 * L::Float::INTEGRAL).keep(parity(shifted));
        let is_integer = (shifted - shifter).eq(size);
        Exponent { value: y, excess: None }
            .edge_path(x.abs())
            .flip_sign(is_integer.keep(x & odd))
            .except(!is_integer & (-x).is_positive_finite(), f64::NAN)
    }

    fn accurate_path([x, y]: [L::Float; 2]) -> [L::Float; 1] {
        [accurate::pow(x.to_f64(), y.to_f64())]
    }
}
