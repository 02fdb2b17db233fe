//! 1/(1 + e^−x).

use crate::fast_kernels::exponential::reduction::{OFFSET, Scaled, reduce_natural};
use crate::fast_kernels::exponential::tabulated::{
    RowPolynomial, Steps, TABLE_ERROR, is_tabulated,
};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::{EXP_STEP, EXPM1, FINE_EXP_ROW, FINE_EXP_ROW_ERROR, LN_2_PARTS};
use core::f64::consts::{LN_2, LOG2_E};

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

/// The method with a table, with e^−x divided by `2^offset`.
#[inline(always)]
fn tabulated_quotient<L: ReadsRows>(x: Vector<L>, offset: Vector<L>) -> Vector<L> {
    const SLOPE: RowPolynomial<6, 3> = RowPolynomial(FINE_EXP_ROW, EXP_STEP);
    // The denominator is (1 + S·r·slope) + S. The error of e^−x counts by S/(1 + S), and the
    // rounding of the first sum by little more than 1/(1 + S), so together they are the larger.
    // A result just under a power of two can only pass it if the denominator is rounded to below
    // such a power. The second sum then errs by 0.5 at most.
    const _: () = assert_ulps_between_powers(&[
        TABLE_ERROR + SLOPE.error(FINE_EXP_ROW_ERROR) + 0.03,
        1.0, // the second sum
        0.5, // the quotient
    ]);
    let (steps, r) = Steps::reduce(-x.perturbed().at_most(SATURATED), LOG2_E, &LN_2_PARTS);
    let power = steps.minus(offset).power();
    1.0 / (power.mul_add(r * SLOPE.at(r), 1.0) + power)
}

pub struct Expit<T>(PhantomData<T>);

impl<L: ReadsRows> Kernel<L> for Expit<L::Float> {
    // Reading a table in memory takes many integer registers.
    const INTERLEAVE: usize = if L::FUSED && L::Float::IS_DOUBLE { 2 } else { 3 };
    const TAKES_FOUR_ON_AVX512: bool = L::Float::IS_DOUBLE;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.ge(-Scaled::<L>::NORMAL * LN_2));
        if const { is_tabulated::<L>() } {
            return Attempt::finished(tabulated_quotient(x, Vector::splat(0.0)));
        }
        let (k, r) = reduce(x);
        Attempt::finished(quotient(k, r))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        if const { is_tabulated::<L>() } {
            let offset = x.lt(-Scaled::<L>::NORMAL * LN_2).keep(OFFSET);
            let value = tabulated_quotient(x.max(Scaled::<L>::ZERO * LN_2), offset);
            let result = Scaled { value, k: Integer::nearest(-offset) }.finite();
            return Attempt::finished(result).except(x.is_nan(), x);
        }
        let (k, r) = reduce(x.max(Scaled::<L>::ZERO * LN_2));
        let first = k.at_most(LARGE_POWER);
        let rest = first.exponent_bits().int_sub(k.exponent_bits());
        Attempt::finished(times_power(quotient(first, r), rest)).except(x.is_nan(), x)
    }
}
