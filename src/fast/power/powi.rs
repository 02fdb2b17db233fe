//! x^n, for an `i32` exponent. An f64 lane holds its value, and an f32 lane its bits.

use super::exponent::Exponent;
use crate::accurate;
use crate::fast_kernels::support::*;

pub struct Powi<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L, 2> for Powi<f64> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        Exponent { value: n, excess: None }.main_path(x.abs(), x & Integer::nearest(n).parity())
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

/// The `i32` in a lane's bits, if the result is under 2^22 in size.
#[inline(always)]
fn short_integer<L: Singles>(n: Vector<L>) -> Vector<L> {
    n.int_add(f32::SHIFTER) - f32::SHIFTER
}

impl<L: Singles> Kernel<L, 2> for Powi<f32> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x, n]: [Vector<L>; 2], (): &()) -> Attempt<L> {
        let value = short_integer(n);
        require!(value.abs().lt(pow2(22)));
        Exponent { value, excess: None }.main_path(x.abs(), x & parity(n))
    }

    #[inline(always)]
    fn edge_path([x, n]: [Vector<L>; 2]) -> Attempt<L> {
        let high = short_integer(n.shr_signed(16)) * pow2(16);
        let Sum { hi, lo } = Sum::ordered(high, short_integer(n & Vector::bits(0xffff)));
        Exponent { value: hi, excess: Some(lo) }.edge_path(x.abs()).flip_sign(x & parity(n))
    }

    fn accurate_path([x, n]: [f32; 2]) -> [f32; 1] {
        [accurate::pow(x.into(), n.to_bits().cast_signed().into())]
    }
}
