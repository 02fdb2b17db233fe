//! The arithmetic on one row, and its errors. Nothing is fused, so every backend rounds alike.
//!
//! The row's largest element is m. Each element x has the term t = exp(x − c), where the [`shift`] c
//! is chosen so that the subtraction is exact. A term then has the relative error of one rounding,
//! u = 2^-24 or 2^-53, and so has any exact sum of terms. A [`Total`] adds under 2^-20·u to that.
//!
//! # Softmax
//!
//! The result is t/Σt. Its [`Reciprocal`] and the product add under 2^-14·u, so before the last
//! rounding the relative error is 2u and a little, which is 2 ulp at most. That rounding adds half an
//! ulp, or a whole one if the errors have lifted the product over a power of two. The [`BIAS`] keeps
//! them under 2u in that direction, so the error is under 3 ulp.
//!
//! A subnormal term is off by half of the least subnormal instead, and Σt ≥ e^-½ makes that 0.83 ulp,
//! which is less than the 1 ulp allowed for above. A subnormal result has at most 0.83 ulp from its
//! term, 0.5 from the sum, 0.2 from [`shift`], and 0.75 from being rounded twice.
//!
//! # The logarithms
//!
//! logsumexp is m + E and log_softmax is (x − m) − E, where E = ln(1 + R), and R is the sum of the
//! other terms over m's term. That term stays out of the sum, so that a small R is not lost.
//!
//! R has the error 2u from its terms. E is computed in `f64`, where R's sum, its quotient and the
//! logarithm are each rounded. So E has the error 2u for `f32`, and 5u for `f64`. The parts of
//! log_softmax have one sign, so with E's rounding to `f32` and the last one, it is within 4 ulp or
//! 6 ulp, to first order. The parts of logsumexp cancel if m < 0. Each subnormal term adds its own error to R.

use crate::format::{Format, pow2};

/// `a` if it is larger than `b`, so `b` if either is NaN. It is one instruction on x86.
#[inline(always)]
pub fn larger<T: Format>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

#[inline(always)]
fn smaller<T: Format>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The largest integer H whose exponential is finite. e^-H is subnormal.
const fn headroom<T: Format>() -> f64 {
    if T::IS_DOUBLE { 709.0 } else { 88.0 }
}

/// A finite c with −½ ≤ m − c ≤ H, such that x − c is exact for each x ≤ m that matters.
///
/// | m | c | Why x − c is exact |
/// |---|---|---|
/// | From −3H to 0 | m's nearest integer | It is a multiple of x's ulp, and no larger than x in size. Otherwise x is so far below that its term is 0. |
/// | From 0 to H | 0 | |
/// | From H to 3H | m − H | The same, if x ≥ c/2. Otherwise d = x − c is negative and the result is under e^(d − H), so d's error u·d costs under 0.2 of the least subnormal. |
/// | Beyond ±3H | m | By Sterbenz's lemma, or else the term is under e^(−3H/2) and rounds to 0. |
#[inline(always)]
pub fn shift<T: Format>(largest: T) -> T {
    let (zero, integral, max) = (T::from_f64(0.0), T::from_f64(T::INTEGRAL), T::from_f64(T::MAX));
    let (headroom, far) = (T::from_f64(headroom::<T>()), T::from_f64(3.0 * headroom::<T>()));
    let near = ((smaller(largest, zero) - integral) + integral) + larger(largest - headroom, zero);
    if largest.magnitude() > far { larger(smaller(largest, max), -max) } else { near }
}

/// Whether the [`shift`] is other than 0. For most logits it is not, which saves a pass.
#[inline(always)]
pub fn needs_shift<T: Format>(largest: T) -> bool {
    (largest < T::from_f64(-0.5)) | (largest > T::from_f64(headroom::<T>()))
}

/// A power of two for the terms of a row, which keeps their [`Total`] from overflowing.
#[inline(always)]
pub fn scale<T: Format>(largest: T) -> f64 {
    let has_huge_terms = (largest.to_f64() > 100.0) & (largest.to_f64() <= 3.0 * headroom::<T>());
    if T::IS_DOUBLE && has_huge_terms { pow2(-128) } else { 1.0 }
}

