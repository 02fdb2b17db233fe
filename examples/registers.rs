//! Computes a softmax with one fused SIMD loop, and again with a separate pass for each step.
//!
//! `cargo run --release --example registers`

mod support;

use support::{race, spread};

const LEN: usize = 1 << 23;
const LANES: usize = 8;

/// Folds each of `LANES` interleaved parts on its own, which the compiler can vectorize.
fn fold_lanes(xs: &[f32], start: f32, step: impl Fn(f32, f32) -> f32) -> [f32; LANES] {
    let blocks = xs.as_chunks::<LANES>().0.iter();
    blocks.fold([start; LANES], |sofar, block| std::array::from_fn(|i| step(sofar[i], block[i])))
}

/// `exponentials` fills the output with e^(x − largest), and returns the sums of its lanes.
fn softmax(
    logits: &[f32],
    out: &mut [f32],
    exponentials: impl Fn(&[f32], f32, &mut [f32]) -> [f32; LANES],
) {
    let larger = |a, b| if a > b { a } else { b };
    let largest = fold_lanes(logits, f32::MIN, larger).into_iter().fold(f32::MIN, larger);
    let scale = exponentials(logits, largest, out).iter().sum::<f32>().recip();
    out.iter_mut().for_each(|weight| *weight *= scale);
}

fn in_passes(logits: &[f32], largest: f32, out: &mut [f32]) -> [f32; LANES] {
    out.iter_mut().zip(logits).for_each(|(out, logit)| *out = logit - largest);
    halfulp::in_place::exp(out);
    fold_lanes(out, 0.0, |sum, weight| sum + weight)
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn fused(logits: &[f32], largest: f32, out: &mut [f32]) -> [f32; LANES] {
    use std::arch::x86_64::*;

    // Two registers at a time hide the latency of each step of `exp`.
    let (largest, mut sums) = (_mm256_set1_ps(largest), _mm256_setzero_ps());
    let blocks = logits.as_chunks::<{ 2 * LANES }>().0.iter();
    for (logits, out) in blocks.zip(out.as_chunks_mut::<{ 2 * LANES }>().0) {
        // SAFETY: both arrays are two registers long, and this function has AVX2 and FMA.
        unsafe {
            let [low, high] = logits.as_ptr().cast::<[__m256; 2]>().read_unaligned();
            let weights =
                halfulp::register::exp([_mm256_sub_ps(low, largest), _mm256_sub_ps(high, largest)]);
            out.as_mut_ptr().cast::<[__m256; 2]>().write_unaligned(weights);
            sums = _mm256_add_ps(_mm256_add_ps(sums, weights[0]), weights[1]);
        }
    }
    // SAFETY: a register is an array of its lanes.
    unsafe { std::mem::transmute::<__m256, [f32; LANES]>(sums) }
}

fn main() {
    let logits: Vec<f32> = spread(-20.0, 20.0, LEN).into_iter().map(|x| x as f32).collect();
    let mut weights = vec![0.0; LEN];
    let mut passes = || softmax(&logits, &mut weights, in_passes);

    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        let mut fused_weights = vec![0.0; LEN];
        // SAFETY: the CPU has both features.
        let fused =
            |logits: &[f32], largest, out: &mut [f32]| unsafe { fused(logits, largest, out) };
        let [passes, fused] =
            race(LEN, [&mut passes, &mut || softmax(&logits, &mut fused_weights, fused)]);
        assert!(weights == fused_weights);
        let backend = halfulp::Backend::active();
        return println!(
            "ns per element: {passes:.2} in passes on {backend}, {fused:.2} fused on avx2"
        );
    }
    let [passes] = race(LEN, [&mut passes]);
    println!("ns per element: {passes:.2} in passes. The fused loop is skipped without AVX2.");
}
