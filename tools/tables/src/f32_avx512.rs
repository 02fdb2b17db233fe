//! Tables of 32 rows, for the `f32` kernels that hold them in registers.

use crate::module::{Module, pi, real};
use crate::piecewise_avx512::{Evaluation, Pieces, single, with_margin};
use crate::sollya::Fit;
use anyhow::{Result, ensure};
use rug::Float;

/// What a row of the logarithms leaves of m.
const LOG_REDUCED: (&str, &str) = ("-0.0235", "0.03125");
/// What a row of the arctangent leaves of the tangent.
const LARGEST_TANGENT: f64 = 0.075;

/// The nearest multiple of 2^-`bits`, and the rest.
fn on_grid(x: Float, bits: u32) -> [f64; 2] {
    let high = ((x.clone() << bits).round() >> bits).to_f64();
    [high, (x - high).to_f64()]
}

/// Writes the `RowIndex` of a table, and returns where its rows end.
fn index(module: &mut Module, table: &str, (scale, start, bits): (f64, f64, u32)) -> [f64; 32] {
    let fields = format!("scale: {scale:?}, start: {start:?}, bits: {bits}");
    module.item(
        &format!("Numbers the rows of [`{table}`]."),
        &format!("pub const {table}_INDEX: super::RowIndex = super::RowIndex {{ {fields} }};"),
    );
    std::array::from_fn(|row| {
        let end = f32::from_bits(2_f32.to_bits() + ((row as u32 + 1) << (23 - bits)));
        (f64::from(end) - start) / scale
    })
}

pub fn generate(module: &mut Module) -> Result<()> {
    logarithm(module, "LN", "1", real(1.0))?;
    logarithm(module, "LOG2", "log(2)", real(2.0).ln())?;
    logarithm(module, "LOG10", "log(10)", real(10.0).ln())?;
    let cubic = Fit::new("log1p(x) - x + x^2/2", LOG_REDUCED, 4).after("0", 3, 1);
    module.fit("LN_CUBIC_TAIL", cubic.tail().single())?;
    let cubic = Fit::new("expm1(x) - x - x^2/2", ("-0.01086", "0.01086"), 3).after("0", 3, 1);
    module.fit("EXP_CUBIC_TAIL", cubic.tail().single())?;

    arctangent(module)?;
    module.constants(
        "HALF_PI",
        "π/2. The first part is a multiple of 2^-21.",
        &on_grid(pi() / 2, 21),
    );
    let ends = std::array::from_fn(|row| (row as f64 + 0.5) / 62.0);
    let pieces = Pieces { function: ("asin", Float::asin), ends, evaluation: Evaluation::Fine };
    module.piecewise_avx512::<9>("ARCSINE", pieces)?;

    let evaluation = Evaluation::Coarse;
    let ends = index(module, "TANH", (3.25, 2.125, 3));
    let pieces = Pieces { function: ("tanh", Float::tanh), ends, evaluation };
    module.piecewise_avx512::<11>("TANH", pieces)?;
    let ends = index(module, "ERF", (1.5, 2.0625, 4));
    module.piecewise_avx512::<11>("ERF", Pieces { function: ("erf", Float::erf), ends, evaluation })
}

/// The multiple of 2^-6 that brings row j of m nearest to 1.
fn inverse(j: u32) -> Result<f64> {
    let ends = [j, j + 1].map(|j| 1.0 + f64::from(j) / 32.0);
    let inverse = match j {
        0 => 1.0,
        31 => 0.5,
        _ => (128.0 / (ends[0] + ends[1])).round() / 64.0,
    };
    for m in ends {
        let r = m * inverse - 1.0;
        ensure!((-0.0235..=0.03125).contains(&r), "row {j} leaves a reduced argument of {r}");
        // The head of the sum is least for an exponent of 0 or −1.
        for offset in [-inverse.ln(), -(2.0 * inverse).ln()] {
            ensure!(offset == 0.0 || (offset + r).abs() >= 1.01 * r.abs(), "row {j} cancels");
        }
    }
    Ok(inverse)
}

/// The `Avx512LogBase` for the base whose natural logarithm is given, for Sollya and as a number.
fn logarithm(module: &mut Module, name: &str, ln_text: &str, ln_base: Float) -> Result<()> {
    let log = |x: f64| on_grid(real(x).recip().ln() / &ln_base, 17);
    let row = |j| inverse(j).map(|inverse| [inverse, log(inverse)[0], log(inverse)[1]]);
    let rows = (0..32).map(row).collect::<Result<Vec<_>>>()?;
    module.register_table(&format!("{name}_ROWS"), &format!("The rows of [`{name}`]."), &rows);
    let function = format!("(log1p(x) - x)/{ln_text}");
    let tail = Fit::new(&function, LOG_REDUCED, 4).after("0", 2, 1);
    module.fit(&format!("{name}_TAIL"), tail.tail().single())?;

    let (log_2, log_e) = (log(0.5), ln_base.clone().recip().to_f64());
    let slope = [single(log_e), log_e - single(log_e)];
    module.item(
        "The constants of one base.",
        &format!(
            "pub const {name}: super::Avx512LogBase = super::Avx512LogBase {{\n    \
             log_2: {log_2:?},\n    log_e: {slope:?},\n    rows: &{name}_ROWS,\n    \
             tail: {name}_TAIL,\n}};"
        ),
    );
    Ok(())
}

fn arctangent(module: &mut Module) -> Result<()> {
    let ends = index(module, "DIRECTIONS", (8.0, 2.25, 2));
    let row = |row: usize| {
        let (low, high) = with_margin(&ends, row);
        let (cos, sin) = match row {
            0 => (1.0, 0.0),
            31 => (0.0, 1.0),
            _ => (1.0, single((0.51 * low.atan() + 0.49 * high.atan()).tan())),
        };
        ensure!(cos * sin == 0.0 || low >= sin / 2.0 && high <= 2.0 * sin, "row {row} is inexact");
        for x in [low, high] {
            let q = ((x * cos - sin) / (x * sin + cos)).abs();
            ensure!(q <= LARGEST_TANGENT && 0.99 * q <= x.atan(), "row {row} leaves {q}");
        }
        let angle = real(sin).atan2(&real(cos));
        let high = f64::from(angle.to_f32());
        Ok([cos, sin, high, (angle - high).to_f64()])
    };
    module.register_table(
        "DIRECTIONS",
        "A row has a point, and its angle in two parts. The last row serves all larger x too.",
        &(0..32).map(row).collect::<Result<Vec<_>>>()?,
    );
    let end = LARGEST_TANGENT.to_string();
    module
        .fit("ATAN_TAIL", Fit::new("atan(x) - x", ("0", &end), 3).after("0", 3, 2).tail().single())
}
