//! The normal distribution and its inverse: tables in `f64`, and rational functions in `f32`.

use super::erf::log_scaled_erfc;
use super::{fit_quotient, piecewise, single_quotient};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, Width, real};
use crate::normal::{erfcinv, growth, tail};
use crate::piecewise::Grid;
use crate::weighted_fit::WeightedFit;
use anyhow::Result;
use rug::Float;

/// The float in place of π/2, in both widths.
const START: f32 = std::f32::consts::FRAC_PI_2;

pub fn generate(module: &mut Module) -> Result<()> {
    let mut rows = vec![[0.0; 8]; 1024];
    for (step, row) in (0..=544).zip(&mut rows) {
        let low = if step == 0 { 0.0 } else { -1.0 / 128.0 };
        *row = coefficients(|h| tail(h + f64::from(step) / 64.0), (low, 1.0 / 128.0));
    }
    module.table("TAIL", "Row j has `Φ(−j/64 − h)` as a polynomial in h, up to 8.5.", &rows);

    let function: fn(Float) -> Float = |x| log_scaled_erfc(x * real(0.5).sqrt());
    let function = ("ln(2Φ(−x)) + x²/2", function);
    piecewise::gaussian_tail(module, "TAIL_ROWS", function, 0.5, &[(Width::Single, 14.5, 4)])?;

    let (grid, mut rows) = (Grid::FINE_CLOSING, vec![[0.0; 6]; 2048]);
    rows[0][1..]
        .copy_from_slice(&coefficients::<5>(|h| quantile(1 - h.clone()) / h, grid.offsets(0)));
    for point in 1..=13 * 128 {
        rows[grid.index(point).rem_euclid(2048) as usize] =
            coefficients(|h| quantile(1 - (h + grid.point(point))), grid.offsets(point));
    }
    let doc = "`√2·erfinv(x)` up to 1 − 2^-13, on the closing grid with 128 points to a binade.";
    module.table("QUANTILE", doc, &rows);

    let doc = "`Φ(−x)` is about `exp(−x²/2)/(2 + 2.5x − x·J(x))`, up to 14.5.";
    single_quotient(module, "TAIL_SLOPE", doc, &tail_slope, 14.5, (5, 4));
    let doc = "The square of `Φ⁻¹(p)/(2p − 1)` is about `π/2 + 2w − w·J(w)`, where
        `w = −ln(4p·(1 − p))`, up to 16.";
    single_quotient(module, "QUANTILE_SLOPE", doc, &quantile_slope, 16.0, (5, 5));

    let single = |t: &Float| quantile_slope(&(t.clone() + 15));
    let single = WeightedFit { function: &single, constant: None, end: 87.0, terms: (4, 4) };
    let double =
        WeightedFit { function: &outer_slope, constant: None, end: 736.0, terms: (14, 14) };
    let doc =
        "J for the far tails, as `P(t)/(1 + t·Q(t))`. In `f32`, t is w − 15. In `f64` it is w − 8,
        and the factors 2p − 1 and 1 − p are left out, which saves several terms.";
    fit_quotient(module, "OUTER_SLOPE", doc, double, single);
    Ok(())
}

fn coefficients<const N: usize>(f: impl Fn(Float) -> Float, (low, high): (f64, f64)) -> [f64; N] {
    let exact = interpolate(f, &chebyshev_nodes(low, high, N));
    std::array::from_fn(|power| exact[power].to_f64())
}

/// `−Φ⁻¹(gap/2)`
fn quantile(gap: Float) -> Float {
    erfcinv(gap) * real(2.0).sqrt()
}

fn tail_slope(x: &Float) -> (Float, Float) {
    let denominator = (growth(x.clone()) * tail(x.clone())).recip();
    ((x.clone() * 2.5 + 2 - &denominator) / x, x / denominator)
}

fn quantile_slope(w: &Float) -> (Float, Float) {
    let product = (-w.clone()).exp();
    let square = 1_u32 - product.clone();
    slope(w, quantile(product / (square.clone().sqrt() + 1_u32)).square() / square)
}

fn outer_slope(t: &Float) -> (Float, Float) {
    let w = t.clone() + 8_u32;
    slope(&w, quantile((-w.clone()).exp() / 2).square())
}

/// J, and what its error is multiplied by, where `square` is `START + 2w − w·J`.
fn slope(w: &Float, square: Float) -> (Float, Float) {
    ((w.clone() * 2 + START - &square) / w, w / square / 2)
}
