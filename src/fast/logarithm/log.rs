//! The logarithms to the bases e, 2 and 10.

use super::reduction::{Reduced, or_special};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::LOG10_2_PARTS;
use core::f64::consts::{LOG2_E, LOG10_E};

/// The base of a logarithm.
pub trait Base {
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L>;
}

pub struct E;

impl Base for E {
    #[inline(always)]
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L> {
        x.ln()
    }
}

pub struct Two;

impl Base for Two {
    #[inline(always)]
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L> {
        x.ln_significand().mul_add(LOG2_E, x.k)
    }
}

pub struct Ten;

impl Base for Ten {
    #[inline(always)]
    fn log<L: Lanes>(x: Reduced<L>) -> Vector<L> {
        let small = x.ln_significand().mul_add(LOG10_E, x.k * LOG10_2_PARTS.part::<L>(1));
        x.k.mul_add(LOG10_2_PARTS.part::<L>(0), small)
    }
}

pub struct Logarithm<T, B>(PhantomData<(T, B)>);

pub type Log<T> = Logarithm<T, E>;
pub type Log2<T> = Logarithm<T, Two>;
pub type Log10<T> = Logarithm<T, Ten>;

impl<L: Lanes, B: Base> Kernel<L> for Logarithm<L::Float, B> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(is_ordinary(x));
        Attempt::finished(B::log(Reduced::of(x)))
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        Attempt::finished(or_special(B::log(Reduced::of_any(x)), x))
    }
}
