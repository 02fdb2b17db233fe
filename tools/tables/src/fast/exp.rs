//! The exponential and hyperbolic functions.

use super::{ONE, fit_quotient};
use super::{certified, polynomial, rows, series, split};
use crate::module::{Module, Width, real};
use crate::sollya::Fit;
use crate::weighted_fit::WeightedFit;
use anyhow::{Context, Result};
use rug::Float;

/// Leaves room for the 11 or 8 bits of an exponent, so that the product is exact.
const SHORT: [u32; 2] = [42, 16];

pub fn generate(module: &mut Module) -> Result<()> {
    split(
        module,
        "LN_2_PARTS",
        "ln 2. The first part times an exponent is exact.",
        real(2.0).ln(),
        2,
        SHORT,
    );
    split(module, "LOG10_2_PARTS", "log10 2, split likewise.", real(2.0).log10(), 2, SHORT);

    let power = |function, interval| Fit {
        fixed: "1",
        first: 1,
        ..Fit::new(function, interval, 11).relative()
    };
    polynomial(module, "EXP", power("exp(x)", ("-0.3467", "0.3467")), 5)?;
    polynomial(module, "EXP2", power("2^x", ("-1/2", "1/2")), 5)?;
    polynomial(module, "EXP10", power("10^x", ("-0.1506", "0.1506")), 5)?;

    let expm1 = Fit::new("expm1(x)", ("-0.3467", "0.3468"), 10).relative();
    polynomial(module, "EXPM1", Fit { fixed: "x", first: 2, ..expm1 }, 5)?;

    polynomial(module, "SINH", series("sinh(x)", "0.3467", ("x", 3), 5), 2)?;
    polynomial(module, "COSH", series("cosh(x)", "0.3467", ("1", 2), 5), 3)?;

    let function = |z: &Float| (z.clone().sqrt() / z.clone().sqrt().tanh(), real(1.0));
    let coth = |terms| WeightedFit { function: &function, constant: ONE, end: 0.0301, terms };
    let doc = "`x·coth(x)` is about `1 + z·P(z)` for `z = x²` up to 0.0301.";
    fit_quotient(module, "COTH", doc, coth((5, 0)), coth((2, 0)));
    by_rows(module)?;
    by_steps(module)?;
    half_powers(module)?;
    tanh(module)
}

fn power<'a>(function: &'a str, interval: (&'a str, &'a str), terms: usize) -> Fit<'a> {
    Fit::new(function, interval, terms).after("1", 1, 1).relative()
}

fn expm1<'a>(interval: (&'a str, &'a str), terms: usize) -> Fit<'a> {
    Fit::new("expm1(x)", interval, terms).after("x", 2, 1).relative()
}

/// The methods of AVX-512, whose reduced argument is at most half a row.
fn by_rows(module: &mut Module) -> Result<()> {
    for width in [Width::Double, Width::Single] {
        let row = |j: u32| {
            let exact = (real(j.into()) / width.rows()).exp2();
            let power = width.round(&exact);
            let tau = width.round(&(exact / power).ln());
            vec![power, tau]
        };
        let doc = format!("Row j has T and τ such that 2^(j/{}) = T·e^τ.", width.rows());
        rows::write(module, "POWERS", &doc, &Vec::from_iter((0..width.rows()).map(row)), width);
    }

    let natural = [("-0.02167", "0.02167"), ("-0.01085", "0.01085")];
    let binary = [("-1/32", "1/32"), ("-1/64", "1/64")];
    let decimal = [("-0.00941", "0.00941"), ("-0.00471", "0.00471")];
    for (name, function, [double, single], terms) in [
        ("EXP_ROW", "exp(x)", natural, 2),
        ("FINE_EXP_ROW", "exp(x)", natural, 3),
        ("EXP2_ROW", "2^x", binary, 2),
        ("EXP10_ROW", "10^x", decimal, 2),
    ] {
        certified(module, name, [power(function, double, 6), power(function, single, terms)])?;
    }
    // In `pow`, the reduced argument also has the rounding errors of the exponent.
    let wider = [("-0.0313", "0.0313"), ("-0.0157", "0.0157")];
    certified(module, "POW_ROW", [power("2^x", wider[0], 6), power("2^x", wider[1], 3)])?;
    certified(
        module,
        "EXPM1_ROW",
        [expm1(("-0.02167", "0.02168"), 6), expm1(("-0.01085", "0.01086"), 2)],
    )
}

/// The same for the table of 256 `f64` in memory, and that of 8 `f32`.
fn by_steps(module: &mut Module) -> Result<()> {
    module.fit("EXP_STEP", power("exp(x)", ("-0.001355", "0.001355"), 4))?;
    module.fit("EXP2_STEP", power("2^x", ("-1/512", "1/512"), 4))?;
    module.fit("EXP10_STEP", power("10^x", ("-0.000589", "0.000589"), 4))?;
    module.fit("POW_EIGHTH", power("2^x", ("-0.0626", "0.0626"), 3).single())
}

