//! Polynomials from the table generator.

use super::{WideEstimate, pow2};
use crate::lanes::{Lanes, Singles, Style, Vector};
use crate::tables::{Polynomial, Rational};

/// Repeats a step for each index below the limit, downwards. The compiler might not unroll a loop.
macro_rules! unrolled {
    ($index:ident below $limit:expr => $step:expr) => {
        unrolled!($index, $limit, $step,
            23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1 0)
    };
    ($index:ident, $limit:expr, $step:expr, $($value:literal)*) => {
        const { assert!($limit <= 24) };
        $(if const { $value < $limit } {
            let $index: usize = $value;
            $step;
        })*
    };
}

// The unrolled steps past the last coefficient are never run.
#[allow(unconditional_panic)]
impl<const N: usize> Polynomial<N> {
    /// Horner's rule.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn at<L: Lanes>(&self, x: Vector<L>) -> Vector<L> {
        let mut sum = Vector::splat(self.coefficients[N - 1]);
        unrolled!(index below N - 1 => {
            sum = sum.mul_add(x, self.coefficients[index]);
            // `in_order` keeps interleaved registers in step. A short chain does not need that.
            if N > 4 {
                sum = sum.in_order();
            }
        });
        sum
    }

    /// One level of Estrin's scheme: Horner's rule in `x²`, on the terms `c[2i] + c[2i + 1]·x`. It
    /// takes as many operations as [`Self::at`], with half the latency.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn estrin<L: Lanes>(&self, x: Vector<L>, x2: Vector<L>) -> Vector<L> {
        let c = &self.coefficients;
        let mut sum =
            if N % 2 == 1 { Vector::splat(c[N - 1]) } else { x.mul_add(c[N - 1], c[N - 2]) };
        unrolled!(index below (N - 1) / 2 =>
            sum = sum.mul_add(x2, x.mul_add(c[2 * index + 1], c[2 * index])));
        sum
    }

    /// Estrin's scheme for a scalar with FMA, whose time is its latency. Horner's rule otherwise.
    #[inline(always)]
    pub fn at_by_style<L: Lanes>(&self, x: Vector<L>) -> Vector<L> {
        match L::STYLE {
            Style::FusedScalar(_) => self.estrin(x, x * x),
            _ => self.at(x),
        }
    }
}

impl<const P: usize, const Q: usize> Rational<P, Q> {
    /// `x·P(x²)/Q(x²)`, for an f32 result.
    #[inline(always)]
    pub fn odd_at<L: Singles>(&self, x: Vector<L::Wide>) -> WideEstimate<L> {
        // For a scalar, Estrin's scheme squares x² again, and the ratio of two `f32` may be as
        // small as 2^-277. The addend keeps that from underflowing.
        let x2 =
            if let Style::FusedScalar(_) = L::STYLE { x.mul_add(x, pow2(-400)) } else { x * x };
        WideEstimate::new(
            x * self.numerator.at_by_style(x2) / self.denominator.at_by_style(x2),
            self.numerator.error,
        )
    }
}
