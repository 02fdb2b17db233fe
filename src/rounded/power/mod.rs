//! Powers.

mod few_bits;
pub mod one_operation;
mod pow;
mod powi;
mod special;

pub use pow::Pow;
pub use powi::Powi;
