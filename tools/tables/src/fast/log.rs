//! The logarithms, and the longer one inside `pow`.

use super::{by_width, certified, polynomial, rows, series, split};
use crate::module::{Module, Width, real, split_at};
use crate::sollya::Fit;
use anyhow::{Context, Result, ensure};
use rug::Float;

/// Just over (√2 − 1)/(√2 + 1).
const END: &str = "0.1716";

pub fn generate(module: &mut Module) -> Result<()> {
    polynomial(module, "LOG", series("2*atanh(x)", END, ("2*x", 3), 7), 3)?;
    polynomial(module, "POW_LOG", series("atanh(x)", END, ("x + x^3/3", 5), 7), 3)?;
    polynomial(module, "POW_SLOPE", Fit::new("1/(2 + 2*x)", ("-0.1716", END), 4), 3)?;
    split(module, "THIRD_PARTS", "1/3.", real(1.0) / 3, 2, [53, 24]);

    // A row's reduced argument is largest in the first row, and least in the last.
    let intervals = [("-1/32", "1/16"), ("-1/64", "1/32")];
    let natural =
        |interval, terms| Fit::new("log1p(x)", interval, terms).after("x", 2, 1).relative();
    accurate_rows(module, "LN_ROWS", "ln", Float::ln)?;
    certified(module, "LN_ROW", [natural(intervals[0], 9), natural(intervals[1], 3)])?;
    for (name, label, function, log) in [
        ("LOG2", "log2", "log1p(x)/log(2)", Float::log2 as fn(Float) -> Float),
        ("LOG10", "log10", "log1p(x)/log(10)", Float::log10),
    ] {
        let fit = |interval, terms| Fit::new(function, interval, terms).after("0", 1, 1).relative();
        accurate_rows(module, &format!("{name}_ROWS"), label, log)?;
        certified(module, &format!("{name}_ROW"), [fit(intervals[0], 10), fit(intervals[1], 4)])?;
    }
    short_rows(module)?;
    eighths(module)
}

/// The significands of a row.
fn ends(row: u32, width: Width) -> [f64; 2] {
    [row, row + 1].map(|row| 1.0 + f64::from(row) / f64::from(width.rows()))
}

/// Gal's accurate tables: each c is moved to where its logarithm is very nearly a float.
fn accurate_rows(
    module: &mut Module,
    name: &str,
    label: &str,
    log: fn(Float) -> Float,
) -> Result<()> {
    for width in [Width::Double, Width::Single] {
        let (count, step) = (width.rows(), width.round(&log(real(2.0))));
        let mut rows = vec![vec![1.0, 0.0]];
        for row in 1..count - 1 {
            let [start, end] = ends(row, width);
            let least = log(real(start.min(2.0 / end))).to_f64();
            let offset = if start * start > 2.0 { step - log(real(2.0)) } else { real(0.0) };
            // The last row but one is centred, since there r would be as large as the result.
            let point = if row == count - 2 { (start + end) / 2.0 } else { start };
            let grid = 8.0 * width.roundoff();
            // Where the logarithm's slope is rational, neighbouring floats would all miss alike.
            let stride = width.pick(4097.0, 1.0);
            let candidate = |steps: u32| {
                let c = ((1.0 / point / grid).ceil() + f64::from(steps) * stride) * grid;
                let exact = offset.clone() - log(Float::with_val(128, c));
                let nearest = width.round(&exact);
                ((exact - nearest).abs() < least * width.roundoff() / 16.0)
                    .then_some(vec![c, nearest])
            };
            let found =
                (0..1 << 14).find_map(candidate).with_context(|| format!("{name}[{row}]"))?;
            let most =
                if row == count - 2 { 0.55 * (2.0 / end).ln() } else { 1.0 / f64::from(count) };
            ensure!(end * found[0] - 1.0 < most, "{name}[{row}] has moved too far");
            rows.push(found);
        }
        rows.push(vec![0.5, step]);
        let doc = format!(
            "Row j has a multiple c of 8u near 1/(1 + j/{count}), and −{label} c. From √2 on, that also has
             the error of the float nearest to {label} 2. Its own error is under u/16 of any result."
        );
        rows::write(module, name, &doc, &rows, width);
    }
    Ok(())
}

