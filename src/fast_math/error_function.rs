//! The error function and its complement, each as one formula for the whole range.

use super::exponential::{Scaled, reduce_sum};
use super::support::*;
use crate::tables::fast_erf::{ERF, ERF_RADICAND, ERFC_DENOMINATOR, ERFC_NUMERATOR};
use crate::tables::fast_exp::EXPM1;

fast_kernel! {
    /// erf x = w/√(E + w²), where w is an odd polynomial and E a short even one. The larger w
    /// grows, the less its error counts, and the quotient cannot pass 1. E(0) = 11/16 keeps w and
    /// the root high in their binades, where roundings are small, wherever erf x is.
    pub mod erf, interleave 4;

    all_paths(x) {
        let size = x.abs().at_most(by_width::<L>(6.1, 4.0));
        let z = square(size);
        let w = size.mul_add(ERF.at(z), size);
        (w / w.mul_add(w, ERF_RADICAND.at(z)).sqrt()) | x.sign()
    }
}

/// erfc x = e^(−x²)/(2x + g), where g = 1 − x·J(x) and J is rational, for x ≥ 0.
#[inline(always)]
fn positive_erfc<L: Lanes>(x: Vector<L>) -> Scaled<L> {
    let numerator = ERFC_NUMERATOR.at(x);
    let g = (-x).mul_add(numerator / x.mul_add(ERFC_DENOMINATOR.at(x), 1.0), 1.0);
    let inverse = 1.0 / (x + x + g);
    // The relative error that the sum and the division have left in the inverse.
    let shortfall = (-inverse).mul_add(g, cancelling_mul_add(-inverse, x + x, 1.0));

    let exponent = Sum::product(-x, x);
    let (k, r) = reduce_sum(exponent, exponent.hi);
    // e^r·(1 + shortfall) − 1.
    let growth = r + r.mul_add(r.mul_add(EXPM1.at(r), shortfall), shortfall);
    Scaled { value: inverse.mul_add(growth, inverse), k }
}

/// erfc x, given erfc |x|.
#[inline(always)]
fn reflect<L: Lanes>(positive: Vector<L>, x: Vector<L>) -> Vector<L> {
    x.lt(0.0).select(2.0 - positive, positive)
}

fast_kernel! {
    pub mod erfc, interleave 4;

    main_path(x) {
        require!(x.abs().le(by_width::<L>(26.5, 9.1)));
        reflect(positive_erfc(x.abs()).normal(), x)
    }

    edge_path(x) {
        let positive = positive_erfc(x.abs().min(by_width::<L>(27.3, 10.1))).finite();
        x.is_nan().select(x, reflect(positive, x))
    }
}
