//! The mathematics, by family.
//!
//! Each function is a module with two [`Kernel`](crate::kernel::Kernel)s, `Double` and `Single`.
//! In the error budgets, `u` is the largest relative error of one rounding: 2^-53 or 2^-24.

#![forbid(unsafe_code)]

#[macro_use]
pub mod support;

mod multiply_add;
pub mod roots;

pub use multiply_add::{fma, fms, fnma, fnms};
pub use roots::cbrt;
