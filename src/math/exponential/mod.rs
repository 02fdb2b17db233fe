//! Exponentials. The cores `double`, `single` and `tabled` serve other families too.

mod bases;
pub mod double;
pub mod expm1;
mod paired;
mod quick;
pub mod single;
pub mod tabled;

pub use bases::{exp, exp2, exp10};
