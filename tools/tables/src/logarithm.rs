//! Tables for the logarithms.

use crate::module::{Module, parts, real, split_at};
use crate::sollya::Fit;
use anyhow::{Result, ensure};
use rug::Float;

const LARGEST_REDUCED: f64 = 0.00293;
const REDUCED: (&str, &str) = ("-0.00293", "0.00293");
/// A little over (√2 − 1)/(√2 + 1).
const RATIO: (&str, &str) = ("0", "0.17158");

/// Row `j`, checked for what the error budgets assume.
fn row(j: u32) -> Result<[f64; 2]> {
    let centre = 1.0 + f64::from(j) / 256.0;
    let inverse = (512.0 / centre).round() / 512.0;
    let below = if j == 0 { 1.0 / 1024.0 } else { 1.0 / 512.0 };
    let ends = [centre - below, centre + 1.0 / 512.0];
    let r = ends.map(|m| (m * inverse - 1.0).abs()).into_iter().fold(0.0, f64::max);
    ensure!(r <= LARGEST_REDUCED, "row {j} leaves a reduced argument of {r}");

    let log = real(inverse).recip().ln();
    // The logarithm is smallest with an exponent of 0 or −1.
    for exponent in if j == 0 { vec![] } else { vec![0.0_f64, -1.0] } {
        let offset = (log.clone() + real(2.0).ln() * exponent).to_f64().abs();
        ensure!(offset >= 1.01 * r, "row {j} can be smaller than its reduced argument");
        ensure!(r.powi(3) <= (offset - 1.01 * r) / 32_768.0, "row {j} has too large a cubic term");
    }
    let [high, low] = split_at(log, 42);
    Ok([high, inverse + low * 2_f64.powi(33)])
}

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants(
        "LN_2",
        "ln 2. The first part is a multiple of 2^-42, and the second is under 2^-44.",
        &split_at(real(2.0).ln(), 42),
    );
    module.constants("LOG2_E", "1/ln 2", &parts::<2>(real(2.0).ln().recip()));
    module.constants("LOG10_E", "1/ln 10", &parts::<2>(real(10.0).ln().recip()));
    module.table(
        "INVERSES",
        "Row j is for the multiple c of 2^-9 that is nearest 1/(1 + j/256). With −ln c = high + low, for a
         multiple `high` of 2^-42 and `low` in [0, 2^-42), it has `high` and `c + low·2^33`.",
        &(0..256).map(row).collect::<Result<Vec<_>>>()?,
    );
    module.fit("LOG_TAIL", Fit::new("log1p(x)", REDUCED, 6).after("x", 2, 1).tail())?;
    module
        .fit("LOG_CUBIC_TAIL", Fit::new("log1p(x)", REDUCED, 6).after("x - x^2/2", 3, 1).tail())?;

    for (name, function, terms) in [
        ("LN_WIDE", "2*atanh(x)", 6),
        ("LOG2_WIDE", "2*atanh(x)/log(2)", 6),
        ("LOG10_WIDE", "2*atanh(x)/log(10)", 6),
        ("ATANH_WIDE", "atanh(x)", 6),
        ("LOG2_FOR_POWERS", "2*atanh(x)/log(2)", 7),
    ] {
        module.fit(name, Fit::new(function, RATIO, terms).after("0", 1, 2).relative())?;
    }

    let reciprocal = |j: u32| {
        let reciprocal = 256.0 / f64::from(256 + j);
        [reciprocal, real(reciprocal).recip().log2().to_f64()]
    };
    module.table(
        "RECIPROCALS",
        "Row j has the float nearest 1/(1 + j/256), and minus its base-2 logarithm.",
        &(0..256).map(reciprocal).collect::<Vec<_>>(),
    );
    for (name, function, terms) in [
        ("LN_STEP", "log1p(x)", 4),
        ("LOG2_STEP", "log1p(x)/log(2)", 4),
        ("LOG10_STEP", "log1p(x)/log(10)", 4),
        ("LOG2_STEP_FOR_POWERS", "log1p(x)/log(2)", 5),
    ] {
        module.fit(
            name,
            Fit::new(function, ("-0.001954", "0.001954"), terms).after("0", 1, 1).relative(),
        )?;
    }

    paired(module, "LN", "1", real(1.0))?;
    paired(module, "LOG2", "log(2)", real(2.0).ln())?;
    paired(module, "LOG10", "log(10)", real(10.0).ln())
}

/// The `LogBase` for the base whose natural logarithm is given, for Sollya and as a number.
fn paired(module: &mut Module, name: &str, ln_text: &str, ln_base: Float) -> Result<()> {
    let log = |x: f64| real(x).ln() / &ln_base;
    let on_grid = |x: Float| {
        let high = ((x.clone() << 17_u32).round() >> 17_u32).to_f64();
        [high, (x - high).to_f64()]
    };
    let step = on_grid(log(2.0) / 8);
    let rows: Vec<_> = (0..8)
        .map(f64::from)
        .map(|j| {
            // The low parts are smallest for the exponent that brings the row nearest to x = 1.
            let k = if j < 4.0 { j } else { j - 8.0 };
            let rest = log(1.0 + j / 8.0) - log(2.0) * j / 8_u32;
            let [high, _] = on_grid(rest.clone() + k * step[1]);
            [2.0 + j / 4.0, high, (rest - high).to_f64()]
        })
        .collect();
    module.register_table(
        &format!("{name}_ROWS"),
        &format!("The rows of [`{name}_VECTOR`]."),
        &rows,
    );

    let low_share = |k: i32| {
        let (exponent, j) = (k.div_euclid(8), k.rem_euclid(8));
        let c = 1.0 + f64::from(j) / 8.0;
        let ends = [c - if j == 0 { 1.0 / 32.0 } else { 1.0 / 16.0 }, c + 1.0 / 16.0];
        let least = ends
            .map(|m| log(m * 2_f64.powi(exponent)).to_f64().abs())
            .into_iter()
            .fold(f64::INFINITY, f64::min);
        let [(row_error, row), (step_error, step)] =
            [rows[j as usize][2], step[1]].map(|exact| (exact - f64::from(exact as f32), exact));
        let (error, low) = (f64::from(k) * step_error + row_error, f64::from(k) * step + row);

        (error.abs() + 4.0 * low.abs() * 2_f64.powi(-24)) / least
    };
    let low_error = 1.01 * (-8 * 126..8 * 128).map(low_share).fold(0.0, f64::max);

    let slope = f64::from((2_u32 / ln_base.clone()).to_f32());
    let function = format!("2*atanh(x)/{ln_text} - SG(2/{ln_text})*x");
    module.fit(
        &format!("{name}_VECTOR_TAIL"),
        Fit::new(&function, ("0", "0.03031"), 3).after("0", 1, 2).tail().single(),
    )?;
    module.item("The constants for double-float.", &format!("pub const {name}_VECTOR: super::LogBase = super::LogBase {{\n    step: [{:e}, {:e}],\n    \
             slope: {slope:e},\n    rows: &{name}_ROWS,\n    tail: {name}_VECTOR_TAIL,\n    \
             low_error: {low_error:.2e},\n}};", step[0], step[1]));
    Ok(())
}
