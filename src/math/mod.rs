//! The mathematics, by family.
//!
//! Each function is a module with two [`Kernel`](crate::kernel::Kernel)s, `Double` and `Single`.
//! In the error budgets, `u` is the largest relative error of one rounding: 2^-53 or 2^-24.

#![forbid(unsafe_code)]

#[macro_use]
pub mod support;

pub mod exponential;
pub mod logarithm;
mod multiply_add;
pub mod power;
pub mod roots;

pub use exponential::{exp, exp2, exp10, expm1};
pub use logarithm::{log, log1p, log2, log10};
pub use multiply_add::{fma, fms, fnma, fnms};
pub use power::{pow, powi};
pub use roots::cbrt;
