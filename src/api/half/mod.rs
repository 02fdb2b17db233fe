//! Slices of 16-bit floats, rounded once.
//!
//! They are widened, go through the `f32` kernel, and are narrowed. Every midpoint of two 16-bit
//! floats is an `f32`, so the second rounding is right unless the first lands on a midpoint. Then
//! the `f64` kernel tells on which side of it the exact value lies. If that lands on the midpoint
//! too, the function's [`TieRule`] tells.

#[cfg(feature = "half")]
mod conversion;
#[cfg(feature = "half")]
mod driver;
#[cfg(feature = "half")]
mod multiply_add;
#[cfg(feature = "half")]
pub mod ties;

/// The elements that are converted, and tested for midpoints, at a time.
pub const GROUP: usize = 32;

/// Given the arguments and the `f64` results, returns numbers with the sign of the exact value less
/// the result. A result that is in no doubt is given as NaN, and what is returned for it is ignored.
pub type TieRule<const IN: usize> = fn([&[f64; GROUP]; IN], &[f64; GROUP]) -> [f64; GROUP];

/// What a function needs on 16-bit floats, beside its kernels.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "half"), allow(dead_code))]
pub struct Particulars<const IN: usize> {
    /// A function with no rule lands on a midpoint in `f64` only when that is its exact value:
    /// `halfulp-check half` tries every argument, or pair of them.
    pub ties: Option<TieRule<IN>>,
    /// For a multiply-add, whether it negates the product, and the addend.
    pub negations: Option<[bool; 2]>,
}

impl<const IN: usize> Particulars<IN> {
    pub const NONE: Self = Self { ties: None, negations: None };
}

/// The [`Particulars`] of a function.
#[cfg(feature = "half")]
macro_rules! particulars {
    (fma) => {
        particulars!(fma, Some([false, false]))
    };
    (fms) => {
        particulars!(fms, Some([false, true]))
    };
    (fnma) => {
        particulars!(fnma, Some([true, false]))
    };
    (fnms) => {
        particulars!(fnms, Some([true, true]))
    };
    (powi) => {
        particulars!(powi, None)
    };
    (pown) => {
        particulars!(powi, None)
    };
    (rootn) => {
        particulars!(rootn, None)
    };
    (compoundn) => {
        particulars!(compoundn, None)
    };
    (atan2) => {
        particulars!(nearer_zero, None)
    };
    (j1) => {
        particulars!(nearer_zero, None)
    };
    (log_ndtr) => {
        particulars!(log_ndtr, None)
    };
    ($other:ident) => {
        $crate::api::half::Particulars::NONE
    };
    ($rule:ident, $negations:expr) => {
        $crate::api::half::Particulars {
            ties: Some($crate::api::half::ties::$rule),
            negations: $negations,
        }
    };
}

#[cfg(not(feature = "half"))]
macro_rules! particulars {
    ($any:ident) => {
        $crate::api::half::Particulars::NONE
    };
}