/// The sum `hi + lo` of some terms of a row, times its [`scale`]. For `f32`, `lo` stays 0.
///
/// No term goes through more than 128 additions: 67 in a piece, 3 in a run and 53 beyond.
/// So the relative error is under 2^-46 for `f32`. For `f64`, where `lo` collects the error of each
/// addition, it is under 2^-92.
#[derive(Clone, Copy, Default)]
pub struct Total {
    pub hi: f64,
    pub lo: f64,
    /// How many terms were left out for being equal to that of the largest element.
    pub ties: f64,
}

impl Total {
    /// One term, which is only counted if it equals `left_out`.
    #[inline(always)]
    pub fn of<T: Format>(term: T, scale: f64, left_out: Option<T>) -> Self {
        let is_tie = left_out.is_some_and(|peak| term.to_f64() == peak.to_f64());
        let hi = if is_tie { 0.0 } else { term.to_f64() };
        // The compiler drops the addition of −0.
        let ties = if is_tie {
            1.0
        } else if left_out.is_some() {
            0.0
        } else {
            -0.0
        };
        Self { hi: if T::IS_DOUBLE { hi * scale } else { hi }, lo: -0.0, ties }
    }

    #[inline(always)]
    pub fn plus<T: Format>(self, other: Self) -> Self {
        let (hi, ties) = (self.hi + other.hi, self.ties + other.ties);
        if !T::IS_DOUBLE {
            return Self { hi, lo: 0.0, ties };
        }
        // Fast2Sum, since neither is negative.
        let error = smaller(self.hi, other.hi) - (hi - larger(self.hi, other.hi));
        Self { hi, lo: (self.lo + other.lo) + error, ties }
    }

    /// R, given that the terms equal to `peak`, the largest element's, were left out.
    #[inline(always)]
    pub fn rest<T: Format>(self, largest: T, peak: T) -> f64 {
        // The peak is under a half only in a row of nothing but −∞, where it is 0.
        (self.hi + self.lo) / (larger(peak.to_f64(), 0.5) * scale(largest)) + (self.ties - 1.0)
    }
}

/// The relative amount, in u, by which a [`Reciprocal`] is too small.
const BIAS: f64 = pow2(-10);
/// Keeps the parts of a product from underflowing.
const LIFT: f64 = pow2(200);

/// 1/Σt. For `f32` it is `hi`. For `f64` it is `(hi + lo)/LIFT`, and `hi` has 26 bits.
#[derive(Clone, Copy)]
pub struct Reciprocal {
    pub hi: f64,
    pub lo: f64,
}

/// The first 26 bits of `a`, and the other 27. A product of either with 26 bits is exact.
#[inline(always)]
fn split(a: f64) -> (f64, f64) {
    let high = f64::from_bits(a.to_bits() & (u64::MAX << 27));
    (high, a - high)
}

impl Reciprocal {
    /// Of an infinite sum it is NaN, as SciPy's results are.
    #[inline(always)]
    pub fn of<T: Format>(total: Total, largest: T) -> Self {
        let (inverse, bias) = (1.0 / total.hi, BIAS * T::ROUNDOFF);
        if !T::IS_DOUBLE {
            return Self { hi: inverse * (1.0 - bias) + total.hi * 0.0, lo: 0.0 };
        }
        let ((hi, _), (high, low)) = (split(inverse), split(total.hi));
        let residual = ((1.0 - high * hi) - low * hi) - total.lo * hi;
        let factor = LIFT * scale(largest);
        Self { hi: hi * factor, lo: (residual - bias) * (inverse * factor) }
    }

    #[inline(always)]
    pub fn times<T: Format>(self, term: T) -> T {
        let term = term.to_f64();
        if !T::IS_DOUBLE {
            return T::from_f64(term * self.hi);
        }
        let (high, low) = split(term);
        T::from_f64((high * self.hi + (low * self.hi + term * self.lo)) * (1.0 / LIFT))
    }
}
