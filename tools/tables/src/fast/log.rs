//! The logarithms, and the longer one inside `pow`.

use super::{polynomial, series, split};
use crate::module::{Module, real};
use crate::sollya::Fit;
use anyhow::Result;

/// Just over (√2 − 1)/(√2 + 1).
const END: &str = "0.1716";

pub fn generate(module: &mut Module) -> Result<()> {
    polynomial(module, "LOG", series("2*atanh(x)", END, ("2*x", 3), 7), 3)?;
    polynomial(module, "POW_LOG", series("atanh(x)", END, ("x + x^3/3", 5), 7), 3)?;
    polynomial(module, "POW_SLOPE", Fit::new("1/(2 + 2*x)", ("-0.1716", END), 4), 3)?;
    split(module, "THIRD_PARTS", "1/3.", real(1.0) / 3, 2, [53, 24]);
    Ok(())
}
