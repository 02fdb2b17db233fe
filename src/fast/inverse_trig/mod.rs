//! The inverse trigonometric functions.

mod asin_acos;
mod atan;
mod atan2;

pub use asin_acos::{Acos, Asin};
pub use atan::Atan;
pub use atan2::Atan2;
