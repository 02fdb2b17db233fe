//! Powers.

mod exponent;
mod pow;
mod powi;

pub use pow::Pow;
pub use powi::Powi;
