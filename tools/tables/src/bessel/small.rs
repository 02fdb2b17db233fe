//! The series of Y0 and Y1 at 0 (DLMF 10.8.1), in v = x² and l = ln(x/2) + γ:
//!
//! ```text
//! Y0·π/2    = l + v·(1 − l)/4   + v²·(l·A(v) + B(v))
//! −Y1·πx/2  = 1 + v·(1/2 − l)/2 + v²·(l·A(v) + B(v))
//! ```

use super::{SMALL, truncated};
use crate::module::{Module, real};
use rug::Float;
use rug::ops::Pow;

/// Each term is under 2^-14 of the last, so the rounding up of an error covers all after these.
const TERMS: u32 = 12;

/// The coefficients of l·v^k and of v^k.
fn term(order: u32, k: u32) -> (Float, Float) {
    let factorial = |k| (1..=k).fold(real(1.0), |product, j| product * j);
    let harmonic = |k| (1..=k).fold(real(0.0), |sum, j| sum + real(1.0) / j);
    let a = real(-0.25).pow(k) * (1 + order) / factorial(k) / factorial(k - order);
    (a.clone(), -a * (harmonic(k) + harmonic(k - order)) / 2)
}

pub fn generate(module: &mut Module) {
    let series = |pick: fn((Float, Float)) -> Float| {
        [0, 1].map(|order| (2..TERMS).map(|k| pick(term(order, k))).collect())
    };
    let doc = "With l = ln(x/2) + γ, the series of Y0·π/2 and of −Y1·πx/2 end in";
    for (name, what, series) in [
        ("LOGARITHMIC_TAIL", "`l·x⁴·P(x²)`", series(|term| term.0)),
        ("PLAIN_TAIL", "`x⁴·P(x²)`", series(|term| term.1)),
    ] {
        truncated(module, (name, &format!("{doc} {what}.")), series, 3, SMALL * SMALL);
    }
}
