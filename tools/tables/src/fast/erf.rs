//! The error function and its complement.

use super::{certified, piecewise, single_quotient, split};
use crate::module::{Module, Width, real};
use crate::sollya::Fit;
use crate::weighted_fit::WeightedFit;
use anyhow::Result;
use rug::Float;

/// MPFR's `erfc` is slow, and a certificate's model needs no more bits than this.
const BITS: u32 = 160;

pub fn generate(module: &mut Module) -> Result<()> {
    let fit = WeightedFit { function: &stretched_erf, constant: None, end: 16.0, terms: (10, 0) };
    let fit = fit.solve(Width::Single);
    let doc = format!(
        "In `f32`, `erf(x)` is about `w/√(11/16 + w²)`, where `w = x + x·P(x²)`, up to 4.
         The error is 2^{:.1}.",
        fit.error.log2()
    );
    module.polynomial("STRETCHED_ERF", &doc, &fit.p, fit.error);
    let doc = "In `f32`, `erfc(x)` is about `exp(−x²)/(1 + 2x − x·J(x))`, up to 10.1.";
    single_quotient(module, "ERFC_SLOPE", doc, &erfc_slope, 10.1, (5, 4));

    // With these steps, the first two coefficients of row 1, which count most, round well, and the last
    // row ends at exactly 1.
    let erf = |x| Float::with_val(BITS, x).erf();
    piecewise::evenly_spaced(
        module,
        "ERF_ROWS",
        ("erf(x)", erf),
        [(399.0 / 1024.0, 12), (134.0 / 1024.0, 5)],
    )?;
    let function = ("ln(erfc(x)) + x²", log_scaled_erfc as fn(Float) -> Float);
    piecewise::gaussian_tail(
        module,
        "ERFC_ROWS",
        function,
        1.0,
        &[(Width::Double, 27.3, 12), (Width::Single, 10.1, 4)],
    )?;

    let doc = "ln 2, whose first part times any exponent of a Gaussian tail is exact.";
    split(module, "SHORT_LN_2", doc, real(2.0).ln(), 2, [38, 12]);
    let growth = |ends, terms| Fit::new("exp(x)", ends, terms).relative().after("1", 1, 1);
    certified(
        module,
        "ROW_GROWTH",
        [growth(("-0.0217", "0.0217"), 6), growth(("-0.011", "0.011"), 3)],
    )
}

pub fn log_scaled_erfc(x: Float) -> Float {
    let x = Float::with_val(BITS, x);
    x.clone().erfc().ln() + x.square()
}

/// `w/x − 1` at `x = √z`.
fn stretched_erf(z: &Float) -> (Float, Float) {
    let x = z.clone().sqrt();
    let erf = x.clone().erf();
    let gap: Float = 1 - erf.clone().square();
    let ratio = erf * (real(11.0 / 16.0) / &gap).sqrt() / x;
    (ratio.clone() - 1, gap / ratio)
}

/// `J` at `x`.
fn erfc_slope(x: &Float) -> (Float, Float) {
    let denominator = (-x.clone().square()).exp() / x.clone().erfc();
    ((x.clone() * 2 + 1 - &denominator) / x, x / denominator)
}
