//! What every family of the fast tier uses.

pub use super::rows::{ReadsRows, Rows, Width, row_bits};
pub use crate::format::{Format, pow2};
pub use crate::kernel::{Attempt, Kernel};
pub use crate::lanes::{Doubles, Lanes, Mask, Singles, Splat, Style, Vector};
pub(crate) use crate::numeric::require;
pub use crate::numeric::{Normalized, ScaledLegs, ScaledRatio, Sum, cancelling_mul_add, tiny};
pub use crate::tables::{ByWidth, Polynomial};
pub use core::marker::PhantomData;

use crate::lanes::{Scalar, Unfused};
use crate::numeric::Budget;

pub const INFINITY: f64 = f64::INFINITY;

/// Stops the build unless a method keeps the tier's bound of 3 ulp, with a margin. Write it as
/// `const _: () = assert_ulps(&[…])` beside the method, with a comment on each item.
///
/// The items are errors in ulp of the exact result. The last rounding is 0.5, and any other relative
/// error of n·u is at most n. Where the others take the result past a power of two, the last
/// rounding is twice as coarse, so this leaves room for another 0.5.
pub const fn assert_ulps(items: &[f64]) {
    assert!(total(items) + 0.5 <= 3.0, "this method may err by 3 ulp just under a power of two");
}

/// The same for all results but those from 1 to 1.4 ulp under a power of two. From further down, the
/// errors cannot pass the midpoint above the power, and from nearer, the float above it is within 3 ulp.
///
/// A comment must say why those results keep the bound too. Either the items other than the last
/// rounding add up to 2 at most there, or *all are tried*: by the test
/// `results_just_under_a_power_of_two_keep_the_bound`, or for one `f32` argument by the sweep.
pub const fn assert_ulps_between_powers(items: &[f64]) {
    assert!(total(items) <= 2.9, "this method's derived error is too near 3 ulp");
}

const fn total(items: &[f64]) -> f64 {
    Budget::alike(1.0, items).of::<Scalar<f64, Unfused>>()
}

/// Whether these lanes take the methods of AVX-512. In a `const` block, it spares the compiler the
/// method that they do not take.
pub const fn is_avx512<L: Lanes>() -> bool {
    matches!(L::STYLE, Style::Avx512(_))
}

/// The first constant in lanes of `f64`, and the second in lanes of `f32`.
#[inline(always)]
pub const fn by_width<L: Lanes>(double: f64, single: f64) -> f64 {
    if L::Float::IS_DOUBLE { double } else { single }
}

impl<const DOUBLE: usize, const SINGLE: usize> ByWidth<DOUBLE, SINGLE> {
    #[inline(always)]
    pub const fn part<L: Lanes>(&self, index: usize) -> f64 {
        by_width::<L>(self.double[index], self.single[index])
    }

    #[inline(always)]
    pub fn at<L: Lanes>(&self, x: Vector<L>) -> Vector<L> {
        if L::Float::IS_DOUBLE { polynomial(&self.double, x) } else { polynomial(&self.single, x) }
    }
}

/// Horner's rule. The high terms of a long polynomial go in two chains in x², which halves their
/// latency.
#[inline(always)]
pub fn polynomial<L: Lanes, const N: usize>(coefficients: &[f64; N], x: Vector<L>) -> Vector<L> {
    let mut left = N - 1;
    let mut sum = Vector::splat(coefficients[left]);
    if const { N > 15 } {
        let x2 = x * x;
        left -= 1;
        let mut other = Vector::splat(coefficients[left]);
        // The low terms decide the rounding error, which is smaller in one chain.
        while left >= 6 {
            sum = sum.mul_add(x2, coefficients[left - 1]).in_order();
            other = other.mul_add(x2, coefficients[left - 2]).in_order();
            left -= 2;
        }
        sum = sum.mul_add(x, other);
    }
    while left > 0 {
        left -= 1;
        sum = sum.mul_add(x, coefficients[left]).in_order();
    }
    sum
}

/// `x²` as the variable of a polynomial. What is added is too small to count, and keeps tiny
/// arguments from making subnormals, on which CPUs are slow.
#[inline(always)]
pub fn square<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.mul_add(x, pow2(-62))
}

/// A small integer k, held as `SHIFTER + k`, so that k is in the low bits.
#[derive(Clone, Copy)]
pub struct Integer<L>(Vector<L>);

impl<L: Lanes> Integer<L> {
    #[inline(always)]
    pub fn nearest(x: Vector<L>) -> Self {
        Self(x + L::Float::SHIFTER)
    }

    #[inline(always)]
    pub fn nearest_product(x: Vector<L>, factor: f64) -> Self {
        Self(x.mul_add(factor, L::Float::SHIFTER))
    }

    #[inline(always)]
    pub fn value(self) -> Vector<L> {
        self.0 - L::Float::SHIFTER
    }

    #[inline(always)]
    pub fn plus(self, integer: f64) -> Self {
        Self(self.0 + integer)
    }

