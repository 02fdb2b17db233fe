//! Sums whose terms may cancel, with a running bound on the absolute error.

use crate::numeric::*;

/// What each term's bound gains, relative to the term: 4096u². That covers the errors of order u² in
/// up to 30 of the operations here, and in the rounding test, however much the terms cancel.
const HEADROOM: f64 = pow2(-94);

/// A double-double within `bound` of the exact value.
#[derive(Clone, Copy)]
pub struct Bounded<L> {
    pub value: Sum<L>,
    pub bound: Vector<L>,
}

impl<L: Doubles> Bounded<L> {
    /// A term, given that `|lo| ≤ |hi|`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn new(value: Sum<L>, bound: Vector<L>) -> Self {
        Self { value: value.normalized(), bound: value.hi.abs().mul_add(HEADROOM, bound) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(estimate: Estimate<L>) -> Self {
        Self::new(estimate.value, estimate.scale.abs() * estimate.error)
    }

    /// A term that errs by a few u² at most, and whose low part is at most 8u of it.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn nearly_exact(value: Sum<L>) -> Self {
        Self { value, bound: value.hi.abs() * HEADROOM }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn zero() -> Self {
        Self { value: Sum::new(0.0, 0.0), bound: Vector::splat(0.0) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn plus(self, other: Self) -> Self {
        let sum = Sum::of(self.value.hi, other.value.hi);
        let value = sum.plus_small(self.value.lo + other.value.lo);
        Self { value, bound: self.bound + other.bound }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn minus(self, other: Self) -> Self {
        self.plus(Self { value: -other.value, ..other })
    }

    /// The product with a nearly exact factor, whose low part is at most 8u of it.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn times(self, factor: Sum<L>) -> Self {
        Self { value: self.value.times(factor), bound: self.bound * factor.hi.abs() }
    }

    /// The quotient by a nearly exact, positive and normalized divisor.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn over(self, divisor: Sum<L>) -> Self {
        Self { value: self.value.over(divisor), bound: self.bound * (1.0 / divisor.hi) }
    }

    /// With a relative error added.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn widened(self, error: Vector<L>) -> Self {
        Self { bound: self.value.hi.abs().mul_add(error, self.bound), ..self }
    }

    /// Negates the lanes in which `sign` is −0.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn flip_sign(self, sign: Vector<L>) -> Self {
        Self { value: self.value.flip_sign(sign), ..self }
    }

    /// With `other` in the `chosen` lanes.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn replace(self, chosen: Mask<L>, other: Self) -> Self {
        let value = Sum::select(chosen, other.value, self.value);
        Self { value, bound: chosen.select(other.bound, self.bound) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn estimate(self) -> Estimate<L> {
        Estimate { value: self.value, scale: self.bound, error: 1.0 }
    }
}
