//! Exponentials. `double` and `single` are the cores, which other families use too.

mod bases;
pub mod double;
pub mod expm1;
pub mod single;

pub use bases::{exp, exp2, exp10};
