//! Turns pairs of uniform numbers into pairs of normal ones: a formula with two results.
//!
//! `cargo run --release --example box_muller`

mod support;

use halfulp::formula::{self, Real};
use std::f64::consts::TAU;
use support::{race_with_std, spread};

const LEN: usize = 65_536;

fn normals<R: Real>([u, v]: [R; 2]) -> [R; 2] {
    let radius = (-2.0 * u.ln()).sqrt();
    let (sin, cos) = (TAU * v).sin_cos();
    [radius * cos, radius * sin]
}

pub fn inputs() -> [Vec<f64>; 2] {
    [spread(f64::EPSILON, 1.0, LEN), spread(0.0, 1.0, LEN)]
}

pub fn with_halfulp([u, v]: &[Vec<f64>; 2], out: &mut [f64]) {
    let (xs, ys) = out.split_at_mut(LEN);
    formula::map_many!([u, v], [xs, ys], normals);
}

pub fn with_std([u, v]: &[Vec<f64>; 2], out: &mut [f64]) {
    let (xs, ys) = out.split_at_mut(LEN);
    for index in 0..LEN {
        let radius = (-2.0 * u[index].ln()).sqrt();
        let (sin, cos) = (TAU * v[index]).sin_cos();
        (xs[index], ys[index]) = (radius * cos, radius * sin);
    }
}

fn main() {
    let inputs = inputs();
    let samples =
        race_with_std(LEN, 2, |out| with_halfulp(&inputs, out), |out| with_std(&inputs, out));
    for index in 0..LEN {
        let expected = normals(inputs.each_ref().map(|column| column[index]));
        assert_eq!([samples[index], samples[LEN + index]], expected);
    }
    let variance = formula::sum!([&samples], |[x]| x * x) / samples.len() as f64;
    assert!((variance - 1.0).abs() < 0.02, "the variance is {variance}");
}
