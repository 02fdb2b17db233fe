//! The trigonometric functions and their inverses.

use super::{ONE, fit_quotient};
use super::{polynomial, series, split};
use crate::module::{Module, real};
use crate::weighted_fit::WeightedFit;
use anyhow::Result;
use rug::Float;

pub fn generate(module: &mut Module) -> Result<()> {
    split(module, "PI_PARTS", "π.", pi(), 3, [53, 24]);
    polynomial(module, "SIN", series("sin(x)", "1.575", ("x", 3), 8), 4)?;

    let sinpi = |terms| WeightedFit {
        function: &|z| over_root(z, Float::sin_pi),
        constant: Some(|width| real(width.round(&pi()))),
        end: 0.25,
        terms,
    };
    fit_quotient(
        module,
        "SINPI",
        "`sin(πx)` is about `πx + x³·P(x²)` up to 1/2, with π rounded.",
        sinpi((8, 0)),
        sinpi((4, 0)),
    );

    let asin = |terms| WeightedFit {
        function: &|z| over_root(z, Float::asin),
        constant: ONE,
        end: 0.25,
        terms,
    };
    fit_quotient(
        module,
        "ASIN",
        "`asin(x)` is about `x + x³·P(x²)` up to 1/2.",
        asin((12, 0)),
        asin((5, 0)),
    );
    let atan = |terms| WeightedFit {
        function: &|z| over_root(z, Float::atan),
        constant: ONE,
        end: 1.0,
        terms,
    };
    fit_quotient(
        module,
        "ATAN",
        "`atan(x)` is about `x + x³·P(x²)` up to 1.",
        atan((20, 0)),
        atan((8, 0)),
    );

    let tan = |terms| WeightedFit {
        function: &|z| over_root(z, Float::tan),
        constant: ONE,
        end: 0.622,
        terms,
    };
    let doc = "`tan(x)/x` is about `(1 + z·P(z))/(1 + z·Q(z))` for `z = x²` up to 0.622.";
    fit_quotient(module, "TAN", doc, tan((3, 4)), tan((1, 2)));

    let function = |z: &Float| over_root(z, Float::tan_pi);
    let tanpi =
        |terms| WeightedFit { function: &function, constant: Some(|_| pi()), end: 0.0625, terms };
    let doc = "`tan(πx)/x` is about `(π + z·P(z))/(1 + z·Q(z))` for `z = x²` up to 1/16.";
    fit_quotient(module, "TANPI", doc, tanpi((3, 4)), tanpi((1, 2)));
    Ok(())
}

fn pi() -> Float {
    real(-1.0).acos()
}

/// `odd(x)/x` at `x = √z`, with the gain of a relative error.
fn over_root(z: &Float, odd: fn(Float) -> Float) -> (Float, Float) {
    let x = z.clone().sqrt();
    let value = odd(x.clone()) / x;
    (value.clone(), value.recip())
}
