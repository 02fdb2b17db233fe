//! The series and the anchors of the accurate path's first attempt, as integers.

use crate::module::{Module, PRECISION, real};
use crate::multiword::{Series, factorial, fixed, series_rows};
use anyhow::Result;
use rug::Float;
use rug::float::Constant;
use rug::ops::Pow;

/// Hankel's terms still fall by a factor of 4 this far, at x = 64.
const HANKEL_TERMS: u32 = 24;

/// The coefficient of (−x²)^k in J/(x/2)^order.
fn first_kind(order: u32, k: u32) -> Float {
    real(0.25).pow(k) / factorial(k) / factorial(k + order)
}

fn second_kind(order: u32, k: u32) -> Float {
    let digamma = |k: u32| real((k + 1).into()).digamma();
    let ln_4 = Float::with_val(PRECISION, Constant::Log2) * 2_u32;
    first_kind(order, k) * ((digamma(k) + digamma(k + order)) / 2_u32 + ln_4)
}

/// The size of a_k in DLMF 10.17.1.
fn hankel(order: u32, k: u32) -> Float {
    (1..=k).fold(real(1.0), |a, j| a * (2 * j - 1).pow(2).abs_diff(4 * order) / (8 * j))
}

fn anchors(module: &mut Module) {
    let geometric = (0.5_f64.to_bits()..16_f64.to_bits()).step_by(1 << 48).map(f64::from_bits);
    let row = |anchor: f64| {
        let x = Float::with_val(320, anchor);
        let [j0, j1, y0, y1] =
            [Float::j0, Float::j1, Float::y0, Float::y1].map(|at| fixed(at(x.clone()), 126));
        format!("    [[{j0:#x}, {j1:#x}], [{y0:#x}, {y1:#x}]],\n")
    };
    let rows: Vec<_> = geometric.chain((16..=64).map(f64::from)).map(row).collect();
    module.item(
        "J0 and J1, then Y0 and Y1, to the nearest 2^-126: at 16 points in each binade from 1/2 to
        16, and then at the integers.",
        &format!("pub static ANCHORS: [[[i128; 2]; 2]; {}] = [\n{}];", rows.len(), rows.concat()),
    );
}

pub fn generate(module: &mut Module) -> Result<()> {
    module.item("", "use super::multiword::Series;");
    let mut add = |name: &str, doc: &str, series: &dyn Fn(u32) -> Result<Series>| {
        series_rows(module, (name, &format!("For each order n: {doc}")), &[series(0)?, series(1)?]);
        anyhow::Ok(())
    };
    add("FIRST_KIND", "J(r)/(r/2)^n, for x = −r².", &|order| {
        Series::new(-2, 0, |k| first_kind(order, k))
    })?;
    add("SECOND_KIND", "(ln 2r·J(r) − n/r − Y(r)·π/2)/(r/2)^n, for x = −r².", &|order| {
        Series::new(-2, 0, |k| second_kind(order, k))
    })?;
    // For these orders, the remainders of P and Q are under their first terms left out.
    add("HANKEL_P", "|P − 1|·r² in Hankel's expansion at r, for x = −1/r².", &|order| {
        Series::of_first(HANKEL_TERMS, -12, 12, |k| hankel(order, 2 * k + 2))
    })?;
    add("HANKEL_Q", "|Q|·r in Hankel's expansion at r, for x = −1/r².", &|order| {
        Series::of_first(HANKEL_TERMS, -12, 4, |k| hankel(order, 2 * k + 1))
    })?;
    anchors(module);
    Ok(())
}
