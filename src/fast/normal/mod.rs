//! The normal distribution and its inverse. In `f64` a table costs less than the long polynomials
//! that it saves. Beyond the reach of a method here, the default tier's estimate is taken untested.

mod ndtr;
mod ndtri;

pub use ndtr::Ndtr;
pub use ndtri::Ndtri;

use crate::fast_kernels::support::*;

/// The first four terms of a polynomial, given its higher terms over h⁴.
#[inline(always)]
fn low_terms<L: Doubles>(
    [(c0, c1), (c2, c3)]: [(Vector<L>, Vector<L>); 2],
    higher: Vector<L>,
    h: Vector<L>,
) -> Vector<L> {
    higher.mul_add(h * h, c3.mul_add(h, c2)).mul_add(h, c1).mul_add(h, c0)
}

/// The main path of `Own` at the arguments that are `inside` its domain, as `stand_in` is, and the
/// edge path of `Other` elsewhere.
#[inline(always)]
fn either<Own: Kernel<L>, Other: Kernel<L>, L: Lanes>(
    x: Vector<L>,
    inside: Mask<L>,
    stand_in: f64,
) -> Attempt<L> {
    let (is_number, mut result) = (!x.is_nan(), Attempt::finished(x));
    if (is_number & !inside).any() {
        result = Attempt::finished(Other::edge_path([x]).value());
    }
    if inside.any() {
        result = result.except(inside, Own::main_path([inside.select(x, stand_in)]).value());
    }
    result
}
