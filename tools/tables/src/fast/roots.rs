//! The corrections that turn a guess read off the bits into a root.

use super::polynomial;
use crate::module::Module;
use crate::sollya::Fit;
use anyhow::Result;

pub fn generate(module: &mut Module) -> Result<()> {
    let correction = |function, interval, terms| Fit {
        fixed: "1",
        first: 1,
        ..Fit::new(function, interval, terms).relative()
    };
    polynomial(module, "CBRT", correction("(1 - x)^(-1/3)", ("-0.1", "0.094"), 11), 5)?;
    polynomial(module, "RSQRT", correction("1/sqrt(1 - x)", ("-0.0697", "0.0678"), 10), 4)
}
