//! Hyperbolic functions and their inverses, on the cores of `exp` and `log`.

mod inverse;
mod sinh_cosh;
pub mod tanh;

pub use inverse::{acosh, asinh, atanh};
pub use sinh_cosh::{cosh, sinh};
