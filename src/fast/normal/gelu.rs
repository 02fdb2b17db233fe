//! x·Φ(x) = max(x, 0) − a·Φ(−a), where a = |x|.
//!
//! These are the methods of `ndtr`, with the factor a taken in before their last rounding.

use crate::fast_kernels::exponential::reduction::{Scaled, reduce_sum};
use crate::fast_kernels::support::*;
use crate::rounded::extremes::halved;
use crate::rounded::normal as rounded;
use crate::tables::fast_exp::EXPM1;
use crate::tables::fast_normal::{TAIL, TAIL_SLOPE_DENOMINATOR, TAIL_SLOPE_NUMERATOR};

/// Where the table ends. From here on, the result is x.
const LIMIT: f64 = 8.5;
/// Adding this rounds to a multiple of 1/64, whose number is left in the low bits.
const SHIFTER: f64 = f64::SHIFTER / 64.0;

/// The result, given a·Φ(−a).
#[inline(always)]
fn reflect<L: Lanes>(tail: Vector<L>, x: Vector<L>) -> Vector<L> {
    x.max(-0.0) - tail
}

/// Adds the results for tiny arguments and for NaN.
#[inline(always)]
fn completed<L: Lanes>(result: Vector<L>, x: Vector<L>) -> Attempt<L> {
    let result = x.abs().lt(tiny::<L>()).select(halved(x, x.gt(0.0)), result);
    Attempt::finished(x.is_nan().select(x, result))
}

// For a negative x. The terms after the first are under 0.07 of the result.
const _: () = assert_ulps(&[
    1.07, // the first coefficient
    0.53, // the interpolation at the end of the table: 500·h⁸/128 of that coefficient
    0.36, // the later terms: five roundings, and 0.14 of one for those from h² on
    0.5,  // the sum
]);

// For a positive x, where a·Φ(−a) is at most the result, and the interpolation's error is lost.
const _: () = assert_ulps(&[
    0.5,  // the first coefficient, which is at most 1/2, where Φ(x) is at least that
    0.10, // the later terms
    1.0,  // the sum
    0.5,  // the difference
]);

pub struct Gelu<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Gelu<f64> {
    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size().min(LIMIT);
        (size, size + SHIFTER)
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (size, shifted): &Self::Prepared) -> Attempt<L> {
        let (row, h) = (TAIL.row(shifted, 0), *size - (*shifted - SHIFTER));
        let (h2, [c4, c5, c6, c7]) = (h * h, row.four_columns::<4>());
        let higher = c7.mul_add(h, c6).mul_add(h2, c5.mul_add(h, c4));
        let [c0, c1, c2, c3] = row.four_columns::<0>();
        let slope = higher.mul_add(h2, c3.mul_add(h, c2)).mul_add(h, c1);
        let tail = Sum::product(*size, c0).plus_small_product(*size * h, slope);
        Attempt::new(reflect(tail.hi + tail.lo, x), x.ge(-LIMIT) & x.abs().ge(tiny::<L>()))
    }

    /// Below the table, this takes the default tier's estimate, whether or not it passes the
    /// rounding test.
    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (inside, mut result) = (x.ge(-LIMIT), x);
        if x.lt(-LIMIT).any() {
            result = <rounded::Gelu<f64>>::edge_path([x]).value();
        }
        if inside.any() {
            result = inside.select(Self::main_path([x]).value(), result);
        }
        completed(result, x)
    }
}

/// Up to this size, a·Φ(−a) is a normal `f32`.
const SINGLE_LIMIT: f64 = 12.875;

/// a·Φ(−a) = e^(−a²/2)·a/(2.5a + g), where g = 2 − a·J(a) and J is rational. The worst cases of its
/// roundings add up to over 3 ulp, so its bound rests on the sweep of all arguments.
#[inline(always)]
fn single_tail<L: Singles>(a: Vector<L>) -> Scaled<L> {
    let g = (-a).mul_add(TAIL_SLOPE_NUMERATOR.at(a) / TAIL_SLOPE_DENOMINATOR.at(a), 2.0);
    let line = Sum::product(a, 2.5);
    let inverse = 1.0 / (line.hi + g);
    let ratio = a * inverse;
    let remainder = (-ratio).mul_add(g, cancelling_mul_add(-ratio, line.hi, a));
    let shortfall = (-ratio).mul_add(line.lo, remainder) * inverse;

    let exponent = Sum::product(a * -0.5, a);
    let (k, r) = reduce_sum(exponent, exponent.hi);
    let growth = r.mul_add(r * EXPM1.at(r), r);
    Scaled { value: ratio + ratio.mul_add(growth, shortfall * (growth + 1.0)), k }
}

impl<L: Singles> Kernel<L> for Gelu<f32> {
    const INTERLEAVE: usize = 3;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.ge(-SINGLE_LIMIT) & x.abs().ge(tiny::<L>()));
        Attempt::finished(reflect(single_tail(x.abs().min(SINGLE_LIMIT)).normal(), x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        completed(reflect(single_tail(x.raised_size().min(14.5)).finite(), x), x)
    }
}
