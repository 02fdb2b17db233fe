//! b^x, for the bases e, 2 and 10.

use super::reduction::{
    EXP_OVERFLOW, OFFSET, Scaled, exp_reduced, or_overflow, reduce, reduce_natural,
};
use super::tabulated::{RowPolynomial, Steps, TABLE_ERROR, is_tabulated};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::*;
use core::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

/// The base b of an exponential.
pub trait Base {
    /// log_b 2
    const STEP: f64;
    /// The least arguments at which b^x overflows, in `f64` and `f32`.
    const OVERFLOW: (f64, f64);

    fn power<L: Lanes>(x: Vector<L>) -> Scaled<L>;

    /// n and b^r − 1, for the method with a table.
    fn factors<L: ReadsRows>(x: Vector<L>) -> (Steps<L>, Vector<L>);
}

const EXP_SLOPE: RowPolynomial<6, 2> = RowPolynomial(EXP_ROW, EXP_STEP);
const EXP2_SLOPE: RowPolynomial<6, 2> = RowPolynomial(EXP2_ROW, EXP2_STEP);
const EXP10_SLOPE: RowPolynomial<6, 2> = RowPolynomial(EXP10_ROW, EXP10_STEP);

// The bound with a table.
// Just under a power of two, S is that power, which is exact.
const _: () = assert_ulps_between_powers(&[
    TABLE_ERROR,
    (EXP_SLOPE.error(EXP_ROW_ERROR))
        .max(EXP2_SLOPE.error(EXP2_ROW_ERROR))
        .max(EXP10_SLOPE.error(EXP10_ROW_ERROR)),
    0.5, // the last rounding
         // A subnormal result is rounded again, but its ulp is at least twice as large.
]);

pub struct E;

impl Base for E {
    const STEP: f64 = LN_2;
    const OVERFLOW: (f64, f64) = EXP_OVERFLOW;

    #[inline(always)]
    fn power<L: Lanes>(x: Vector<L>) -> Scaled<L> {
        exp_reduced(reduce_natural(x))
    }

    #[inline(always)]
    fn factors<L: ReadsRows>(x: Vector<L>) -> (Steps<L>, Vector<L>) {
        let (steps, r) = Steps::reduce(x, LOG2_E, &LN_2_PARTS);
        (steps, r * EXP_SLOPE.at(r))
    }
}

pub struct Two;

impl Base for Two {
    const STEP: f64 = 1.0;
    const OVERFLOW: (f64, f64) = (1024.0, 128.0);

    #[inline(always)]
    fn power<L: Lanes>(x: Vector<L>) -> Scaled<L> {
        let k = Integer::nearest(x);
        let r = x - k.value();
        Scaled { value: EXP2.at(r).mul_add(r, 1.0), k }
    }

    #[inline(always)]
    fn factors<L: ReadsRows>(x: Vector<L>) -> (Steps<L>, Vector<L>) {
        let steps = Steps::nearest(x);
        let r = x - steps.n;
        (steps, r * EXP2_SLOPE.at(r))
    }
}

pub struct Ten;

impl Base for Ten {
    const STEP: f64 = LOG10_2;
    const OVERFLOW: (f64, f64) = (308.25471555991675, 38.53184);

    #[inline(always)]
    fn power<L: Lanes>(x: Vector<L>) -> Scaled<L> {
        let (k, r) = reduce(x, LOG2_10, &LOG10_2_PARTS);
        Scaled { value: EXP10.at(r).mul_add(r, 1.0), k }
    }

    #[inline(always)]
    fn factors<L: ReadsRows>(x: Vector<L>) -> (Steps<L>, Vector<L>) {
        let (steps, r) = Steps::reduce(x, LOG2_10, &LOG10_2_PARTS);
        (steps, r * EXP10_SLOPE.at(r))
    }
}

pub struct Exponential<T, B>(PhantomData<(T, B)>);

pub type Exp<T> = Exponential<T, E>;
pub type Exp2<T> = Exponential<T, Two>;
pub type Exp10<T> = Exponential<T, Ten>;

impl<L: ReadsRows, B: Base> Kernel<L> for Exponential<L::Float, B> {
    // Reading a table in memory takes many integer registers.
    const INTERLEAVE: usize = if L::FUSED && L::Float::IS_DOUBLE { 2 } else { 4 };
    const TAKES_FOUR_ON_AVX512: bool = L::Float::IS_DOUBLE;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        let limit = Scaled::<L>::NORMAL * B::STEP;
        if const { !is_avx512::<L>() } {
            require!(x.abs().le(limit));
        } else if !x.are_within(limit) {
            // Masks of −∞ are common, and AVX-512 has the registers to serve them without a detour.
            return Self::edge_path([x]);
        }
        if const { is_tabulated::<L>() } {
            let (steps, excess) = B::factors(x.perturbed());
            return Attempt::finished(steps.times_one_plus(excess));
        }
        Attempt::finished(B::power(x.perturbed()).normal())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let bounded = x.perturbed().max(Scaled::<L>::ZERO * B::STEP);
        let power = if const { is_tabulated::<L>() } {
            let (steps, excess) = B::factors(bounded.min(-Scaled::<L>::ZERO * B::STEP));
            let offset = bounded.sign() | OFFSET;
            Scaled {
                value: steps.minus(offset).times_one_plus(excess),
                k: Integer::nearest(offset),
            }
        } else {
            B::power(bounded)
        };
        Attempt::finished(or_overflow(power.finite(), x, B::OVERFLOW))
    }
}
