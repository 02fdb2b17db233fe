//! Tables for the logistic functions.

use crate::module::{Module, parts, real};
use crate::sollya::Fit;
use anyhow::Result;
use rug::Float;

/// Just over 1/3, which is (2 − 1)/(2 + 1).
pub const RATIO_OF_TWO: &str = "0.33334";

/// Takes the nearest multiple of `2^-bits` out of `x`, and returns it.
fn take(x: &mut Float, bits: i32) -> f64 {
    let part = ((x.clone() << bits).round() >> bits).to_f64();
    *x -= part;
    part
}

pub fn generate(module: &mut Module) -> Result<()> {
    let log = Fit::new("2*atanh(x)", ("0", RATIO_OF_TWO), 8).after("0", 1, 2).relative();
    module.fit("LOG_UP_TO_TWO", log)?;

    let mut step = real(2.0).ln() / 256;
    module.constants(
        "FINE_STEP",
        "ln2/256: multiples of 2^-42, of 2^-77 and of 2^-112, with 34 bits at most, and the rest.",
        &[take(&mut step, 42), take(&mut step, 77), take(&mut step, 112), step.to_f64()],
    );
    let row = |j: u32| {
        let exact = real(f64::from(j) / 256.0).exp2();
        let power = exact.to_f64();
        let mut tau = (exact / power).ln();
        let bits = f64::from_bits(power.to_bits() - (u64::from(j) << 44));
        [bits, 0.0, take(&mut tau, 77), tau.to_f64()]
    };
    module.table(
        "FINE_POWERS",
        "Row j has T, padding, and τ in two parts, the first a multiple of 2^-77, such that
         2^(j/256) = T·e^τ. From the bits of T, j·2^44 has been taken.",
        &(0..256).map(row).collect::<Vec<_>>(),
    );

    let inverse = |n| parts::<2>(real(1.0) / (2..=n).product::<u32>());
    let lines: String =
        (2..=10).map(inverse).map(|[hi, lo]| format!("    [{hi:e}, {lo:e}],\n")).collect();
    module.item(
        "1/n! in two parts, for n from 2 to 10.",
        &format!("pub const INVERSE_FACTORIALS: [[f64; 2]; 9] = [\n{lines}];"),
    );
    Ok(())
}
