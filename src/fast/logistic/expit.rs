//! 1/(1 + e^−x).

use crate::fast_kernels::exponential::reduction::{Scaled, reduce_natural};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::EXPM1;
use core::f64::consts::LN_2;

/// From this argument up, the result is 1.
const SATURATED: f64 = 40.0;
/// From this power of two up, the 1 is lost in the sum, and the quotient is still normal.
const LARGE_POWER: f64 = 120.0;

/// k and r of e^−x. NaN stays NaN.
#[inline(always)]
fn reduce<L: Lanes>(x: Vector<L>) -> (Integer<L>, Vector<L>) {
    reduce_natural(signed_stand_in(-x).at_least(-SATURATED))
}

/// 1/(1 + 2^k·e^r). Adding 2^k last spares the rounding of e^r.
#[inline(always)]
fn quotient<L: Lanes>(k: Integer<L>, r: Vector<L>) -> Vector<L> {
    let power = k.exponent_bits().int_add(1.0);
    1.0 / (r.mul_add(r * EXPM1.at(r), r).mul_add(power, 1.0) + power)
}

pub struct Expit<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Expit<L::Float> {
    const INTERLEAVE: usize = 3;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.ge(-Scaled::<L>::NORMAL * LN_2));
        let (k, r) = reduce(x);
        Attempt::finished(quotient(k, r))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (k, r) = reduce(x.max(Scaled::<L>::ZERO * LN_2));
        let first = k.at_most(LARGE_POWER);
        let rest = first.exponent_bits().int_sub(k.exponent_bits());
        Attempt::finished(times_power(quotient(first, r), rest)).except(x.is_nan(), x)
    }
}
