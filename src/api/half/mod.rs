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
pub mod ties;

/// The elements that are converted, and tested for midpoints, at a time.
pub const GROUP: usize = 32;

/// Given the arguments and the `f64` results, returns numbers with the sign of the exact value less
/// the result. A result that is in no doubt is given as NaN, and what is returned for it is ignored.
pub type TieRule<const IN: usize> = fn([&[f64; GROUP]; IN], &[f64; GROUP]) -> [f64; GROUP];

/// The [`TieRule`] of a function. One that has none lands on a midpoint in `f64` only when that is
/// its exact value: `halfulp-check half` tries every argument, or pair of them.
#[cfg(feature = "half")]
macro_rules! tie_rule {
    (fma) => { tie_rule!(@ fma) };
    (fms) => { tie_rule!(@ fms) };
    (fnma) => { tie_rule!(@ fnma) };
    (fnms) => { tie_rule!(@ fnms) };
    (powi) => { tie_rule!(@ powi) };
    (pown) => { tie_rule!(@ powi) };
    (rootn) => { tie_rule!(@ rootn) };
    (compoundn) => { tie_rule!(@ compoundn) };
    (atan2) => { tie_rule!(@ nearer_zero) };
    (j1) => { tie_rule!(@ nearer_zero) };
    (log_ndtr) => { tie_rule!(@ log_ndtr) };
    ($other:ident) => { None };
    (@ $rule:ident) => { Some($crate::api::half::ties::$rule) };
}

#[cfg(not(feature = "half"))]
macro_rules! tie_rule {
    ($any:ident) => {
        None
    };
}
