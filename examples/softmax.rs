//! The softmax of each row of a matrix.
//!
//! `cargo run --release --example softmax`

mod support;

use support::{race_with_std, spread};

const LEN: usize = 65_536;
const ROW: usize = 1024;

pub fn inputs() -> Vec<f32> {
    spread(-10.0, 10.0, LEN).into_iter().map(|logit| logit as f32).collect()
}

pub fn with_halfulp(logits: &[f32], weights: &mut [f32]) {
    for (logits, weights) in logits.chunks(ROW).zip(weights.chunks_mut(ROW)) {
        halfulp::slice::softmax(logits, weights);
    }
}

pub fn with_std(logits: &[f32], weights: &mut [f32]) {
    for (logits, weights) in logits.chunks(ROW).zip(weights.chunks_mut(ROW)) {
        let largest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let mut sum = 0.0;
        for (weight, logit) in weights.iter_mut().zip(logits) {
            *weight = (logit - largest).exp();
            sum += *weight;
        }
        let scale = 1.0 / sum;
        weights.iter_mut().for_each(|weight| *weight *= scale);
    }
}

fn main() {
    let logits = inputs();
    let weights =
        race_with_std(LEN, 1, |out| with_halfulp(&logits, out), |out| with_std(&logits, out));
    for row in weights.chunks(ROW) {
        let total = halfulp::formula::sum([row], |[weight]| weight);
        assert!((total - 1.0).abs() <= 2.0 * f32::EPSILON, "a row adds up to {total}");
    }
}
