//! Inverse trigonometric functions.

mod arcsine;
mod arctangent;
pub mod atan;
pub mod atan2;

pub use arcsine::{acos, asin};
