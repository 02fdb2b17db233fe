//! The exponential and hyperbolic functions.

use super::{ONE, fit_quotient};
use super::{polynomial, series, split};
use crate::module::{Module, real};
use crate::sollya::Fit;
use crate::weighted_fit::WeightedFit;
use anyhow::Result;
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
    Ok(())
}
