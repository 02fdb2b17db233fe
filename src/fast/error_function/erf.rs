//! The error function. On AVX-512 it is a piecewise polynomial in registers. Elsewhere `f64` reads
//! the default tier's table, and `f32` has one formula for the whole range.

use super::columns::Columns;
use super::constant_and_rest;
use crate::fast_kernels::support::*;
use crate::tables::error_function::ERF;
use crate::tables::fast_erf::{
    ERF_ROWS_ERROR, ERF_ROWS_F32, ERF_ROWS_F64, ERF_ROWS_STEP, STRETCHED_ERF,
};
use core::f64::consts::FRAC_2_SQRT_PI;

// The rows in registers.
const _: () = assert_ulps(&[
    ERF_ROWS_ERROR,
    0.02, // the second chain of the high terms
    0.5,  // the last rounding
]);

/// erf of a magnitude on AVX-512.
#[inline(always)]
fn from_registers<L: Lanes>(rows: &impl Columns<L>, size: Vector<L>) -> Vector<L> {
    let step = ERF_ROWS_STEP.part::<L>(0);
    // By the end of the last row, erf rounds to 1.
    let size = size.at_most(by_width::<L>(15.49, 31.49) * step);
    let shifted = size.mul_add(1.0 / step, L::Float::SHIFTER);
    rows.polynomial(0, shifted, (shifted - L::Float::SHIFTER).mul_add(-step, size))
}

/// A magnitude's point in the table in memory, and its offset from that.
#[inline(always)]
fn nearest_point<L: Doubles>(size: Vector<L>) -> [Vector<L>; 2] {
    let size = size.at_most(5.9375);
    let point = ERF.grid.near(size);
    [point.0, size - ERF.grid.centre(&point)]
}

// The table in memory errs most in its second row, where |h| and the result are both near 2^-8.
// Just under a power of two, all results are tried.
const _: () = assert_ulps_between_powers(&[
    0.5, // the rounding of c1
    0.5, // the sum with c1
    0.5, // its product with h, without FMA
    0.5, // the sum with the low part of c0
    0.1, // the higher terms
    0.5, // the sum with c0
]);

#[inline(always)]
fn from_memory<L: Doubles>([point, h]: &[Vector<L>; 2]) -> Vector<L> {
    let (constant, rest) = constant_and_rest(ERF, point, *h);
    constant + rest
}

pub struct Erf<T>(PhantomData<T>);

impl<L: Doubles> Kernel<L> for Erf<f64> {
    /// The point for the table in memory.
    type Prepared = Option<[Vector<L>; 2]>;

    #[inline(always)]
    fn prepare([x]: [Vector<L>; 1]) -> Self::Prepared {
        if const { is_avx512::<L>() } || is_minute(x.abs()).any() {
            return None;
        }
        Some(nearest_point(x.abs()))
    }

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], point: &Self::Prepared) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            require!(!is_minute(x.abs()));
            return Attempt::finished(from_registers(&ERF_ROWS_F64, x.abs()) | x.sign());
        }
        let Some(point) = point else { return Attempt::undone() };
        Attempt::finished(from_memory(point) | x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = (!is_minute(x.abs())).keep(x.abs());
        let result = if const { is_avx512::<L>() } {
            from_registers(&ERF_ROWS_F64, size)
        } else {
            from_memory(&nearest_point(size))
        };
        linear_if_minute(result | x.sign(), x, FRAC_2_SQRT_PI)
    }
}

/// Off AVX-512, erf x = w/√(E + w²), where w is an odd polynomial in x. The larger w grows, the less its
/// error counts, and the quotient cannot exceed 1. E = 11/16 puts w and the root high in their binades,
/// where relative rounding errors are small, wherever erf x is high in its own.
#[inline(always)]
fn single_erf<L: Singles>(size: Vector<L>) -> Vector<L> {
    if const { is_avx512::<L>() } {
        return from_registers(&ERF_ROWS_F32, size);
    }
    let size = size.at_most(4.0);
    let w = size.mul_add(polynomial(&STRETCHED_ERF.coefficients, square(size)), size);
    w / w.mul_add(w, 11.0 / 16.0).sqrt()
}

impl<L: Singles> Kernel<L> for Erf<f32> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(!is_minute(x.abs()));
        Attempt::finished(single_erf(x.abs()) | x.sign())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let size = (!is_minute(x.abs())).keep(x.abs());
        linear_if_minute(single_erf(size) | x.sign(), x, FRAC_2_SQRT_PI)
    }
}
