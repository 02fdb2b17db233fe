//! Logarithms. The cores `double`, `single` and `tabled` serve other families too.

mod bases;
pub mod double;
pub mod log1p;
mod paired;
pub mod single;
pub mod tabled;

pub use bases::{log, log2, log10};
pub use paired::Base as PairedBase;

use crate::math::support::*;

/// The logarithm of an argument that is not positive and finite: −inf, +inf or NaN.
#[inline(always)]
pub fn of_special<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.eq(0.0).select(f64::NEG_INFINITY, x | x.lt(0.0).keep(f64::NAN))
}
