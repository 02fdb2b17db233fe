//! Tables for the trigonometric functions.

use crate::module::{Module, parts, pi, real, split_at};
use crate::rational::Rational;
use crate::sollya::Fit;
use anyhow::Result;
use rug::Float;
use rug::float::Constant;

/// A little over π/1024.
const REDUCED: (&str, &str) = ("0", "0.003069");

/// A little over 1/1024.
const HALF_STEP: (&str, &str) = ("0", "0.000977");

/// The fractional part of 2^exponent/2π.
fn turns(exponent: i32) -> Float {
    (Float::with_val(2048, Constant::Pi).recip() << (exponent - 1)).fract()
}

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants("PI", "π", &parts::<2>(pi()));
    module.constants("INVERSE_PI", "1/π, its second part positive", &split_at(pi().recip(), 54));
    module.constants("STEP", "π/512", &parts::<3>(pi() / 512));

    // Adding 0 makes every zero +0.
    let sine = |k| parts::<2>(real(f64::from(k) / 512.0).sin_pi()).map(|part| part + 0.0);
    module.table(
        "SINES",
        "Row k has sin(k·π/512) in two parts. The cosine is 256 rows on.",
        &(0..1024 + 256).map(sine).collect::<Vec<_>>(),
    );
    module.fit("COS_TAIL", Fit::new("cos(x)", REDUCED, 3).after("1", 2, 2).tail())?;
    module.fit("SIN_TAIL", Fit::new("sin(x)", REDUCED, 3).after("x", 3, 2).tail())?;
    module.fit("TAN_TAIL", Fit::new("tan(x)", REDUCED, 3).after("x", 3, 2).tail())?;

    let huge: Vec<_> = (0..256)
        .map(|row| {
            let exponent = 4 * row + 1 - 52;
            let [first, _] = split_at(turns(exponent) + real(2.0_f64.powi(-54)), 53);
            let [second, third] = parts(turns(exponent) - first);
            [2.0_f64.powi(-exponent), first, second, third]
        })
        .collect();
    module.table(
        "TURNS",
        "Row j is for the four binades from 2^(4j + 1), whose numbers are multiples of 2^e, for e = 4j − 51.
         It has 2^−e, then the fractional part of 2^e/2π in three parts, the first a multiple of 2^-53.",
        &huge,
    );

    let half_turns: Vec<_> = (0..128)
        .map(|row| row + 1 - 23)
        .map(|exponent| parts::<2>(turns(exponent) >> (exponent - 1)))
        .collect();
    module.table(
        "HALF_TURNS",
        "Row j is for an f32 in the binade from 2^(j + 1), which is a multiple of 2^e, for e = j − 22.
         It has 1/π modulo 2^(1 − e), in two parts.",
        &half_turns,
    );
    module.fit(
        "SINPI_WIDE",
        Fit::new("sin(pi*x)", ("0", "0.500001"), 7).after("0", 1, 2).relative(),
    )?;
    module.fit(
        "SINPI_QUARTER",
        Fit::new("sin(pi*x)", ("0", "0.250001"), 6).after("0", 1, 2).relative(),
    )?;
    module.fit(
        "COSPI_QUARTER",
        Fit::new("cos(pi*x)", ("0", "0.250001"), 6).after("0", 0, 2).relative(),
    )?;
    module.fit("SINPI_STEP", Fit::new("sin(pi*x)", HALF_STEP, 2).after("0", 1, 2).relative())?;
    module.fit("COSPI_STEP", Fit::new("cos(pi*x)", HALF_STEP, 1).after("1", 2, 2))?;
    module.fit("TANPI_STEP", Fit::new("tan(pi*x)", HALF_STEP, 2).after("0", 1, 2).relative())?;
    module.rational(
        "TANPI_POLE",
        Rational {
            name: "tan(pi*x)*(1/4 - x^2)",
            function: |x| (0.25 - x.clone().square()) * x.tan_pi(),
            odd: true,
            high: 0.500001,
            terms: (4, 3),
        },
    )?;
    module.rational(
        "TANPI_WIDE",
        Rational {
            name: "tan(pi*x)",
            function: Float::tan_pi,
            odd: true,
            high: 0.250001,
            terms: (3, 4),
        },
    )
}
