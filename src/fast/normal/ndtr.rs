//! Φ(x), from Φ(−|x|).

use super::low_terms;
use crate::fast_kernels::error_function::gaussian_tail::{GaussianTail, assert_bound};
use crate::fast_kernels::exponential::reduction::{Scaled, reduce_sum};
use crate::fast_kernels::support::*;
use crate::rounded::normal as rounded;
use crate::tables::RegisterTable;
use crate::tables::fast_exp::EXPM1;
use crate::tables::fast_normal::{TAIL, TAIL_SLOPE_DENOMINATOR, TAIL_SLOPE_NUMERATOR};
use crate::tables::fast_normal::{TAIL_ROWS_ERROR, TAIL_ROWS_F32, TAIL_ROWS_INDEX};

/// Where the table ends. From here on, Φ rounds to 1.
const LIMIT: f64 = 8.5;
/// Adding this rounds to a multiple of 1/64, whose number is left in the low bits.
const SHIFTER: f64 = f64::SHIFTER / 64.0;

/// Φ(x), given Φ(−|x|).
#[inline(always)]
fn reflect<L: Lanes>(tail: Vector<L>, x: Vector<L>) -> Vector<L> {
    // Only AVX2's `f64` registers select by sign in one instruction.
    if const { L::Float::IS_DOUBLE && !is_avx512::<L>() } {
        return x.select_by_sign(tail, 1.0 - tail);
    }
    x.lt(0.0).select(tail, 1.0 - tail)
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
        let [c4, c5, c6, c7] = row.four_columns::<4>();
        let higher = c7.mul_add(h, c6).mul_add(h * h, c5.mul_add(h, c4));
        let tail = low_terms(row.four_columns::<0>(), higher, h);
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

const AVX512: GaussianTail<RegisterTable<32, 7>> =
    GaussianTail { table: TAIL_ROWS_F32, index: TAIL_ROWS_INDEX[0], curvature: 0.5 };
const _: () = assert_bound(TAIL_ROWS_ERROR);

/// Up to this size, Φ(−|x|) is a normal `f32`.
const SINGLE_LIMIT: f64 = 12.875;

/// Off AVX-512, Φ(−a) = e^(−a²/2)/(2.5a + g), where g = 2 − a·J(a) and J is rational.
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

    /// Only AVX-512 prepares. Elsewhere one pass keeps the divider and the FMA units busy together.
    type Prepared = Option<[Vector<L>; 3]>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size().at_most(SINGLE_LIMIT);
        if const { is_avx512::<L>() } { Some(AVX512.reduce(size)) } else { None }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], start: &Self::Prepared) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            let &Some(start) = start else { return Attempt::undone() };
            return Attempt::new(reflect(AVX512.normal(start), x), !x.lt(-SINGLE_LIMIT));
        }
        require!(x.raised_size().le(SINGLE_LIMIT));
        Attempt::finished(reflect(single_tail(x.raised_size()).normal(), x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size().min(14.5);
        let tail = if const { is_avx512::<L>() } {
            AVX512.finite(size)
        } else {
            single_tail(size).finite()
        };
        Attempt::finished(x.is_nan().select(x, reflect(tail, x)))
    }
}
