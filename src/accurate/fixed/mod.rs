//! The first attempt at each function: about 115 bits, from tables and short series.
//!
//! The functions here take the arguments of their namesakes in the parent module. Whatever is out
//! of a table's reach gets an infinite radius, and so goes on to the wider balls.

#[cfg(feature = "special")]
mod bessel;
#[cfg(feature = "c23")]
mod c23;
mod circular;
mod error_function;
mod exponential;
#[cfg(feature = "special")]
mod gamma;
mod hyperbolic;
mod inverse_circular;
mod logarithm;
#[cfg(feature = "stats")]
mod logistic;
#[cfg(feature = "stats")]
mod normal;
mod number;
#[cfg(feature = "special")]
mod polygamma;
mod quotient;
mod series;

#[cfg(feature = "special")]
pub use bessel::{bessel, scaled_modified_bessel};
#[cfg(feature = "c23")]
pub use c23::*;
pub use circular::*;
pub use error_function::*;
pub use exponential::*;
#[cfg(feature = "special")]
pub use gamma::{lgamma, tgamma};
pub use hyperbolic::*;
pub use inverse_circular::*;
pub use logarithm::*;
#[cfg(feature = "stats")]
pub use logistic::*;
#[cfg(feature = "stats")]
pub use normal::*;
pub use number::Fixed;
#[cfg(feature = "special")]
pub use polygamma::{digamma, trigamma};