    #[inline(always)]
    pub fn at_most(self, high: f64) -> Self {
        Self(self.0.at_most(L::Float::SHIFTER + high))
    }

    /// The integer in the place of an exponent: adding these bits multiplies by its power of two.
    #[inline(always)]
    pub fn exponent_bits(self) -> Vector<L> {
        self.0 << L::Float::FRACTION_BITS
    }

    /// −0 where the integer is odd, and +0 where it is even.
    #[inline(always)]
    pub fn parity(self) -> Vector<L> {
        parity(self.0)
    }

    /// The parity of half the integer, rounded down.
    #[inline(always)]
    pub fn parity_of_half(self) -> Vector<L> {
        (self.0 << (L::Float::SIGN_BIT.ilog2() - 1)).sign()
    }
}

/// −0 where the last bit is set, and +0 where it is not.
#[inline(always)]
pub fn parity<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x << L::Float::SIGN_BIT.ilog2()
}

/// The lanes in which `sign` is −0.
#[inline(always)]
pub fn is_minus<L: Lanes>(sign: Vector<L>) -> Mask<L> {
    (sign | 1.0).lt(0.0)
}

/// Whether the lane is positive, normal and below the last binade: two operations, where the whole
/// normal range takes three.
#[inline(always)]
pub fn is_ordinary<L: Lanes>(x: Vector<L>) -> Mask<L> {
    x.int_add(L::Float::MIN_NORMAL).ge(2.0 * L::Float::MIN_NORMAL)
}

/// Whether `value` is too far from `threshold` for this tier's error to put it on the wrong side.
#[inline(always)]
pub fn is_clear_of<L: Lanes>(value: Vector<L>, threshold: f64) -> Mask<L> {
    !(value - threshold).abs().le(8.0 * L::Float::ROUNDOFF * threshold)
}

/// `value·2^k` if that does not overflow, with no arithmetic on subnormals. The value is positive,
/// and `k_bits` is k shifted into the exponent field.
#[inline(always)]
pub fn times_power<L: Lanes>(value: Vector<L>, k_bits: Vector<L>) -> Vector<L> {
    // Adding what will become the smallest normal number puts the ulp where a subnormal has it. For
    // k > 0 the bits wrap around to a number that is not positive.
    let min_normal = Vector::splat(L::Float::MIN_NORMAL).int_sub(k_bits);
    let subnormal = (value + min_normal).int_sub(min_normal);
    value.lt(min_normal).select(subnormal, value.int_add(k_bits))
}

/// A replacement for `x` that can be squared without underflow. It is `x` itself unless that is
/// tiny.
#[inline(always)]
pub fn signed_stand_in<L: Lanes>(x: Vector<L>) -> Vector<L> {
    // The square of a perturbed `f32` underflows, unless an FMA adds to it before rounding.
    if L::FUSED || L::Float::IS_DOUBLE { x.perturbed() } else { x.zero_if_tiny() }
}

/// Up to this size, a square is next to underflow.
pub const fn minute<L: Lanes>() -> f64 {
    by_width::<L>(pow2(-500), pow2(-60))
}

/// Whether a magnitude is above zero and at most [`minute`].
#[inline(always)]
pub fn is_minute<L: Lanes>(size: Vector<L>) -> Mask<L> {
    // Subtracting 1 from the bits turns a zero into a NaN, which fails the comparison.
    size.int_sub(Vector::bits(1)).lt(minute::<L>())
}

/// Whether `low < size ≤ high`, for a magnitude. It takes one comparison: adding to the bits moves
/// `high` to infinity, and anything larger to a NaN or a negative number.
#[inline(always)]
pub fn is_within<L: Lanes>(size: Vector<L>, low: f64, high: f64) -> Mask<L> {
    let shift = Vector::splat(INFINITY).int_sub(high);
    size.int_add(shift).gt(shift.int_add(low))
}

/// `result`, but `slope·x` where x is [minute](is_minute). The slope is between 1 and 4.
#[inline(always)]
pub fn linear_if_minute<L: Lanes>(result: Vector<L>, x: Vector<L>, slope: f64) -> Attempt<L> {
    let (result, minute) = (Attempt::finished(result), is_minute(x.abs()));
    if !minute.any() {
        return result;
    }
    // A subnormal is read as an integer, so its product counts units of the least subnormal. If
    // that is under 2^52 or 2^23, adding as much rounds it into the low bits. A larger product
    // already has the result's fraction, and only its exponent needs correcting.
    let Normalized { value, was_subnormal } = Normalized::of(x.abs());
    let product = value * slope;
    let rounder = (was_subnormal & product.lt(L::Float::INTEGRAL)).keep(L::Float::INTEGRAL);
    let excess = rounder.max(was_subnormal.keep(0.5 * L::Float::INTEGRAL));
    result.except(minute, (product + rounder).int_sub(excess) | x.sign())
}