/// Checks that r is in `range`, and that adding r·log2 e to k − log2 c changes that by a float.
fn check_short_row(c: f64, ends: [f64; 2], [least, most]: [f64; 2]) -> Result<()> {
    for r in ends.map(|m| m * c - 1.0) {
        ensure!(least <= r && r <= most, "the row of {c} is too wide");
        for first in [0.0, -1.0].map(|k| k - c.log2()) {
            let change = r * std::f64::consts::LOG2_E;
            let binade = (first + change).abs().log2().floor().exp2();
            ensure!(first == 0.0 || change.abs() < 1.99 * binade, "the row of {c} cancels");
        }
    }
    Ok(())
}

/// The logarithm inside `pow`, whose rows have so few bits that the reduced argument is exact.
fn short_rows(module: &mut Module) -> Result<()> {
    for width in [Width::Double, Width::Single] {
        let steps = f64::from(2 * width.rows());
        let row = |row: u32| {
            let [start, end] = ends(row, width);
            let c = if row == 0 { 1.0 } else { (2.0 / (start + end) * steps).round() / steps };
            check_short_row(c, [start, end], width.pick([-0.043, 0.0625], [-0.024, 0.03125]))?;
            let [high, low] = split_at((real(1.0) / c).log2(), width.pick(42, 16));
            Ok(vec![c, high, low])
        };
        let doc = format!(
            "Row j has a multiple c of 1/{steps} near 1/(1 + j/{}), and −log2 c in two parts. The first is
             a multiple of 2^-{}.",
            width.rows(),
            width.pick(42, 16),
        );
        let rows = (0..width.rows()).map(row).collect::<Result<Vec<_>>>()?;
        rows::write(module, "POW_ROWS", &doc, &rows, width);
    }
    let fit = |function, interval, terms| Fit::new(function, interval, terms).after("0", 1, 1);
    let double = fit("log1p(x)/log(2) - D(1/log(2))*x", ("-0.043", "1/16"), 11);
    let single = fit("log1p(x)/log(2) - SG(1/log(2))*x", ("-0.024", "1/32"), 5).single();
    let doc = format!("{double}\nIn `f32`, {single}");
    let (double, single) = (double.solve()?, single.solve()?);
    by_width(module, "POW_LOG_ROW", &doc, [&double.0, &single.0]);
    let error = (double.1 / Width::Double.roundoff()).max(single.1 / Width::Single.roundoff());
    rows::write_error(module, "POW_LOG_ROW", "Its error, in u/1000.", 1000.0 * error);
    Ok(())
}

/// The same for the 8 rows of `f32` that a narrower register holds.
fn eighths(module: &mut Module) -> Result<()> {
    let mut rows = Vec::new();
    for (row, count) in (0..).zip([32, 28, 26, 23, 21, 20, 18, 17]) {
        let (c, middle) = (f64::from(count) / 32.0, 1.0 + f64::from(row) / 8.0);
        let start = middle - if row == 0 { 1.0 / 32.0 } else { 1.0 / 16.0 };
        // With one bit more in c, r is exact only up to 1/16.
        let range = if count % 2 == 0 { [-0.0704, 0.0665] } else { [-0.0625, 0.0625] };
        check_short_row(c, [start, middle + 1.0 / 16.0], range)?;
        let [high, low] = split_at((real(1.0) / c).log2(), 16);
        rows.push([c, high, low]);
    }
    let doc =
        "Row j has c near 1/(1 + j/8), and −log2 c in two parts. The first is a multiple of 2^-16.";
    module.register_table("POW_EIGHTHS", doc, &rows);
    let fit = Fit::new("log1p(x)/log(2) - SG(1/log(2))*x", ("-0.0704", "0.0665"), 6);
    module.fit("POW_LOG_EIGHTH", fit.after("0", 1, 1).single())
}
