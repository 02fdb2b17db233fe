//! Tables for the error functions.

use crate::module::{Module, parts, pi};
use crate::piecewise::Grid;
use crate::rational::Rational;
use anyhow::Result;
use rug::Float;

type Function = (&'static str, fn(Float) -> Float);

const ERF: Function = ("erf(x)", Float::erf);
const SCALED_ERFC: Function = ("erfc(x)*exp(x^2)", |x| x.clone().square().exp() * x.erfc());

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants("ERF_SLOPE", "2/√π", &parts::<2>(pi().recip_sqrt() * 2));
    module.rational(
        "ERF_WIDE",
        Rational { name: ERF.0, function: ERF.1, odd: true, high: 3.9375, terms: (8, 9) },
    )?;
    module.rational(
        "SCALED_ERFC_WIDE",
        Rational {
            name: SCALED_ERFC.0,
            function: SCALED_ERFC.1,
            odd: false,
            high: 10.125,
            terms: (7, 8),
        },
    )?;
    module.piecewise("ERF", ERF, Grid::GROWING, 5.9375)?;
    module.piecewise("SCALED_ERFC", SCALED_ERFC, Grid::GROWING, 27.25)
}
