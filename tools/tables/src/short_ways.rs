//! The approximations of `compat/libm/kernels/short_ways`. Each has the fewest terms that give about
//! 33 bits, with which the rounding test fails for under one argument in 200.

use crate::module::{Module, pi, real, split_at};
use crate::rational::Rational;
use crate::sollya::Fit;
use anyhow::Result;
use rug::Float;

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants(
        "INVERSE_PI",
        "1/π. The first part has 29 bits, so its product with an `f32` is exact.",
        &split_at(pi().recip(), 30),
    );
    let eighth_turn = ("0", "0.7854");
    module.fit("SIN", Fit::new("sin(x)", eighth_turn, 4).after("x", 3, 2).relative())?;
    module.fit("COS", Fit::new("cos(x)", eighth_turn, 4).after("1", 2, 2).relative())?;
    module.fit("SINPI", Fit::new("sin(pi*x)", ("0", "0.500001"), 6).after("0", 1, 2).relative())?;
    module.fit("EXP2", Fit::new("2^x", ("-0.001954", "0.001954"), 3).relative())?;
    module.fit(
        "EXP2M1",
        Fit::new("expm1(x*log(2))", ("-0.001954", "0.001954"), 3).after("0", 1, 1).relative(),
    )?;
    let power = |x: f64| real(x).cbrt().square().recip().to_f64();
    let row = |j: u32| {
        let c = 1.0 + f64::from(2 * j + 1) / 256.0;
        [f64::from(f32::EPSILON) / c, power(c)]
    };
    module.table(
        "CBRT_ROWS",
        "Row j has 2^-23/c and c^(−2/3), where c is the middle of the j-th 128th of [1, 2).",
        &(0..128).map(row).collect::<Vec<_>>(),
    );
    module.constants("CBRT_OCTAVES", "2^(−2j/3)", &[1.0, 2.0, 4.0].map(power));
    module.fit("CBRT", Fit::new("(1+x)^(-2/3)", ("-0.0039", "0.0039"), 4).relative())?;
    let odd = |name, function, high, terms| Rational { name, function, odd: true, high, terms };
    #[expect(clippy::approx_constant, reason = "the interval must reach a little past π/4")]
    module.rational("TAN", odd("tan(x)", Float::tan, 0.7854, (3, 3)))?;
    module.rational("ASIN", odd("asin(x)", Float::asin, 0.500001, (3, 4)))?;
    module.rational("ATAN", odd("atan(x)", Float::atan, 0.4375, (3, 4)))
}
