//! Polynomials of high degree around few points, for the polygamma and modified Bessel functions.
//!
//! Each tabulated function has derivatives of alternating signs, so no coefficient comes near zero.

use crate::certificate::{Certificate, horner};
use crate::interpolation::{chebyshev_nodes, interpolate};
use crate::module::{Module, parts, pi, real};
use crate::piecewise::Grid;
use anyhow::{Result, ensure};
use rug::Float;

const GRID: Grid = Grid::GROWING_SPARSE;
const POINTS: usize = 96;
const TERMS: usize = 13;
/// The terms of a row that an `f32` result takes.
const ROUGH_TERMS: usize = 10;
/// What dropping the digits of one coefficient may change, relative to the result.
const NEGLIGIBLE: f64 = 1e-22;
/// A certificate's model needs no more bits than this.
const BITS: u32 = 192;

/// The shortest decimal within `tolerance` of `x`, if an `f64` is that near. It keeps the source small.
fn shortened(x: &Float, tolerance: f64) -> Option<f64> {
    let decimals = (0..17).filter_map(|digits| format!("{:.digits$e}", x.to_f64()).parse().ok());
    decimals.into_iter().find(|&short: &f64| (x.clone() - short).abs() <= tolerance)
}

fn expansions(
    module: &mut Module,
    name: &str,
    function: &str,
    f: impl Fn(Float) -> Float,
) -> Result<()> {
    let (mut rows, mut certificate) = (Vec::new(), Certificate::default());
    let mut unused = 0_f64;
    for point in 0..POINTS {
        let (centre, (low, high)) = (GRID.point(point), GRID.offsets(point));
        let mut c = interpolate(|h| f(h + centre), &chebyshev_nodes(low, high, TERMS));
        let sizes = Vec::from_iter(c.iter().zip(0..).map(|(c, k)| c.to_f64().abs() * high.powi(k)));
        let from = |first: usize| sizes[first..].iter().sum::<f64>();
        ensure!(from(1) < sizes[0] / 4.0 && from(2) < sizes[1] / 4.0, "row {point} cancels");
        ensure!(from(4) < sizes[3] / 10.0, "row {point} of {name} is ill-conditioned");
        let least = sizes[0] - from(1);
        unused = unused.max(from(ROUGH_TERMS) / least);

        let mut row = [0.0; 16];
        for (power, c) in c.iter_mut().enumerate() {
            let tolerance = NEGLIGIBLE * least / high.powi(power as i32);
            let head = if power < 3 { c.to_f64() } else { 0.0 };
            let rest = c.clone() - head;
            let short = shortened(&rest, tolerance);
            if let Some(short) = short {
                *c = real(head) + short;
            }
            if power < 3 {
                row[power] = head;
            }
            row[if power < 3 { TERMS + power } else { power }] = short.unwrap_or(rest.to_f64());
        }
        certificate.cover(&horner(&c, "x"), "1", |h| f(h + centre), (low, high));
        rows.push(row);
    }
    // A power of two saves a comparison in each look-up.
    rows.resize(POINTS.next_power_of_two(), [0.0; 16]);

    let error = certificate.error()?;
    module.item(
        &format!("`{function}`. The relative error is under 2^{:.2}.", error.log2() + 0.005),
        &format!(
            "pub const {name}: super::Expansions = \
             super::Expansions {{ rows: &{name}_ROWS, error: {error:e}, rough_error: {:.2e} }};",
            1.01 * (unused + error)
        ),
    );
    module.table(&format!("{name}_ROWS"), &format!("The rows of [`{name}`]."), &rows);
    Ok(())
}

/// ψ′(x), as a central difference whose error is far below the last of [`BITS`] bits.
fn trigamma(x: Float) -> Float {
    let (x, step) = (Float::with_val(2 * BITS, x), real(1.0) >> (BITS / 2 + 16));
    ((x.clone() + &step).digamma() - (x - &step).digamma()) / step / 2
}

/// e^−x·I(x)/x^order, from the series of I.
fn scaled_bessel(order: u32, x: Float) -> Float {
    let x = Float::with_val(BITS, x);
    let (ratio, mut term) = (x.clone().square() / 4_u32, Float::with_val(BITS, 1) >> order);
    let mut sum = term.clone();
    for k in 1..160 {
        term = term * &ratio / (k * (k + order));
        sum += &term;
    }
    sum * (-x).exp()
}

pub fn generate(module: &mut Module) -> Result<()> {
    let newton = |x: Float, _| x.clone() - x.clone().digamma() / trigamma(x);
    let zero = (0..10).fold(real(1.5), newton);
    module.constants("DIGAMMA_ZERO", "The positive zero x₀ of ψ.", &parts::<3>(zero.clone()));
    module.constants("INVERSE_SQRT_TAU", "1/√(2π)", &parts::<2>((pi() * 2_u32).recip_sqrt()));
    module.constants("ZETA_2", "ζ(2)", &parts::<2>(real(2.0).zeta()));
    let weight =
        |k: u32| (real(k.into()).zeta() / k).to_f64() * if k % 2 == 1 { -1.0 } else { 1.0 };
    let weights = Vec::from_iter((3..=11).map(weight));
    module.constants("LOG_FACTORIAL_SERIES", "(−1)^k·ζ(k)/k, for k from 3 on.", &weights);

    expansions(module, "DIGAMMA_FACTOR", "x·ψ(x)/(x − x₀)", |x| {
        Float::with_val(BITS, &x).digamma() * &x / (x - &zero)
    })?;
    expansions(module, "TRIGAMMA_EXCESS", "x²·ψ′(x) − x", |x| {
        trigamma(x.clone() + 1_u32) * x.clone().square() + 1_u32 - x
    })?;
    expansions(module, "I0E", "e^−x·I0(x)", |x| scaled_bessel(0, x))?;
    expansions(module, "I1E_OVER_X", "e^−x·I1(x)/x", |x| scaled_bessel(1, x))
}
