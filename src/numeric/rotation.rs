//! The addition formula that the circular and the hyperbolic functions share.

use super::{Polynomial, Sum};
use crate::lanes::{Doubles, Vector};

/// A small angle r, with cos r = 1 + r²·even and sin r = r + r³·odd; or cosh and sinh.
#[derive(Clone, Copy)]
pub struct Rotation<L> {
    parts: Sum<L>,
    r: Vector<L>,
    r2: Vector<L>,
    even: Vector<L>,
    odd_r: Vector<L>,
}

/// A double-double result, and its tail: the part that was computed in one float.
#[derive(Clone, Copy)]
pub struct WithTail<L> {
    pub value: Sum<L>,
    pub tail: Vector<L>,
}

/// The roundings of [`Rotation::apply`] and the rounding test, in units of `u·|tail|`.
///
/// The tail has an even part `a·r²/2` and an odd part `b·r³/6`. Either `a` is zero, or the odd part
/// is at most a sixth of the even one, so that they are at most 1.2 and 0.2 times the tail.
pub const ROTATION_ROUNDINGS: &[(f64, f64)] = &[
    (7.2, 7.2), // even, 6 each: r rounded (twice), r², the polynomial, a.lo left out, the product
    (1.6, 1.6), // odd, 8 each: the same with r three times, and one more product
    (3.0, 3.0), // their sum, its product with r², and the sum with the low part
    (1.0, 1.0), // the rounding test
];

impl<L: Doubles> Rotation<L> {
    #[inline(always)]
    pub fn new<const N: usize>(parts: Sum<L>, even: &Polynomial<N>, odd: &Polynomial<N>) -> Self {
        let r = parts.hi + parts.lo;
        let r2 = r * r;
        Self { parts, r, r2, even: even.at(r2), odd_r: odd.at(r2) * r }
    }

    /// `a·cos r + b·sin r`, where `a` is zero or about twice `|b·r|` at least, and the low parts
    /// are under `u` times the high ones.
    #[inline(always)]
    pub fn apply(self, a: Sum<L>, b: Sum<L>) -> WithTail<L> {
        self.apply_rounded(a, a.hi, b)
    }

    /// The same for an `a` with a larger low part, given the float nearest to it.
    #[inline(always)]
    pub fn apply_rounded(self, a: Sum<L>, rounded_a: Vector<L>, b: Sum<L>) -> WithTail<L> {
        let inner = b.hi.mul_add(self.odd_r, rounded_a * self.even);
        let low = b.hi.mul_add(self.parts.lo, b.lo.mul_add(self.r, a.lo));
        let head = Sum::mul_add(b.hi, self.parts.hi, a.hi).plus_small(low);
        WithTail { value: head.plus_small_product(self.r2, inner), tail: self.r2 * inner }
    }
}
