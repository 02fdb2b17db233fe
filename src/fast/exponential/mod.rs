//! Exponentials.

mod exp;
mod expm1;
pub mod reduction;
pub mod tabulated;

pub use exp::{Exp, Exp2, Exp10};
pub use expm1::Expm1;
