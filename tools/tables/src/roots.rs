//! The first guesses of `cbrt` and `rsqrt`.

use crate::module::{Module, parts, real};
use crate::sollya::Fit;
use anyhow::Result;

pub fn generate(module: &mut Module) -> Result<()> {
    let rsqrt = |terms| Fit::new("1/sqrt(x)", ("0.7499", "0.8438"), terms).relative();
    module.fit("RSQRT_DOUBLE", rsqrt(5))?;
    module.fit("RSQRT_SINGLE", rsqrt(4).single())?;

    module
        .fit("CBRT_GUESS", Fit::new("(x + 3/2)^(1/3)", ("-1/2", "1/2"), 6).relative().single())?;
    module.fit("CBRT_ROUGH_GUESS", Fit::new("x^(1/3)", ("1", "2"), 4).relative())?;

    let (up, down) = (real(2.0).cbrt(), real(0.5).cbrt());
    let [odd] = parts((up.clone() - &down) / 2);
    let [even] = parts((up + down) / 2 - 1);
    module.polynomial(
        "CBRT_OF_POWER",
        "`2^(x/3)` at −1, 0 and 1.",
        &[1.0, odd, even],
        f64::EPSILON,
    );
    Ok(())
}
