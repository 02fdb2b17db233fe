//! Logarithms.

pub mod avx512;
mod log;
mod log1p;
pub mod reduction;

pub use log::{Log, Log2, Log10};
pub use log1p::Log1p;
