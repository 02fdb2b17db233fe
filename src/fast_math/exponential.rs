//! b^x = 2^k · b^r, where x = k·log_b 2 + r and b^r is between √½ and √2.

use super::support::*;
use crate::tables::fast_exp::{EXP, EXP2, EXP10, EXPM1, LN_2_PARTS, LOG10_2_PARTS};
use core::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

/// The positive number `value·2^k`.
#[derive(Clone, Copy)]
pub struct Scaled<L> {
    pub value: Vector<L>,
    pub k: Integer<L>,
}

impl<L: Lanes> Scaled<L> {
    /// A value between √½ and √2 gives a normal number for any `|k|` up to this.
    pub const NORMAL: f64 = L::Float::BIAS as f64 - 2.0;
    /// With this `k`, such a value rounds to zero.
    pub const ZERO: f64 = -(Normalized::<L>::SHIFT + 2) as f64;

    /// The number, if it is normal.
    #[inline(always)]
    pub fn normal(self) -> Vector<L> {
        self.value.int_add(self.k.exponent_bits())
    }

    /// The number, if it does not overflow, with no arithmetic on subnormals.
    #[inline(always)]
    pub fn finite(self) -> Vector<L> {
        // Adding what will become the smallest normal number puts the last place where a subnormal
        // has it. For k > 0 the bits wrap around to a number that is not positive.
        let min_normal = Vector::splat(L::Float::MIN_NORMAL).int_sub(self.k.exponent_bits());
        let subnormal = (self.value + min_normal).int_sub(min_normal);
        self.value.lt(min_normal).select(subnormal, self.normal())
    }
}

/// k and r, given `log_b 2` in two parts and its inverse.
#[inline(always)]
fn reduce<L: Lanes>(x: Vector<L>, inverse: f64, step: &ByWidth<2, 2>) -> (Integer<L>, Vector<L>) {
    let k = Integer::nearest_product(x, inverse);
    let steps = k.value();
    (k, steps.mul_add(-step.part::<L>(1), steps.mul_add(-step.part::<L>(0), x)))
}

/// k and r for the base e.
#[inline(always)]
pub fn reduce_natural<L: Lanes>(x: Vector<L>) -> (Integer<L>, Vector<L>) {
    reduce(x, LOG2_E, &LN_2_PARTS)
}

/// k and r for the base e and an argument in two parts, of which `rounded` is nearly the sum.
#[inline(always)]
pub fn reduce_sum<L: Lanes>(x: Sum<L>, rounded: Vector<L>) -> (Integer<L>, Vector<L>) {
    let k = Integer::nearest_product(rounded, LOG2_E);
    let steps = k.value();
    let hi = steps.mul_add(-LN_2_PARTS.part::<L>(0), x.hi);
    (k, hi + steps.mul_add(-LN_2_PARTS.part::<L>(1), x.lo))
}

/// e^r − 1, for a reduced argument.
#[inline(always)]
fn expm1_reduced<L: Lanes>(r: Vector<L>) -> Vector<L> {
    r.mul_add(r * EXPM1.at(r), r)
}

#[inline(always)]
pub fn exp_reduced<L: Lanes>((k, r): (Integer<L>, Vector<L>)) -> Scaled<L> {
    Scaled { value: EXP.at(r).mul_add(r, 1.0), k }
}

#[inline(always)]
fn power_of_e<L: Lanes>(x: Vector<L>) -> Scaled<L> {
    exp_reduced(reduce_natural(x))
}

#[inline(always)]
fn power_of_two<L: Lanes>(x: Vector<L>) -> Scaled<L> {
    let k = Integer::nearest(x);
    let r = x - k.value();
    Scaled { value: EXP2.at(r).mul_add(r, 1.0), k }
}

#[inline(always)]
fn power_of_ten<L: Lanes>(x: Vector<L>) -> Scaled<L> {
    let (k, r) = reduce(x, LOG2_10, &LOG10_2_PARTS);
    Scaled { value: EXP10.at(r).mul_add(r, 1.0), k }
}

/// The least arguments at which e^x overflows, in `f64` and `f32`.
const EXP_OVERFLOW: (f64, f64) = (709.7827128933841, 88.72284);

/// `result` below the threshold, infinity from there on, and NaN for NaN.
#[inline(always)]
fn or_overflow<L: Lanes>(result: Vector<L>, x: Vector<L>, threshold: (f64, f64)) -> Vector<L> {
    x.lt(by_width::<L>(threshold.0, threshold.1)).select(result, x + INFINITY)
}

macro_rules! exponential {
    ($name:ident, $power:ident, step $step:expr, overflow $overflow:expr) => {
        fast_kernel! {
            pub mod $name, interleave 4;

            main_path(x) {
                require!(x.abs().le(Scaled::<L>::NORMAL * $step));
                $power(x).normal()
            }

            edge_path(x) {
                or_overflow($power(x.max(Scaled::<L>::ZERO * $step)).finite(), x, $overflow)
            }
        }
    };
}

exponential!(exp, power_of_e, step LN_2, overflow EXP_OVERFLOW);
exponential!(exp2, power_of_two, step 1.0, overflow (1024.0, 128.0));
exponential!(exp10, power_of_ten, step LOG10_2, overflow (308.25471555991675, 38.53184));

fast_kernel! {
    /// e^x − 1 = 2^k·(e^r − 1) + (2^k − 1).
    pub mod expm1, interleave 4;

    main_path(x) {
        require!(x.abs().le(Scaled::<L>::NORMAL * LN_2));
        let (k, r) = reduce_natural(x);
        let power = k.exponent_bits().int_add(1.0);
        expm1_reduced(r).mul_add(power, power - 1.0) | x.sign()
    }

    edge_path(x) {
        // From 2^64 on, the 1 is lost in rounding, so the rest of the power can come last. Below
        // −64 the result is −1.
        let (k, r) = reduce_natural(x.max(-64.0));
        let first = k.at_most(64.0).exponent_bits();
        let power = first.int_add(1.0);
        let result = expm1_reduced(r).mul_add(power, power - 1.0) | x.sign();
        or_overflow(result.int_add(k.exponent_bits().int_sub(first)), x, EXP_OVERFLOW)
    }
}
