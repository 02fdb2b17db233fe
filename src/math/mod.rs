//! The mathematics, by family.
//!
//! Each function is a module with two [`Kernel`](crate::kernel::Kernel)s, `Double` and `Single`.
//! In the error budgets, `u` is the largest relative error of one rounding: 2^-53 or 2^-24.

#![forbid(unsafe_code)]

#[macro_use]
pub mod support;

mod error_function;
pub mod exponential;
mod hyperbolic;
mod inverse_trig;
pub mod logarithm;
mod multiply_add;
pub mod power;
pub mod roots;
pub mod trig;

pub use error_function::{erf, erfc};
pub use exponential::{exp, exp2, exp10, expm1};
pub use hyperbolic::{acosh, asinh, atanh, cosh, sinh, tanh};
pub use inverse_trig::{acos, asin, atan, atan2};
pub use logarithm::{log, log1p, log2, log10};
pub use multiply_add::{fma, fms, fnma, fnms};
pub use power::{pow, powi};
pub use roots::{cbrt, hypot, rsqrt, sqrt};
pub use trig::{cos, cospi, sin, sincos, sinpi, tan, tanpi};
