//! Powers.

mod exponent;
mod moderate;
mod pow;
mod powi;

pub use pow::Pow;
pub use powi::Powi;
