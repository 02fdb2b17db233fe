//! The normal distribution and its inverse. In `f64` a table costs less than the long polynomials
//! that it saves.

mod gelu;
mod ndtr;
mod ndtri;

pub use gelu::Gelu;
pub use ndtr::Ndtr;
pub use ndtri::Ndtri;

use crate::fast_kernels::support::*;

/// The first four terms of a polynomial, given its higher terms over h⁴.
#[inline(always)]
fn low_terms<L: Doubles>(
    [c0, c1, c2, c3]: [Vector<L>; 4],
    higher: Vector<L>,
    h: Vector<L>,
) -> Vector<L> {
    higher.mul_add(h * h, c3.mul_add(h, c2)).mul_add(h, c1).mul_add(h, c0)
}
