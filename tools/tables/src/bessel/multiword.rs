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

/// `2^bits` points in each binade from 1/2 on, but at most 1 apart.
fn grid(bits: u32) -> impl Iterator<Item = f64> {
    let binades = 0.5_f64.to_bits()..f64::from(1 << bits).to_bits();
    binades.step_by(1 << (52 - bits)).map(f64::from_bits).chain((1 << bits..=64).map(f64::from))
}

fn modified_anchors(module: &mut Module) {
    let row = |anchor: f64| {
        // At 64, the last of these terms is under 2^-300 of the sum.
        let [i0, i1] = [0, 1].map(|order| {
            let term = |k| (first_kind(order, k) * real(anchor).pow(2 * k + order)) >> order;
            fixed((0..200).fold(real(0.0), |sum, k| sum + term(k)) * real(-anchor).exp(), 126)
        });
        format!("    [{i0:#x}, {i1:#x}],\n")
    };
    let rows: Vec<_> = grid(2).map(row).collect();
    module.item(
        "e^−x·I0(x) and e^−x·I1(x), to the nearest 2^-126: at 4 points in each binade from 1/2 to 4,
        and then at the integers.",
        &format!("pub static MODIFIED_ANCHORS: [[i128; 2]; {}] = [\n{}];", rows.len(), rows.concat()),
    );
}

fn anchors(module: &mut Module) {
    let row = |anchor: f64| {
        let x = Float::with_val(320, anchor);
        let [j0, j1, y0, y1] =
            [Float::j0, Float::j1, Float::y0, Float::y1].map(|at| fixed(at(x.clone()), 126));
        format!("    [[{j0:#x}, {j1:#x}], [{y0:#x}, {y1:#x}]],\n")
    };
    let rows: Vec<_> = grid(4).map(row).collect();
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
    modified_anchors(module);
    Ok(())
}