/// Gal's accurate tables for `sinh` and `cosh`.
fn half_powers(module: &mut Module) -> Result<()> {
    for width in [Width::Double, Width::Single] {
        let row = |j: u32| {
            let exact = (real(j.into()) / width.rows()).exp2();
            let (start, ulp) = (width.round(&exact), 2.0 * width.roundoff());
            let candidate = |steps: i32| {
                // Where the slope is rational, neighbouring floats would all miss alike.
                let up = start + f64::from(steps) * width.pick(1048577.0, 1.0) * ulp;
                let down = width.round(&(real(1.0) / up));
                let is_near =
                    (real(up) * down - 1_u32).abs() <= f64::from(j) * width.roundoff() / 1024.0;
                is_near.then_some((up, down))
            };
            let mut steps = (0..1 << 12).flat_map(|steps| [steps, -steps]);
            let (up, down) =
                steps.find_map(candidate).with_context(|| format!("row {j} has no pair"))?;
            // The kernel adds n to the bits, whose fraction is j.
            let with_bits = |x: f64, rows: i64| match width {
                Width::Double => f64::from_bits(x.to_bits().wrapping_add_signed(rows << 48)),
                Width::Single => {
                    f32::from_bits((x as f32).to_bits().wrapping_add_signed((rows as i32) << 18))
                        .into()
                }
            };
            let tau = width.round(&(exact / up).ln());
            Ok(vec![with_bits(up / 2.0, -i64::from(j)), with_bits(down / 2.0, j.into()), tau])
        };
        let doc = format!(
            "Row j has T/2, 1/2T and τ, where 2^(j/{0}) = T·e^τ. From the bits of the first, j/{0} of a
             binade has been taken, and to those of the second it has been added.",
            width.rows()
        );
        let rows = (0..width.rows()).map(row).collect::<Result<Vec<_>>>()?;
        rows::write(module, "HALF_POWERS", &doc, &rows, width);
    }
    // In `f32`, τ is up to 2^-11.
    let ends = ["0.02167", "0.0114"];
    let sinh = |end, terms| series("sinh(x)", end, ("x", 3), terms);
    let cosh = |end, terms| series("cosh(x)", end, ("1", 2), terms);
    certified(module, "SINH_ROW", [sinh(ends[0], 3), sinh(ends[1], 1)])?;
    certified(module, "COSH_ROW", [cosh(ends[0], 3), cosh(ends[1], 1)])
}

/// `tanh` in `f32`. The rows fill the four binades from 2 to 32, and the first is half as wide as
/// the next.
fn tanh(module: &mut Module) -> Result<()> {
    const SCALE: f64 = 3.0;
    const START: f64 = 2.125;
    let start =
        |row: u32| ((1.0 + f64::from(row % 8) / 8.0) * f64::from(2 << (row / 8)) - START) / SCALE;
    let (mut rows, mut worst) = (Vec::new(), 0.0_f64);
    for row in 0..32 {
        // A row's number is rounded, so it reaches a little beyond its ends. The centre is short, so
        // that x − centre is exact, and low, so that the constant is under twice the result.
        let (low, high) = (start(row) * 0.9999, start(row + 1) * 1.0001);
        let centre = if row == 0 { 0.0 } else { ((low + high) * 32.0).floor() / 64.0 };
        let function = format!("tanh({centre} + x)");
        let ends =
            [if row == 0 { 0.0 } else { low - centre }, high - centre].map(|end| end.to_string());
        let fit = Fit::new(&function, (&ends[0], &ends[1]), 5).relative().single();
        let (fit, known) = match row {
            // Only in this form can Sollya find the order of the zero.
            0 => (
                Fit { function: "expm1(2*x)/(expm1(2*x) + 2)", terms: 3, ..fit.after("x", 2, 1) },
                vec![centre, 0.0, 1.0],
            ),
            _ => (fit, vec![centre]),
        };
        let (coefficients, error) = fit.solve()?;
        worst = worst.max(error / Width::Single.roundoff());
        rows.push(<[f64; 6]>::try_from([known, coefficients].concat()).expect("there are six"));
    }
    module.register_table(
        "TANH",
        "A row has a centre, and tanh as a polynomial in x − centre.",
        &rows,
    );
    let index = format!("super::RowIndex {{ scale: {SCALE:?}, start: {START:?}, bits: 3 }}");
    module.item(
        "How they are numbered.",
        &format!("pub const TANH_INDEX: super::RowIndex = {index};"),
    );
    rows::write_error(module, "TANH", "Their relative error, in u.", worst);
    Ok(())
}
