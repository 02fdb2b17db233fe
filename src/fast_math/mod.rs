//! The mathematics of the fast tier, by family.
//!
//! Each function is a module with two [`Kernel`](crate::kernel::Kernel)s, `Double` and `Single`,
//! as in [`math`](crate::math). Most are one kernel, which works in the lanes of either width.
//!
//! The driver picks a path by what the other lanes hold. So wherever the main path finishes a lane,
//! the edge path must give the same bits: it runs the same steps, and only adds to them.
//!
//! The edge path finishes every lane but two rare kinds, which get the default tier's accurate path:
//! results of `pow`, `powi` and `hypot` next to the overflow threshold, and huge `f64` angles that
//! are all but multiples of π/2.

#![forbid(unsafe_code)]

#[macro_use]
pub mod support;

mod error_function;
mod exponential;
mod half_turns;
mod huge_angle;
mod hyperbolic;
mod inverse_trig;
mod logarithm;
mod power;
mod roots;
mod trig;

pub use error_function::{erf, erfc};
pub use exponential::{exp, exp2, exp10, expm1};
pub use half_turns::{cospi, sinpi, tanpi};
pub use hyperbolic::{acosh, asinh, atanh, cosh, sinh, tanh};
pub use inverse_trig::{acos, asin, atan, atan2};
pub use logarithm::{log, log1p, log2, log10};
pub use power::{pow, powi};
pub use roots::{cbrt, hypot, rsqrt};
pub use trig::{cos, sin, sincos, tan};
