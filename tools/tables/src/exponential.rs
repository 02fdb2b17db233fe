//! Tables for the exponentials.

use crate::module::{Module, parts, real, split_at};
use crate::sollya::Fit;
use anyhow::Result;

/// A little over ln2/512.
pub const REDUCED: (&str, &str) = ("-0.001354", "0.001354");
/// A little over 1/2, for a nearest integer that was found with rounding errors.
pub const HALF: (&str, &str) = ("-0.500001", "0.500001");

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants("LN_2", "ln 2", &parts::<2>(real(2.0).ln()));
    module.constants("LN_10", "ln 10", &parts::<2>(real(10.0).ln()));
    module.constants(
        "STEP",
        "ln2/256. The first part has 34 bits, and the second is under 2^-42.",
        &split_at(real(2.0).ln() / 256, 42),
    );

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
    module.fit("EXP2M1_WIDE", Fit::new("expm1(x*log(2))", HALF, 9).after("0", 1, 1).relative())
}
