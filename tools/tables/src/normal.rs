//! Tables for the normal distribution Φ and the inverse error function.

use crate::module::{Module, parts, pi, real};
use crate::multiword::{Series, factorial};
use crate::piecewise::Grid;
use crate::rational::Rational;
use anyhow::Result;
use rug::Float;
use std::f64::consts::PI;

/// MPFR's `erfc` is slow, and a certificate's model needs no more bits than this.
const BITS: u32 = 160;

/// Φ(−x)
pub fn tail(x: Float) -> Float {
    Float::with_val(BITS, x * real(0.5).sqrt()).erfc() / 2
}

/// e^(x²/2)
pub fn growth(x: Float) -> Float {
    (Float::with_val(BITS, x).square() / 2_u32).exp()
}

fn scaled_tail(x: Float) -> Float {
    growth(x.clone()) * tail(x)
}

/// The z with erfc z = `gap`, for a gap in (0, 1], by Halley's iteration.
pub fn erfcinv(gap: Float) -> Float {
    let (size, slope) = (1_u32 - gap.clone(), pi().sqrt() / 2_u32);
    let (is_central, w) = (gap > 0.5, -Float::with_val(53, &gap).ln().to_f64());
    let guess = if is_central { size.to_f64() } else { (w - (PI * w).ln() / 2.0).sqrt() };
    let mut z = Float::with_val(BITS, guess);
    loop {
        let miss = if is_central { &size - z.clone().erf() } else { z.clone().erfc() - &gap };
        let step = miss * z.clone().square().exp() * &slope;
        z += step.clone() / (1_u32 - step.clone() * &z);
        if step.abs() <= z.clone() >> (BITS / 3) {
            return z;
        }
    }
}

const OUTER: (&str, fn(Float) -> Float) =
    ("erfcinv(exp(−8 − 8x))", |x| erfcinv(((x + 1_u32) * -8_i32).exp()));

/// The asymptotic series, whose remainder is under its first term left out (DLMF 7.12.1).
pub fn far_tail(module: &mut Module) -> Result<()> {
    let term = |k| (factorial(2 * k) / factorial(k) / pi().sqrt()) >> (2 * k);
    module.item("", "use super::multiword::Series;");
    Series::of_first(48, -8, 0, term)?.write(module, "FAR_ERFC", "r·e^(r²)·erfc r, for x = −1/r².");
    Ok(())
}

pub fn inverse_f32(module: &mut Module) -> Result<()> {
    let (name, function) = OUTER;
    module
        .rational("OUTER_WIDE", Rational { name, function, odd: false, high: 12.0, terms: (9, 8) })
}

pub fn distribution(module: &mut Module) -> Result<()> {
    module.constants("SQRT_2", "√2", &parts::<2>(real(2.0).sqrt()));
    let bits = (real(0.5).sqrt() << 128_u32).to_integer().expect("it is finite");
    module.item("2^128/√2, rounded.", &format!("pub const SQRT_HALF_BITS: u128 = {bits:#x};"));
    module.constants("INVERSE_SQRT_PI", "1/√π", &parts::<2>(pi().recip_sqrt()));
    module.constants("PEAK", "1/√(2π)", &parts::<2>((pi() * 2_u32).recip_sqrt()));
    let name = "Φ(−x)*exp(x^2/2)";
    let wide = Rational { name, function: scaled_tail, odd: false, high: 13.0, terms: (7, 8) };
    module.rational("SCALED_TAIL_WIDE", wide)?;
    module.piecewise("SCALED_TAIL", (name, scaled_tail), Grid::GROWING, 250.0)
}

pub fn logarithm(module: &mut Module) -> Result<()> {
    let right: fn(Float) -> Float = |x| -(-tail(x.clone())).ln_1p() * growth(x);
    let name = "−ln Φ(x)*exp(x^2/2)` and then `−ln Φ(−x)";
    module.piecewise_stack("SIDES", (name, &[right, |x| -tail(x).ln()]), Grid::GROWING, 38.625)
}

pub fn inverse(module: &mut Module) -> Result<()> {
    module.constants("SLOPE", "√π/2", &parts::<2>(pi().sqrt() / 2));
    let central: fn(Float) -> Float = |x| erfcinv(1_u32 - x);
    module.piecewise("CENTRAL", ("erfinv(x)", central), Grid::CLOSING, 1.0 - 1.0 / 32768.0)?;
    module.piecewise("OUTER", OUTER, Grid::GROWING_COARSE, 92.125)
}
