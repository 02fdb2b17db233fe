//! Φ(x), from Φ(−|x|).

use super::low_terms;
use crate::fast_kernels::exponential::reduction::{Scaled, reduce_sum};
use crate::fast_kernels::support::*;
use crate::rounded::normal as rounded;
use crate::tables::fast_exp::EXPM1;
use crate::tables::fast_normal::{TAIL, TAIL_SLOPE_DENOMINATOR, TAIL_SLOPE_NUMERATOR};

/// Where the table ends. From here on, Φ rounds to 1.
const LIMIT: f64 = 8.5;
/// Adding this rounds to a multiple of 1/64, whose number is left in the low bits.
const SHIFTER: f64 = f64::SHIFTER / 64.0;

/// Φ(x), given Φ(−|x|).
#[inline(always)]
fn reflect<L: Lanes>(tail: Vector<L>, x: Vector<L>) -> Vector<L> {
    x.select_by_sign(tail, 1.0 - tail)
}

pub struct Ndtr<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Ndtr<f64> {
    type Prepared = (Vector<L>, Vector<L>);

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size().min(LIMIT);
        let shifted = size + SHIFTER;
        (shifted, size - (shifted - SHIFTER))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (shifted, h): &Self::Prepared) -> Attempt<L> {
        let (row, h) = (TAIL.row(shifted, 0), *h);
        let ((c4, c5), (c6, c7)) = (row.columns::<4>(), row.columns::<6>());
        let higher = c7.mul_add(h, c6).mul_add(h * h, c5.mul_add(h, c4));
        let tail = low_terms([row.columns::<0>(), row.columns::<2>()], higher, h);
        Attempt::new(reflect(tail, x), x.ge(-LIMIT))
    }

    /// Below the table, this takes the default tier's estimate, whether or not it passes the
    /// rounding test.
    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let (inside, mut result) = (x.ge(-LIMIT), x);
        if x.lt(-LIMIT).any() {
            result = <rounded::Ndtr<f64>>::edge_path([x]).value();
        }
        if inside.any() {
            result = inside.select(Self::main_path([x]).value(), result);
        }
        Attempt::finished(result)
    }
}

/// Φ(−a) = e^(−a²/2)/(2.5a + g), where g = 2 − a·J(a) and J is rational.
#[inline(always)]
fn single_tail<L: Singles>(a: Vector<L>) -> Scaled<L> {
    let g = (-a).mul_add(TAIL_SLOPE_NUMERATOR.at(a) / TAIL_SLOPE_DENOMINATOR.at(a), 2.0);
    let line = Sum::product(a, 2.5);
    let inverse = 1.0 / (line.hi + g);
    // The relative error that the sum and the division have left in the inverse.
    let shortfall = (-inverse).mul_add(g, cancelling_mul_add(-inverse, line.hi, 1.0));
    let shortfall = (-inverse).mul_add(line.lo, shortfall);

    let exponent = Sum::product(a * -0.5, a);
    let (k, r) = reduce_sum(exponent, exponent.hi);
    // e^r·(1 + shortfall) − 1.
    let growth = r + r.mul_add(r.mul_add(EXPM1.at(r), shortfall), shortfall);
    Scaled { value: inverse.mul_add(growth, inverse), k }
}

impl<L: Singles> Kernel<L> for Ndtr<f32> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let size = x.raised_size();
        require!(size.le(12.875));
        Attempt::finished(reflect(single_tail(size).normal(), x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let tail = single_tail(x.raised_size().min(14.5)).finite();
        Attempt::finished(x.is_nan().select(x, reflect(tail, x)))
    }
}
