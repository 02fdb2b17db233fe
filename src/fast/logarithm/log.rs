//! The logarithms to the bases e, 2 and 10.

use super::avx512::{self, LOG2_ROWS, LOG10_ROWS, Terms};
use super::reduction::{Reduced, or_special};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::LOG10_2_PARTS;
use crate::tables::fast_log::{LOG2_ROW, LOG10_ROW};
use core::f64::consts::{LOG2_E, LOG10_2, LOG10_E};

/// The base of a logarithm.
pub trait Base {
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L>;

    /// The method of AVX-512, which takes any argument.
    fn log_by_rows<L: ReadsRows>(x: Vector<L>) -> Vector<L>;
}

pub struct E;

impl Base for E {
    #[inline(always)]
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L> {
        x.ln()
    }

    #[inline(always)]
    fn log_by_rows<L: ReadsRows>(x: Vector<L>) -> Vector<L> {
        avx512::ln(x)
    }
}

pub struct Two;

impl Base for Two {
    #[inline(always)]
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L> {
        x.ln_significand().mul_add(LOG2_E, x.k)
    }

    #[inline(always)]
    fn log_by_rows<L: ReadsRows>(x: Vector<L>) -> Vector<L> {
        let Terms { first, r } = Terms::of(x, &LOG2_ROWS, 1.0);
        r.mul_add(LOG2_ROW.at(r), first)
    }
}

pub struct Ten;

impl Base for Ten {
    #[inline(always)]
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L> {
        let small = x.ln_significand().mul_add(LOG10_E, x.k * LOG10_2_PARTS.part::<L>(1));
        x.k.mul_add(LOG10_2_PARTS.part::<L>(0), small)
    }

    #[inline(always)]
    fn log_by_rows<L: ReadsRows>(x: Vector<L>) -> Vector<L> {
        let Terms { first, r } = Terms::of(x, &LOG10_ROWS, LOG10_2);
        r.mul_add(LOG10_ROW.at(r), first)
    }
}

pub struct Logarithm<T, B>(PhantomData<(T, B)>);

pub type Log<T> = Logarithm<T, E>;
pub type Log2<T> = Logarithm<T, Two>;
pub type Log10<T> = Logarithm<T, Ten>;

impl<L: ReadsRows, B: Base> Kernel<L> for Logarithm<L::Float, B> {
    const INTERLEAVE: usize = 4;
    const TAKES_FOUR_ON_AVX512: bool = L::Float::IS_DOUBLE;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            return Attempt::finished(B::log_by_rows(x));
        }
        require!(is_ordinary(x));
        Attempt::finished(B::log(Reduced::of(x)))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        if const { is_avx512::<L>() } {
            return Attempt::finished(B::log_by_rows(x));
        }
        Attempt::finished(or_special(B::log(Reduced::of_any(x)), x))
    }
}
