//! Coefficients of the fast tier. Each item has one value for each width.

pub mod erf;
pub mod exp;
pub mod log;
pub mod logistic;
pub mod normal;
mod piecewise;
pub mod roots;
mod rows;
pub mod trig;

use crate::module::{Module, Width, real};
use crate::sollya::Fit;
use crate::weighted_fit::WeightedFit;
use anyhow::Result;
use rug::Float;

/// An item of two lists of numbers, for `f64` and for `f32`.
fn by_width(module: &mut Module, name: &str, doc: &str, [double, single]: [&[f64]; 2]) {
    let lines = |list: &[f64]| list.iter().map(|c| format!("        {c:e},\n")).collect::<String>();
    module.item(
        doc,
        &format!(
            "pub const {name}: super::ByWidth<{}, {}> = super::ByWidth {{\n    \
             double: [\n{}    ],\n    single: [\n{}    ],\n}};",
            double.len(),
            single.len(),
            lines(double),
            lines(single),
        ),
    );
}

fn describe_errors(double: f64, single: f64) -> String {
    format!("The error is 2^{:.1} in `f64` and 2^{:.1} in `f32`.", double.log2(), single.log2())
}

/// A polynomial with `fit.terms` terms in `f64`, and `single_terms` in `f32`.
fn polynomial(module: &mut Module, name: &str, fit: Fit, single_terms: usize) -> Result<()> {
    let double = fit.solve()?;
    let single = Fit { terms: single_terms, ..fit }.single().solve()?;
    let doc = format!("{fit}\n{}", describe_errors(double.1, single.1));
    by_width(module, name, &doc, [&double.0, &single.0]);
    Ok(())
}

/// A polynomial for each width, and the larger of their errors as a constant.
fn certified(module: &mut Module, name: &str, [double, single]: [Fit; 2]) -> Result<()> {
    let doc = format!("{double}\nIn `f32` it is fitted up to {}.", single.interval.1);
    let (double, single) = (double.solve()?, single.single().solve()?);
    by_width(module, name, &doc, [&double.0, &single.0]);
    let error = (double.1 / Width::Double.roundoff()).max(single.1 / Width::Single.roundoff());
    rows::write_error(module, name, "Its error, in u.", error);
    Ok(())
}

/// `fixed + x^first·P(x²)`, with relative error on `[0, end]`.
fn series(
    function: &'static str,
    end: &'static str,
    (fixed, first): (&'static str, usize),
    terms: usize,
) -> Fit<'static> {
    Fit { fixed, first, step: 2, ..Fit::new(function, ("0", end), terms).relative() }
}

/// `x` as a sum of `count` floats, the first of them cut to `leading_bits` in `f64` and `f32`.
fn split(
    module: &mut Module,
    name: &str,
    doc: &str,
    x: Float,
    count: usize,
    leading_bits: [u32; 2],
) {
    let [double, single] = [Width::Double, Width::Single].map(|width| {
        let leading = Float::with_val(width.pick(leading_bits[0], leading_bits[1]), &x).to_f64();
        let mut parts = vec![leading];
        let mut rest = x.clone() - leading;
        for _ in 1..count {
            let part = width.round(&rest);
            parts.push(part);
            rest -= part;
        }
        parts
    });
    by_width(module, name, doc, [&double, &single]);
}

const ONE: Option<fn(Width) -> Float> = Some(|_| real(1.0));

/// Writes `{name}_NUMERATOR`, and `{name}_DENOMINATOR` unless Q is empty.
fn fit_quotient(
    module: &mut Module,
    name: &str,
    doc: &str,
    double: WeightedFit,
    single: WeightedFit,
) {
    let (double, single) = (double.solve(Width::Double), single.solve(Width::Single));
    let doc = format!("{doc}\n{}", describe_errors(double.error, single.error));
    if double.q.is_empty() {
        return by_width(module, name, &doc, [&double.p, &single.p]);
    }
    by_width(module, &format!("{name}_NUMERATOR"), &doc, [&double.p, &single.p]);
    by_width(module, &format!("{name}_DENOMINATOR"), "The Q of the above.", [&double.q, &single.q]);
}

/// Writes `J = P(x)/(1 + x·Q(x))` for `f32`.
fn single_quotient(
    module: &mut Module,
    name: &str,
    doc: &str,
    function: &dyn Fn(&Float) -> (Float, Float),
    end: f64,
    terms: (usize, usize),
) {
    let fit = WeightedFit { function, constant: None, end, terms }.solve(Width::Single);
    let doc = format!("{doc}\nThis is the numerator of J. The error is 2^{:.1}.", fit.error.log2());
    module.polynomial(&format!("{name}_NUMERATOR"), &doc, &fit.p, fit.error);
    let denominator = [vec![1.0], fit.q].concat();
    module.polynomial(&format!("{name}_DENOMINATOR"), "Its denominator.", &denominator, 0.0);
}
