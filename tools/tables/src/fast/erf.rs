//! The error function and its complement.

use super::by_width;
use super::fit_quotient;
use crate::module::{Module, real};
use crate::weighted_fit::WeightedFit;
use anyhow::Result;
use rug::Float;

pub fn generate(module: &mut Module) -> Result<()> {
    by_width(module, "ERF_RADICAND", "The E of `ERF`.", [&radicand(), &radicand()[..1]]);
    let double = WeightedFit {
        function: &|z| stretched_erf(z, &radicand()),
        constant: None,
        end: 6.1 * 6.1,
        terms: (23, 0),
    };
    let single = WeightedFit {
        function: &|z| stretched_erf(z, &radicand()[..1]),
        constant: None,
        end: 4.0 * 4.0,
        terms: (10, 0),
    };
    let doc = "`erf(x)` is about `w/√(E(x²) + w²)`, where `w = x + x·P(x²)`, up to 6.1 or 4.";
    fit_quotient(module, "ERF", doc, double, single);

    let erfc = |end, terms| WeightedFit { function: &erfc_slope, constant: None, end, terms };
    let doc = "`erfc(x)` is about `exp(−x²)/(1 + 2x − x·J)`, up to 27.3 or 10.1,
        where `J = P(x)/(1 + x·Q(x))`.";
    fit_quotient(module, "ERFC", doc, erfc(27.3, (10, 10)), erfc(10.1, (5, 4)));
    Ok(())
}

/// The quadratic that is 11/16 at 0, and vanishes at the squares of the first complex zeros of erfc.
/// There erf²/(1 − erf²) has its nearest poles, so in `f64` it saves P five terms.
fn radicand() -> [f64; 3] {
    let (re, im) = (-1.354_810_128_112, 1.991_466_842_834);
    let size: f64 = re * re + im * im;
    [1.0, -2.0 * (re * re - im * im) / (size * size), 1.0 / (size * size)].map(|c| c * 11.0 / 16.0)
}

/// `w/x − 1` at `x = √z`.
fn stretched_erf(z: &Float, radicand: &[f64]) -> (Float, Float) {
    let x = z.clone().sqrt();
    let erf = x.clone().erf();
    let gap: Float = 1 - erf.clone().square();
    let radicand = radicand.iter().rfold(real(0.0), |sum, &c| sum * z + c);
    let ratio = erf * (radicand / &gap).sqrt() / x;
    (ratio.clone() - 1, gap / ratio)
}

/// `J` at `x`.
fn erfc_slope(x: &Float) -> (Float, Float) {
    let denominator = (-x.clone().square()).exp() / x.clone().erfc();
    ((x.clone() * 2 + 1 - &denominator) / x, x / denominator)
}
