//! The first attempt at each function: about 115 bits, from tables and short series.
//!
//! The functions here take the arguments of their namesakes in the parent module. Whatever is out
//! of a table's reach gets an infinite radius, and so goes on to the wider balls.

#[cfg(feature = "c23")]
mod c23;
mod circular;
mod error_function;
mod exponential;
mod hyperbolic;
mod inverse_circular;
mod logarithm;
#[cfg(feature = "stats")]
mod logistic;
#[cfg(feature = "stats")]
mod normal;
mod number;
mod quotient;
mod series;

#[cfg(feature = "c23")]
pub use c23::*;
pub use circular::{cos, cospi, sin, sinpi, tan, tanpi};
#[cfg(feature = "degrees")]
pub use circular::{cosd, sind, tand};
pub use error_function::{erf, erfc};
pub use exponential::{exp, exp2, exp10, expm1, pow};
pub use hyperbolic::{acosh, asinh, atanh, cosh, sinh, tanh};
pub use inverse_circular::{acos, asin, atan, atan2};
pub use logarithm::{log, log1p, log2, log10};
#[cfg(feature = "stats")]
pub use logistic::{expit, logaddexp, logit};
#[cfg(feature = "stats")]
pub use normal::{erf_excess, erfcx, log_ndtr, ndtr};
pub use number::Fixed;
