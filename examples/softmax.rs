//! The softmax of each row of a matrix, in `f32` and `f64`. The arguments are widths of rows.
//!
//! `cargo run --release --example softmax -- 8 64 1024`

mod support;

use halfulp::SliceFloat;
use std::ops::{Add, Div, Mul, Sub};
use support::{race_with_std, spread};

const LEN: usize = 65_536;
const COLUMNS: usize = 1024;

pub fn inputs() -> Vec<f32> {
    spread(-10.0, 10.0, LEN).into_iter().map(|logit| logit as f32).collect()
}

#[allow(dead_code, reason = "the benchmarks call it")]
pub fn with_halfulp(logits: &[f32], weights: &mut [f32]) {
    halfulp::slice::softmax_rows(logits, COLUMNS, weights);
}

#[allow(dead_code, reason = "the benchmarks call it")]
pub fn with_std(logits: &[f32], weights: &mut [f32]) {
    plain_loop(logits, COLUMNS, weights, f32::max, f32::exp);
}

trait Number:
    SliceFloat
    + From<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
}

impl Number for f32 {}
impl Number for f64 {}

fn plain_loop<T: Number>(
    logits: &[T],
    columns: usize,
    weights: &mut [T],
    max: impl Fn(T, T) -> T,
    exp: impl Fn(T) -> T,
) {
    for (logits, weights) in logits.chunks(columns).zip(weights.chunks_mut(columns)) {
        let largest = logits.iter().copied().fold(T::from(f32::NEG_INFINITY), &max);
        let mut sum = T::from(0.0);
        for (weight, &logit) in weights.iter_mut().zip(logits) {
            *weight = exp(logit - largest);
            sum = sum + *weight;
        }
        let scale = T::from(1.0) / sum;
        weights.iter_mut().for_each(|weight| *weight = *weight * scale);
    }
}

fn compare<T: Number + Default + Into<f64>>(
    columns: usize,
    max: impl Fn(T, T) -> T,
    exp: impl Fn(T) -> T,
) {
    let logits = Vec::from_iter(inputs().into_iter().take(LEN / columns * columns).map(T::from));
    print!("Rows of {columns} {}: ", std::any::type_name::<T>());
    let weights = race_with_std(
        logits.len(),
        1,
        |out| halfulp::slice::softmax_rows(&logits, columns, out),
        |out| plain_loop(&logits, columns, out, &max, &exp),
    );
    for row in weights.chunks(columns) {
        let total: f64 = row.iter().map(|&weight| weight.into()).sum();
        assert!((total - 1.0).abs() <= 2.0 * f64::from(f32::EPSILON), "a row adds up to {total}");
    }
}

fn main() {
    // `cargo test` passes its own arguments too.
    let widths = Vec::from_iter(std::env::args().filter_map(|argument| argument.parse().ok()));
    for &columns in if widths.is_empty() { &[COLUMNS][..] } else { &widths } {
        assert!((1..=LEN).contains(&columns), "a width must be from 1 to {LEN}");
        compare(columns, f32::max, f32::exp);
        compare(columns, f64::max, f64::exp);
    }
}
