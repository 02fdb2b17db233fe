//! Double-double arithmetic, and double-float arithmetic on `f32` lanes, built from the error-free
//! transformations Fast2Sum, 2Sum and 2Prod.
//!
//! "Exact" assumes that nothing overflows and that no error term underflows.

use crate::format::Format;
use crate::lanes::{Doubles, Fma, Lanes, Mask, Splat, Vector};

/// The unevaluated sum `hi + lo`: a double-double, or in `f32` lanes a double-float. `lo` may be
/// well above an ulp of `hi`, unless the sum is [normalized](Self::normalized).
#[derive(Clone, Copy)]
pub struct Sum<L> {
    pub hi: Vector<L>,
    pub lo: Vector<L>,
}

/// Splits a float into two halves of at most half the precision each, so that products of halves
/// are exact. Unlike Veltkamp's splitting, it rounds the bits as an integer.
#[cfg_attr(not(unoptimized), inline(always))]
fn split<L: Lanes>(a: Vector<L>) -> (Vector<L>, Vector<L>) {
    let half_unit = 1_u64 << (L::Float::FRACTION_BITS / 2);
    let high = a.int_add(Vector::bits(half_unit)) & Vector::bits(!(2 * half_unit - 1));
    (high, a - high)
}

/// `a·b + c` with one rounding even without FMA, given that `c` is between `−a·b/2` and `−2a·b`,
/// or that `a·b` is zero.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn cancelling_mul_add<L: Lanes>(a: Vector<L>, b: impl Splat<L>, c: impl Splat<L>) -> Vector<L> {
    if L::FUSED {
        return a.mul_add(b, c);
    }
    // The first sum is exact by Sterbenz's lemma.
    let product = Sum::product(a, b);
    (product.hi + c) + product.lo
}

/// `a·short + c` exactly, given that `short` has at most half the precision and that `c` cancels
/// enough of the product for the result to be a float.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn short_mul_add<L: Lanes>(a: Vector<L>, short: Vector<L>, c: impl Splat<L>) -> Vector<L> {
    if L::FUSED {
        return a.mul_add(short, c);
    }
    let (high, low) = split(a);
    (high * short + c) + low * short
}

