//! Tables for the exponentials.

use crate::module::{Module, parts, real, split_at};
use crate::sollya::Fit;
use anyhow::Result;
use std::f64::consts::{LN_2, LN_10};

/// A little over ln2/512.
pub const REDUCED: (&str, &str) = ("-0.001354", "0.001354");
/// A little over 1/2, for a nearest integer that was found with rounding errors.
pub const HALF: (&str, &str) = ("-0.500001", "0.500001");

/// A little over 1/512.
pub const HALF_STEP: (&str, &str) = ("-0.001954", "0.001954");

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants("LN_2", "ln 2", &parts::<2>(real(2.0).ln()));
    module.constants("LN_10", "ln 10", &parts::<2>(real(10.0).ln()));
    module.constants(
        "STEP",
        "ln2/256. The first part has 34 bits, and the second is under 2^-42.",
        &split_at(real(2.0).ln() / 256, 42),
    );

    module.constants("STEP_OF_10", "log10(2)/256", &parts::<2>(real(2.0).log10() / 256));

    let rows: Vec<_> = (0..256_u32)
        .map(|j| {
            let exact = real(f64::from(j) / 256.0).exp2();
            let power = exact.to_f64();
            [f64::from_bits(power.to_bits() - (u64::from(j) << 44)), (exact / power).ln().to_f64()]
        })
        .collect();
    module.table(
        "POWERS",
        "Row j has T and τ such that 2^(j/256) = T·e^τ. From the bits of T, j·2^44 has been taken.",
        &rows,
    );
    module.fit("EXP_TAIL", Fit::new("exp(x)", REDUCED, 4).after("1 + x", 2, 1))?;
    module.fit(
        "EXP_CUBIC_TAIL",
        Fit::new("expm1(x)", REDUCED, 4).after("x + x^2/2", 3, 1).relative(),
    )?;
    module.fit("EXP2_WIDE", Fit::new("2^x", HALF, 9).relative())?;
    module.fit("EXP2M1_WIDE", Fit::new("expm1(x*log(2))", HALF, 9).after("0", 1, 1).relative())?;
    module.fit("EXP2_STEP", Fit::new("2^x", HALF_STEP, 4).relative())?;
    module.fit(
        "EXP2M1_STEP",
        Fit::new("expm1(x*log(2))", HALF_STEP, 4).after("0", 1, 1).relative(),
    )?;
    double_float(module)
}

/// What the double-float kernels need.
fn double_float(module: &mut Module) -> Result<()> {
    for count in [8, 32] {
        let row = |j: u32| {
            let exact = real(f64::from(j) / f64::from(count)).exp2();
            let power = f64::from(exact.to_f32());
            [power, (exact / power - 1_u32).to_f64()]
        };
        module.register_table(
            &format!("POWERS_OF_{count}"),
            &format!("Row j has T and τ such that 2^(j/{count}) = T·(1 + τ)."),
            &(0..count).map(row).collect::<Vec<_>>(),
        );

        for (name, ln, c) in
            [("EXP", 1.0, "1"), ("EXP2", LN_2, "SG(log(2))"), ("EXP10", LN_10, "SG(log(10))")]
        {
            // With 32 rows, every base is brought to e first.
            if count == 32 && ln != 1.0 {
                continue;
            }
            let (square, terms) =
                if count == 8 { (format!(" - SG({c}^2/2)*x^2"), 4) } else { (String::new(), 3) };
            // The nearest row is found with roundings of a number up to 125.
            let end = format!("{:.6}", (0.5 / f64::from(count) + 4e-5) * LN_2 / ln);
            let (function, start) = (format!("expm1({c}*x) - {c}*x{square}"), format!("-{end}"));
            let fit = Fit::new(&function, (&start, &end), terms).after("0", 2, 1).single();
            module.fit(&format!("{name}_BY_{count}"), if count == 8 { fit } else { fit.tail() })?;
        }
    }
    Ok(())
}
