//! The complementary error function. Off AVX-512, it is e^(−x²) times a slowly varying factor.

use super::constant_and_rest;
use super::gaussian_tail::{GaussianTail, assert_bound};
use crate::fast_kernels::exponential::reduction::{Scaled, reduce_sum};
use crate::fast_kernels::support::*;
use crate::numeric::GridPoint;
use crate::tables::error_function::SCALED_ERFC;
use crate::tables::fast_erf::{ERFC_ROWS_ERROR, ERFC_ROWS_F32, ERFC_ROWS_F64, ERFC_ROWS_INDEX};
use crate::tables::fast_erf::{ERFC_SLOPE_DENOMINATOR, ERFC_SLOPE_NUMERATOR};
use crate::tables::fast_exp::EXPM1;
use crate::tables::{Avx512Table, RegisterTable};

const AVX512_F64: GaussianTail<Avx512Table<15>> =
    GaussianTail { table: ERFC_ROWS_F64, index: ERFC_ROWS_INDEX[0], curvature: 1.0 };
const AVX512_F32: GaussianTail<RegisterTable<32, 7>> =
    GaussianTail { table: ERFC_ROWS_F32, index: ERFC_ROWS_INDEX[1], curvature: 1.0 };
const _: () = assert_bound(ERFC_ROWS_ERROR);

/// Up to here, erfc x is normal.
const fn limit<L: Lanes>() -> f64 {
    by_width::<L>(26.5, 9.1)
}

/// k and r such that e^(−x²) = 2^k·e^r.
#[inline(always)]
fn gaussian<L: Lanes>(x: Vector<L>) -> (Integer<L>, Vector<L>) {
    let exponent = Sum::product(-x, x);
    reduce_sum(exponent, exponent.hi)
}

/// erfc x, given erfc |x|.
#[inline(always)]
fn reflect<L: Lanes>(positive: Vector<L>, x: Vector<L>) -> Vector<L> {
    x.lt(0.0).select(2.0 - positive, positive)
}

/// x itself, its point in the default tier's table of the factor, and e^r − 1.
#[inline(always)]
fn double_start<L: Doubles>(x: Vector<L>) -> [Vector<L>; 3] {
    let r = gaussian(x).1;
    [x, SCALED_ERFC.grid.near(x).0, (r * r).mul_add(EXPM1.at(r), r)]
}

// The worst case is without FMA, where e^r is √½. An error of u in e^r − 1 is then 1.42u in the result.
// Just under a power of two, all results are tried.
const _: () = assert_ulps_between_powers(&[
    0.26, // the rounding of r, which is under 1/2
    0.08, // the polynomial, which errs by 2^-55.5 of e^r − 1
    0.36, // the roundings of r²·P(r), which is under 0.054
    0.36, // the sum e^r − 1, which is under 1/2
    0.83, // the factor as one float and its product with that, each 0.415 of the result
    0.42, // the sum with the rest of the factor
    0.03, // the errors of that rest, which is under 1/200 of the factor
    0.5,  // the last rounding
]);

#[inline(always)]
fn double_erfc<L: Doubles>([x, point, growth]: &[Vector<L>; 3]) -> Scaled<L> {
    let h = *x - SCALED_ERFC.grid.centre(&GridPoint(*point));
    let (constant, rest) = constant_and_rest(SCALED_ERFC, point, h);
    Scaled { value: constant + (constant + rest).mul_add(*growth, rest), k: gaussian(*x).0 }
}

pub struct Erfc<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Erfc<f64> {
    const INTERLEAVE: usize = 4;

    type Prepared = [Vector<L>; 3];

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size().at_most(limit::<L>());
        if const { is_avx512::<L>() } { AVX512_F64.reduce(size) } else { double_start(size) }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], start: &Self::Prepared) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            return Attempt::new(reflect(AVX512_F64.normal(*start), x), !x.gt(limit::<L>()));
        }
        require!(x.le(limit::<L>()));
        Attempt::finished(reflect(double_erfc(start).normal(), x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size().min(27.25);
        let positive = if const { is_avx512::<L>() } {
            AVX512_F64.finite(size)
        } else {
            double_erfc(&double_start(size)).finite()
        };
        Attempt::finished(x.is_nan().select(x, reflect(positive, x)))
    }
}

/// erfc x = e^(−x²)/(2x + g), where g = 1 − x·J(x) and J is rational, for x ≥ 0.
#[inline(always)]
fn single_erfc<L: Singles>(x: Vector<L>) -> Scaled<L> {
    let g = (-x).mul_add(ERFC_SLOPE_NUMERATOR.at(x) / ERFC_SLOPE_DENOMINATOR.at(x), 1.0);
    let inverse = 1.0 / (x + x + g);
    // The relative error that the sum and the division have left in the inverse.
    let shortfall = (-inverse).mul_add(g, cancelling_mul_add(-inverse, x + x, 1.0));

    let (k, r) = gaussian(x);
    // e^r·(1 + shortfall) − 1.
    let growth = r + r.mul_add(r.mul_add(EXPM1.at(r), shortfall), shortfall);
    Scaled { value: inverse.mul_add(growth, inverse), k }
}

impl<L: Singles> Kernel<L> for Erfc<f32> {
    const INTERLEAVE: usize = 4;

    /// Only AVX-512 prepares. Elsewhere one pass keeps the divider and the FMA units busy together.
    type Prepared = Option<[Vector<L>; 3]>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        let size = x.raised_size().at_most(limit::<L>());
        if const { is_avx512::<L>() } { Some(AVX512_F32.reduce(size)) } else { None }
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], start: &Self::Prepared) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            let &Some(start) = start else { return Attempt::undone() };
            return Attempt::new(reflect(AVX512_F32.normal(start), x), !x.gt(limit::<L>()));
        }
        require!(x.raised_size().le(limit::<L>()));
        Attempt::finished(reflect(single_erfc(x.raised_size()).normal(), x))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = x.raised_size().min(10.1);
        let positive = if const { is_avx512::<L>() } {
            AVX512_F32.finite(size)
        } else {
            single_erfc(size).finite()
        };
        Attempt::finished(x.is_nan().select(x, reflect(positive, x)))
    }
}
