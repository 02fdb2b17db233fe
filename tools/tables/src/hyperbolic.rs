//! Tables for the hyperbolic functions.

use crate::exponential::{HALF, HALF_STEP, REDUCED};
use crate::module::{Module, real};
use crate::piecewise::Grid;
use crate::rational::Rational;
use crate::sollya::Fit;
use anyhow::Result;
use rug::Float;

pub fn generate(module: &mut Module) -> Result<()> {
    let halves: Vec<_> = (0..256_u32)
        .map(|j| {
            let [(up, up_rest), (down, down_rest)] = [1.0, -1.0].map(|sign| {
                let exact = real(sign * f64::from(j) / 256.0 - 1.0).exp2();
                let power = exact.to_f64();
                (power.to_bits(), (exact / power - 1_u32).to_f64())
            });
            let j = u64::from(j) << 44;
            [f64::from_bits(up - j), up_rest, f64::from_bits(down + j), down_rest]
        })
        .collect();
    module.table("HALF_POWERS", "Row j has half of 2^(j/256) as T·(1 + t), then half of 2^(−j/256) likewise. From the bits of the
         first T, j·2^44 has been taken, and to those of the second it has been added.", &halves);
    module.fit("COSH_TAIL", Fit::new("cosh(x)", ("0", REDUCED.1), 2).after("1", 2, 2))?;
    module
        .fit("SINH_TAIL", Fit::new("sinh(x)", ("0", REDUCED.1), 2).after("x", 3, 2).relative())?;

    module.piecewise("TANH", ("tanh(x)", Float::tanh), Grid::GROWING, 19.25)?;

    module.fit(
        "COSH2_STEP",
        Fit::new("cosh(x*log(2))", ("0", HALF_STEP.1), 2).after("0", 0, 2).relative(),
    )?;
    module.fit(
        "SINH2_STEP",
        Fit::new("sinh(x*log(2))", ("0", HALF_STEP.1), 2).after("0", 1, 2).relative(),
    )?;
    module.rational(
        "TANH_WIDE",
        Rational { name: "tanh(x)", function: Float::tanh, odd: true, high: 9.25, terms: (6, 7) },
    )?;
    module.fit(
        "COSH2_WIDE",
        Fit::new("cosh(x*log(2))", ("0", HALF.1), 5).after("0", 0, 2).relative(),
    )?;
    module
        .fit("SINH2_WIDE", Fit::new("sinh(x*log(2))", ("0", HALF.1), 5).after("0", 1, 2).relative())
}
