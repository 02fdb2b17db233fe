//! Tables for the logarithms.

use crate::module::{Module, parts, real, split_at};
use crate::sollya::Fit;
use anyhow::{Result, ensure};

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
    module.fit("LOG_TAIL", Fit::new("log1p(x)", REDUCED, 5).after("x", 2, 1).tail())?;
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
    Ok(())
}
