//! The modulus and the phase (DLMF 10.18), as series in t = 1/x.
//!
//! S = (J² + Y²)·πx/2 has a series whose remainder is under its first term left out. The phase has
//! the derivative W = 1/S, so its series and its remainder follow from those of S.

use super::{LARGE, rounded_up, size, truncated};
use crate::module::{Module, parts, pi, real};
use rug::Float;

const TERMS: usize = 24;
/// The largest t².
const REACH: f64 = 1.0 / (LARGE * LARGE);
/// Of the phase beside a zero.
const PRECISE_TERMS: usize = 17;

/// The coefficients of S. The last one bounds the remainder.
fn square(order: i32) -> Vec<Float> {
    let mut s = vec![real(1.0)];
    for k in 1..=TERMS {
        let odd = 2 * k as i32 - 1;
        s.push(s[k - 1].clone() * odd * (4 * order * order - odd * odd) / (8 * k));
    }
    s
}

/// The coefficients of W. The last one bounds the remainder, which is (1 − S·W)/S for S > 0.99.
fn slope(order: i32) -> Vec<Float> {
    let (s, mut w) = (square(order), vec![real(1.0)]);
    let product = |w: &[Float], k: usize| {
        let pairs = (1..TERMS.min(k + 1)).filter_map(|j| Some(s[j].clone() * w.get(k - j)?));
        pairs.fold(real(0.0), |sum, term| sum + term)
    };
    for k in 1..TERMS {
        w.push(-product(&w, k));
    }
    let residual: Vec<_> = (TERMS..2 * TERMS).map(|k| product(&w, k)).collect();
    let remainder = size(&residual, REACH) + s[TERMS].to_f64().abs() * size(&w, REACH);
    w.push(real(remainder / 0.99));
    w
}

/// The coefficients of α/t, where the phase is x + α and a constant.
fn phase(order: i32) -> Vec<Float> {
    slope(order).into_iter().zip(0..).skip(1).map(|(w, k)| -w / (2 * k - 1_i32)).collect()
}

pub fn generate(module: &mut Module) {
    let mut truncate = |names, series: fn(i32) -> Vec<Float>, terms| {
        truncated(module, names, [0, 1].map(|order| series(order).split_off(1)), terms, REACH);
    };
    truncate(("SQUARED_MODULUS", "(J² + Y²)·πx/2 is `1 + t²·P(t²)`, for t = 1/x."), square, 5);
    truncate(("PHASE_SLOPE", "Its inverse, the phase's derivative, is `1 + t²·P(t²)`."), slope, 7);
    truncate(
        ("PHASE_TAIL", "The phase's series, in turns, is `PHASE_HEAD·t + t³·P(t²)`."),
        |order| phase(order).into_iter().map(|c| c / pi() / 2).collect(),
        7,
    );
    let heads = [0, 1].map(|order| parts::<2>(phase(order).swap_remove(0) / pi() / 2));
    module.table("PHASE_HEAD", "For each order, in two parts.", &heads);

    let [first, second] = [0, 1].map(phase);
    let row = |k: usize| {
        let ([a, b], [c, d]) = (parts(first[k].clone()), parts(second[k].clone()));
        [a, b, c, d]
    };
    module.table(
        "PRECISE_PHASE",
        "Row k has the phase's coefficient of t^(2k + 1) in radians, in two parts for each order.",
        &(0..PRECISE_TERMS).map(row).collect::<Vec<_>>(),
    );
    let error = |c: &Vec<Float>| {
        rounded_up(size(&c[PRECISE_TERMS..], REACH) * REACH.powi(PRECISE_TERMS as i32))
    };
    module.constants(
        "PRECISE_PHASE_ERROR",
        "The terms that it leaves out for each order, relative to t.",
        &[&first, &second].map(error),
    );
}