impl<L: Lanes> Sum<L> {
    /// A table's two columns.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn from_columns((hi, lo): (Vector<L>, Vector<L>)) -> Self {
        Self { hi, lo }
    }

    /// One float. Its low part is −0, which the compiler drops from any sum.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn exactly(x: Vector<L>) -> Self {
        Self::new(x, -0.0)
    }

    /// A generated constant.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn constant([hi, lo]: [f64; 2]) -> Self {
        Self::new(hi, lo)
    }

    /// `if_set` where the mask is set, and `otherwise` elsewhere.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn select(mask: Mask<L>, if_set: Self, otherwise: Self) -> Self {
        Self { hi: mask.select(if_set.hi, otherwise.hi), lo: mask.select(if_set.lo, otherwise.lo) }
    }

    /// The product with a float: exact but for one `mul_add` into `lo`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn times_float(self, factor: Vector<L>) -> Self {
        Self::product(factor, self.hi).plus_small_product(factor, self.lo)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(hi: impl Splat<L>, lo: impl Splat<L>) -> Self {
        Self { hi: Vector::splat(hi), lo: Vector::splat(lo) }
    }

    /// Fast2Sum (Dekker): `a + b` exactly, given that `a` is zero or a multiple of `b`'s ulp, as it
    /// is when `|a| ≥ |b|`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn ordered(a: impl Splat<L>, b: Vector<L>) -> Self {
        let a = Vector::splat(a);
        let hi = a + b;
        Self { hi, lo: (a - hi) + b }
    }

    /// 2Sum (Knuth): `a + b` exactly.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(a: Vector<L>, b: Vector<L>) -> Self {
        let hi = a + b;
        let b_part = hi - a;
        Self { hi, lo: (a - (hi - b_part)) + (b - b_part) }
    }

    /// 2Prod: `a·b` exactly. Without FMA, it is Dekker's product.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn product(a: Vector<L>, b: impl Splat<L>) -> Self {
        let b = Vector::splat(b);
        let hi = a * b;
        if L::FUSED {
            return Self { hi, lo: a.mul_add(b, -hi) };
        }
        let ((a1, a2), (b1, b2)) = (split(a), split(b));
        Self { hi, lo: (((a1 * b1 - hi) + a1 * b2) + a2 * b1) + a2 * b2 }
    }

    /// `a·b + c`, given that `c` is zero, or a multiple of the product's ulp with `c − hi` a float:
    /// as when `a·b` is between `−c/2` and `c`. The error is under `3u²·|hi|`, and `|lo|` is at
    /// most `u·|hi|` with FMA and `2u·|hi|` without.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn mul_add(a: Vector<L>, b: impl Splat<L>, c: impl Splat<L>) -> Self {
        if L::FUSED {
            let hi = a.mul_add(b, c);
            return Self { hi, lo: a.mul_add(b, Vector::splat(c) - hi) };
        }
        let product = Self::product(a, b);
        Self::ordered(c, product.hi).plus_small(product.lo)
    }

    /// The same number, with `lo` at most half an ulp of `hi`, given that `|lo| ≤ |hi|`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn normalized(self) -> Self {
        Self::ordered(self.hi, self.lo)
    }

    /// Adds to `lo`, with one rounding.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn plus_small(self, term: impl Splat<L>) -> Self {
        Self { hi: self.hi, lo: self.lo + term }
    }

    /// Adds `a·b` to `lo`, with one `mul_add`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn plus_small_product(self, a: Vector<L>, b: impl Splat<L>) -> Self {
        Self { hi: self.hi, lo: a.mul_add(b, self.lo) }
    }

    /// Negates the lanes in which `sign` is −0.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn flip_sign(self, sign: Vector<L>) -> Self {
        Self { hi: self.hi ^ sign, lo: self.lo ^ sign }
    }

    /// The product, less `self.lo·other.lo`. The cross terms are added to `lo` in two `mul_add`s,
    /// the one with `self.lo` last.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn times(self, other: Self) -> Self {
        Self::product(self.hi, other.hi)
            .plus_small_product(self.hi, other.lo)
            .plus_small_product(self.lo, other.hi)
    }

    /// The quotient, with one division, given that `|other.lo| ≤ 2u·|other.hi|`. Its relative
    /// error is under `32u² + 6u·|self.lo/self.hi|`, and `|lo/hi|` under `5u + |self.lo/self.hi|`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn over(self, other: Self) -> Self {
        let inverse = 1.0 / other.hi;
        let hi = self.hi * inverse;
        let remainder = (-hi).mul_add(other.lo, cancelling_mul_add(-hi, other.hi, self.hi));
        Self { hi, lo: (remainder + self.lo) * inverse }
    }

    /// The square root of a positive number with `|lo| ≤ 4u·hi`. Its relative error is under
    /// `16u²`, and `|lo/hi|` at most `3u`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn sqrt(self) -> Self {
        let hi = self.hi.sqrt();
        let remainder = cancelling_mul_add(-hi, hi, self.hi) + self.lo;
        Self { hi, lo: remainder / (hi + hi) }
    }
}

impl<L: Doubles> Sum<L> {
    /// [`Self::sqrt`] from `vrsqrt14`, which spares the divider. Its relative error is under
    /// `50u²`, and `|lo/hi|` at most `6u`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn sqrt_from_guess(self, _: Fma) -> Self {
        // With |e| ≤ 2^-13, three terms of the series of (1 − e)^(−1/2) − 1 give 1/√hi to 2.1u.
        let guess = self.hi.rough_inverse_root();
        let e = (self.hi * guess).mul_add(-guess, 1.0);
        let inverse = (guess * e).mul_add(e.mul_add(0.3125, 0.375).mul_add(e, 0.5), guess);
        let hi = self.hi * inverse;
        Self { hi, lo: ((-hi).mul_add(hi, self.hi) + self.lo) * (inverse * 0.5) }
    }
}

impl<L: Lanes> core::ops::Neg for Sum<L> {
    type Output = Self;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn neg(self) -> Self {
        Self { hi: -self.hi, lo: -self.lo }
    }
}
