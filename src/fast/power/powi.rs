//! x^n, for an `i32` exponent. An f64 lane holds its value, and an f32 lane its bits.

use super::exponent::{Exponent, logarithm};
use super::moderate;
use crate::accurate;
use crate::fast_kernels::support::*;

pub struct Powi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L, 2> for Powi<f64> {
    const INTERLEAVE: usize = 4;
    const TAKES_FOUR_ON_AVX512: bool = true;

    type Prepared = Sum<L>;

    const PREPARES: bool = moderate::serves::<L>();

    #[inline(always)]
    fn prepare([x, _]: [Vector<L>; 2]) -> Sum<L> {
        logarithm(x.abs())
    }

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], &logarithm: &Sum<L>) -> Attempt<L> {
        Exponent { value: n, excess: None }.main_path(
            x.abs(),
            logarithm,
            x & Integer::nearest(n).parity(),
        )
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let sign = x & Integer::nearest(n).parity();
        Exponent { value: n, excess: None }.edge_path(x.abs()).flip_sign(sign)
    }

    fn accurate_path([x, n]: [f64; 2]) -> [f64; 1] {
        [accurate::pow(x, n)]
    }
}

impl<L: Singles> Kernel<L, 2> for Powi<f32> {
    const INTERLEAVE: usize = 4;

    type Prepared = Sum<L>;

    const PREPARES: bool = moderate::serves::<L>();

    #[inline(always)]
    fn prepare([x, _]: [Vector<L>; 2]) -> Sum<L> {
        logarithm(x.abs())
    }

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], &logarithm: &Sum<L>) -> Attempt<L> {
        let value = n.small_int_value();
        // With FMA the limit is lower, and no larger integer is taken for one below it.
        if const { !L::FUSED } {
            require!(value.abs().lt(pow2(22)));
        }
        Exponent { value, excess: None }.main_path(x.abs(), logarithm, x & parity(n))
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let high = n.shr_signed(16).small_int_value() * pow2(16);
        let Sum { hi, lo } = Sum::ordered(high, (n & Vector::bits(0xffff)).small_int_value());
        Exponent { value: hi, excess: Some(lo) }.edge_path(x.abs()).flip_sign(x & parity(n))
    }

    fn accurate_path([x, n]: [f32; 2]) -> [f32; 1] {
        [accurate::pow(x.into(), n.to_bits().cast_signed().into())]
    }
}
