//! Tables for the inverse trigonometric functions.

use crate::module::{Module, parts, pi, real, split_at};
use crate::piecewise::Grid;
use crate::rational::Rational;
use crate::sollya::Fit;
use anyhow::Result;
use rug::Float;

pub fn generate(module: &mut Module) -> Result<()> {
    module.constants("HALF_PI", "π/2", &parts::<2>(pi() / 2));
    module.constants(
        "HALF_PI_ON_GRID",
        "π/2, its first part a multiple of 2^-50.",
        &split_at(pi() / 2, 50),
    );
    module.table(
        "ARCTANGENTS",
        "The arctangent of each grid point, its first part a multiple of 2^-50.",
        &(0..1024)
            .map(|row| split_at(real(Grid::GROWING.point(row)).atan(), 50))
            .collect::<Vec<_>>(),
    );
    module.fit("ATAN_TAIL", Fit::new("atan(x)", ("0", "0.00404"), 3).after("x", 3, 2).tail())?;
    module.piecewise("ARCSINE", ("asin(x)", Float::asin), Grid::CLOSING, 1.0 - 2_f64.powi(-15))?;

    module
        .fit("ATAN_WIDE", Fit::new("atan(x)", ("0", "0.41423"), 8).after("0", 1, 2).relative())?;
    module.rational(
        "ATAN_OCTANT",
        Rational { name: "atan(x)", function: Float::atan, odd: true, high: 1.0, terms: (5, 5) },
    )?;
    module.fit(
        "ACOS_WIDE",
        Fit::new("2*asin(x/sqrt(2))", ("0", "1"), 13).after("0", 1, 2).relative(),
    )?;
    module.fit("ASIN_WIDE", Fit::new("asin(x)", ("0", "0.5"), 9).after("0", 1, 2).relative())
}
