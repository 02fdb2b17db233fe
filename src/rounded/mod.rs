//! The correctly rounded kernels, by family.
//!
//! Each function has one type, such as `Exp<T>`, which is a [`Kernel`](crate::kernel::Kernel) for
//! registers of `T`. In the error budgets, `u` is the largest relative error of one rounding: 2^-53
//! or 2^-24.

#![forbid(unsafe_code)]
// A kernel defines an optional stage by returning an `Attempt` from it.
#![allow(refining_impl_trait)]

#[cfg(feature = "special")]
pub mod bessel;
pub mod error_function;
pub mod exponential;
#[cfg(feature = "special")]
pub mod gamma;
pub mod hyperbolic;
pub mod inverse_trig;
pub mod logarithm;
#[cfg(feature = "stats")]
pub mod logistic;
pub mod multiply_add;
#[cfg(feature = "stats")]
pub mod normal;
pub mod power;
pub mod roots;
pub mod trig;
