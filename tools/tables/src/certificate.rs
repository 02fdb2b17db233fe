//! Bounds on the relative error of approximations, over many short intervals.
//!
//! Sollya's own models of `erf` and `erfc` take too long, so it is given a polynomial through 20
//! Chebyshev nodes in the function's place. Each function here is analytic, and under 2^9 times its
//! size on the interval, within 30 half-widths of it. By Cauchy's estimate, that polynomial is then
//! within a relative 2^-80 of the function.

use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::sollya;
use anyhow::{Result, ensure};
use rug::Float;

const MODEL_TERMS: usize = 20;

/// A polynomial in Sollya's syntax, in the given variable.
pub fn horner(coefficients: &[Float], variable: &str) -> String {
    coefficients.iter().rev().fold("0".into(), |sum, c| {
        let (mantissa, exponent) =
            Float::with_val(200, c).to_integer_exp().expect("coefficients are finite");
        format!("({mantissa}b{exponent} + {variable}*{sum})")
    })
}

#[derive(Default)]
pub struct Certificate {
    lines: Vec<String>,
}

impl Certificate {
    /// Adds the claim that `numerator/denominator`, polynomials in x, is near `f` on an interval.
    pub fn cover(
        &mut self,
        numerator: &str,
        denominator: &str,
        f: impl Fn(Float) -> Float,
        (low, high): (f64, f64),
    ) {
        let model = horner(&interpolate(f, &chebyshev_nodes(low, high, MODEL_TERMS)), "x");
        let norm = format!(
            "supnorm(horner({numerator}), horner({denominator}*{model}), [{low}; {high}], relative, 2^-4)"
        );
        self.lines.push(format!("printdouble(round(sup({norm}) + 2^-80, 8, RU));"));
    }

    /// The largest relative error on any of the intervals.
    pub fn error(self) -> Result<f64> {
        Ok(self.errors()?.into_iter().fold(0.0, f64::max))
    }

    /// The relative error on each interval.
    pub fn errors(self) -> Result<Vec<f64>> {
        let errors = sollya::run(&self.lines.join("\n"))?;
        ensure!(
            errors.len() == self.lines.len(),
            "Sollya certified {} of {} intervals",
            errors.len(),
            self.lines.len()
        );
        Ok(errors)
    }
}
