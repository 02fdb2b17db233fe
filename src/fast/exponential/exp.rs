//! b^x, for the bases e, 2 and 10.

use super::reduction::{EXP_OVERFLOW, Scaled, exp_reduced, or_overflow, reduce, reduce_natural};
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::{EXP2, EXP10, LOG10_2_PARTS};
use core::f64::consts::{LN_2, LOG2_10, LOG10_2};

/// The base b of an exponential.
pub trait Base {
    /// log_b 2
    const STEP: f64;
    /// The least arguments at which b^x overflows, in `f64` and `f32`.
    const OVERFLOW: (f64, f64);

    fn power<L: Lanes>(x: Vector<L>) -> Scaled<L>;
}

pub struct E;

impl Base for E {
    const STEP: f64 = LN_2;
    const OVERFLOW: (f64, f64) = EXP_OVERFLOW;

    #[inline(always)]
    fn power<L: Lanes>(x: Vector<L>) -> Scaled<L> {
        exp_reduced(reduce_natural(x))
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
}

pub struct Exponential<T, B>(PhantomData<(T, B)>);

pub type Exp<T> = Exponential<T, E>;
pub type Exp2<T> = Exponential<T, Two>;
pub type Exp10<T> = Exponential<T, Ten>;

impl<L: Lanes, B: Base> Kernel<L> for Exponential<L::Float, B> {
    const INTERLEAVE: usize = 4;

    type Prepared = ();

    #[inline(always)]
    fn evaluate([x]: [Vector<L>; 1], (): &()) -> Attempt<L> {
        require!(x.abs().le(Scaled::<L>::NORMAL * B::STEP));
        Attempt::finished(B::power(x.perturbed()).normal())
    }

    #[inline(always)]
    fn edge_path([x]: [Vector<L>; 1]) -> Attempt<L> {
        let power = B::power(x.perturbed().max(Scaled::<L>::ZERO * B::STEP)).finite();
        Attempt::finished(or_overflow(power, x, B::OVERFLOW))
    }
}
