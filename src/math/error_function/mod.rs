//! The error function and its complement.

pub mod erf;
pub mod erfc;
