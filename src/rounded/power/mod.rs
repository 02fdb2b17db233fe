//! Powers.

mod few_bits;
pub mod one_operation;
mod pow;
mod powi;
pub mod small_exponent;
mod special;

pub use pow::Pow;
pub use powi::Powi;
