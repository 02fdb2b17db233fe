//! x/(1 + e^−x).

use crate::fast_kernels::exponential::reduction::reduce_natural;
use crate::fast_kernels::support::*;
use crate::rounded::extremes::halved;
use crate::tables::fast_exp::EXPM1;
use core::f64::consts::LN_2;

/// From this power of two up, the 1 is lost in the sum, and the quotient is still normal.
const fn large_power<L: Lanes>() -> f64 {
    (L::Float::BIAS - 7) as f64
}

/// k and r of e^−x. Beyond the clamp, the result is x.
#[inline(always)]
fn reduce<L: Lanes>(x: Vector<L>) -> (Integer<L>, Vector<L>) {
    reduce_natural(-x.min(by_width::<L>(40.0, 20.0)))
}

// The worst case is a large 2^k with e^r = √½. Where the denominator is nearer a power of two, its
// rounding grows by less than the errors of e^r shrink.
const _: () = assert_ulps(&[
    0.26, // r
    0.25, // the polynomial
    0.38, // the terms from r² on: five roundings of 0.076 of e^r
    0.36, // their sum with r, which is under 1/2
    0.71, // the denominator, whose significand is √2
    0.5,  // the quotient
]);

/// numerator/(1 + 2^k·e^r). What the sum 1 + 2^k loses of the 1 is added to the small terms.
#[inline(always)]
fn quotient<L: Lanes>(numerator: Vector<L>, k: Integer<L>, r: Vector<L>) -> Vector<L> {
    let power = k.exponent_bits().int_add(1.0);
    let (head, linear) = (Sum::ordered(power, Vector::splat(1.0)), power * r);
    numerator / (head.hi + (linear + linear.mul_add(r * EXPM1.at(r), head.lo)))
}

pub struct Silu<T>(PhantomData<T>);

impl<L: Lanes> Kernel<L> for Silu<L::Float> {
    const INTERLEAVE: usize = 3;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.ge((1.0 - large_power::<L>()) * LN_2) & x.abs().ge(tiny::<L>()));
        let (k, r) = reduce(x);
        Attempt::finished(quotient(x, k, r))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let ordinary = x.abs().ge(tiny::<L>());
        // From this argument down, the result is zero.
        let bounded = ordinary.select(x.max(by_width::<L>(-755.0, -110.0)), 1.0);
        let (k, r) = reduce(bounded);
        let first = k.at_most(large_power::<L>());
        let rest = first.exponent_bits().int_sub(k.exponent_bits());
        let size = times_power(quotient(bounded.abs(), first, r), rest);
        let result = ordinary.select(size | x.sign(), halved(x, x.gt(0.0)));
        Attempt::finished(result).except(x.is_nan(), x)
    }
}
