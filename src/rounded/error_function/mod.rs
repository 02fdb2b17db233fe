//! The error function and its complement.

mod erf;
mod erfc;

pub use erf::Erf;
pub use erfc::Erfc;
