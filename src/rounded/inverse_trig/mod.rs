//! Inverse trigonometric functions. `double_atan` is the `f64` method that `atan` and `atan2`
//! share.

mod asin_acos;
mod atan;
mod atan2;
mod double_atan;

pub use asin_acos::{Acos, Asin};
pub use atan::Atan;
pub use atan2::Atan2;
