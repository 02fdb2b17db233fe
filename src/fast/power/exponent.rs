//! x^y = e^t, where t = y·ln x.
//!
//! An absolute error in t is a relative one in the result, and |t| reaches 745, or 104 in `f32`. So
//! the logarithm is a double-double or double-float, with 11 or 8 bits beyond the format's. Where
//! there is a method for [moderate] exponents, this is only for what that leaves.

use super::moderate;
use crate::fast_kernels::exponential::reduction::{Scaled, exp_reduced, reduce_sum};
use crate::fast_kernels::logarithm::reduction::Reduced;
use crate::fast_kernels::support::*;
use crate::tables::fast_exp::LN_2_PARTS;
use crate::tables::fast_log::{POW_LOG, POW_SLOPE, THIRD_PARTS};
use core::f64::consts::LN_2;

/// ln(x)/2 = k·ln 2/2 + s + s³/3 + s⁵·P(s²), where s = f/(2 + f). `lo` is up to 2^-12 of `hi`.
#[inline(always)]
fn half_ln<L: Lanes>(Reduced { k, f }: Reduced<L>) -> Sum<L> {
    let s = f / (f + 2.0);
    // The division's remainder f − s·(2 + f) adds remainder/(2 + 2s) to atanh s.
    let remainder = cancelling_mul_add(-s, f, s.mul_add(-2.0, f));
    let square = Sum::product(s, s);
    let cube = Sum::product(square.hi, s).plus_small_product(square.lo, s);
    let third = THIRD_PARTS.part::<L>(0);
    let tail = square.hi.mul_add(POW_LOG.at(square.hi), THIRD_PARTS.part::<L>(1));
    let atanh = Sum::mul_add(cube.hi, third, s)
        .plus_small_product(remainder, POW_SLOPE.at(s))
        .plus_small_product(cube.lo, third)
        .plus_small_product(k, 0.5 * LN_2_PARTS.part::<L>(1))
        .plus_small_product(cube.hi, tail);
    Sum::ordered(k * (0.5 * LN_2_PARTS.part::<L>(0)), atanh.hi).plus_small(atanh.lo)
}

/// What [`Exponent::main_path`] takes from a pass of its own, if anything.
#[inline(always)]
pub fn logarithm<L: ReadsRows>(x: Vector<L>) -> Sum<L> {
    if const { moderate::serves::<L>() } { moderate::logarithm(x) } else { Sum::new(0.0, 0.0) }
}

/// An exponent: a float, or for an `i32` with too many bits the sum `value + excess`.
#[derive(Clone, Copy)]
pub struct Exponent<L> {
    pub value: Vector<L>,
    pub excess: Option<Vector<L>>,
}

impl<L: ReadsRows> Exponent<L> {
    /// t as a sum of two floats, and rounded to one.
    #[inline(always)]
    fn times_ln(self, base: Reduced<L>) -> (Sum<L>, Vector<L>) {
        let (half_ln, twice) = (half_ln(base), self.value + self.value);
        let mut t = Sum::product(half_ln.hi, twice).plus_small_product(half_ln.lo, twice);
        if let Some(excess) = self.excess {
            t = t.plus_small_product(half_ln.hi, excess + excess);
        }
        (t, t.hi + t.lo)
    }

    /// The power of an ordinary positive base, with the given sign.
    #[inline(always)]
    pub fn main_path(self, x: Vector<L>, logarithm: Sum<L>, sign: Vector<L>) -> Attempt<L> {
        if const { !moderate::serves::<L>() } {
            return self.of_ordinary_base(x).flip_sign(sign);
        }
        let (y, moderate) = (self.value, moderate::power(x, logarithm, self.value));
        let is_large = y.abs().gt(moderate::largest_exponent::<L>());
        if moderate.done.all() || !is_large.any() {
            return moderate.flip_sign(sign);
        }
        // Large exponents are common enough, as in compound interest, to be spared a detour. An
        // `i32` in an `f32` is exact only up to the limit here.
        require!((moderate.done | is_large) & y.abs().lt(0.5 * L::Float::INTEGRAL));
        let large = Self { value: is_large.keep(y), ..self }.of_ordinary_base(x);
        Attempt::new(is_large.select(large.value(), moderate.value()) ^ sign, large.done)
    }

    /// The same by the method of this module.
    #[inline(always)]
    fn of_ordinary_base(self, x: Vector<L>) -> Attempt<L> {
        let (t, rounded) = self.times_ln(Reduced::of(x));
        require!(is_ordinary(x) & rounded.abs().le(Scaled::<L>::NORMAL * LN_2));
        let power = exp_reduced(reduce_sum(t, rounded)).normal();
        Attempt::finished(self.value.eq(1.0).select(x, power))
    }

    /// The power of a base that is not negative.
    #[inline(always)]
    pub fn edge_path(self, x: Vector<L>) -> Attempt<L> {
        if const { !moderate::serves::<L>() } {
            return self.of_any_base(x);
        }
        let moderate = moderate::power(x, moderate::logarithm(x), self.value.perturbed());
        if moderate.done.all() { moderate } else { moderate.or(self.of_any_base(x)) }
    }

    /// The same by the method of this module. A result next to the overflow threshold is left
    /// undone unless the base is a power of two: only correct rounding can tell on which side it
    /// lies.
    #[inline(always)]
    fn of_any_base(self, x: Vector<L>) -> Attempt<L> {
        // A smaller exponent gives 1, and a larger one nothing in range unless the base is 1.
        let (least, most) = (by_width::<L>(pow2(-70), pow2(-40)), pow2(66));
        let y = self.value;
        let bounded = Self { value: y.abs().at_least(least).at_most(most) | y.sign(), ..self };
        let base = Reduced::of_any(x);
        let (parts, t) = bounded.times_ln(base);
        let power = exp_reduced(reduce_sum(parts, t));
        let t = x.is_positive_finite().select(t, bounded.value * x.lt(1.0).select(-INFINITY, x));

        let last = (L::Float::BIAS + 1) as f64;
        let below_overflow = t.lt((last + 0.25) * LN_2);
        // A result that overflows but is within that limit has the bits of a NaN, which `min`
        // replaces.
        let finite = t.gt(Scaled::<L>::ZERO * LN_2).keep(power.finite().min(INFINITY));
        let in_last_binade = below_overflow & t.gt((last - 0.25) * LN_2);
        let mut result = Attempt::new(
            below_overflow.select(finite, t + INFINITY),
            is_clear_of(in_last_binade.keep(power.value), 1.0),
        );
        if !result.done.all() {
            // A power of two, such as 2^1024, may be exactly the first number out of range.
            let log2 = Sum::product(base.k, bounded.value);
            let exact = base.f.eq(0.0) & log2.hi.eq(last) & log2.lo.eq(0.0);
            result = result.except(exact & in_last_binade, INFINITY);
        }
        result.except(y.eq(1.0), x).except(y.eq(0.0) | x.eq(1.0), 1.0)
    }
}
