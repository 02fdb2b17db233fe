//! The largest error of a one-argument `f32` function over all its inputs.
//!
//! The default tier's `f64` function is the reference, and MPFR measures each new maximum.

use super::Worst;
use crate::block::{BLOCK, Block};
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Function, rounded};

/// Inputs are screened in groups of this many, with no branch, so that the screening is vectorized.
const GROUP: usize = 256;
/// More than the reference's own rounding, in last places of `f32`.
const SLACK: f64 = 1e-6;

/// The worst case on each backend, among every `stride`-th input.
pub fn sweep(function: &Function<f32>, backends: &[Backend], stride: u32) -> Vec<Worst<f32>> {
    let wide = rounded().get::<f64>(function.base).expect("both tiers have the same functions");
    // An odd or even kernel works on |x|, and a test checks that the result is exactly so.
    let end: u64 = if function.entry().symmetry.is_empty() { 1 << 32 } else { 1 << 31 };

    let mut worst = vec![Worst::default(); backends.len()];
    let largest = if function.entry().within_one { 1.0 } else { f32::INFINITY };
    let (mut exact, mut ours) = (Block::zeros(), Block::zeros());
    let progress = crate::progress_bar(end, function.name);
    for start in (0..end).step_by(BLOCK * stride as usize) {
        ours.fill(start as u32, stride);
        exact.run_widened(&wide, &ours);
        for (&backend, worst) in backends.iter().zip(&mut worst) {
            with_backend(backend, || ours.run_slice(function));
            for output in 0..function.outputs {
                measure(function, &ours, output, &exact.outputs[output], largest, worst);
            }
        }
        progress.set_position(start);
    }
    worst
}

/// Raises `worst` to the largest error of one output, whose size may not pass `largest`.
fn measure(
    function: &Function<f32>,
    ours: &Block<f32>,
    output: usize,
    exact: &[f64],
    largest: f32,
    worst: &mut Worst<f32>,
) {
    for (group, (results, exact)) in
        ours.outputs[output].chunks(GROUP).zip(exact.chunks(GROUP)).enumerate()
    {
        let misrounded = |result, exact| !same(result, exact as f32);
        if worst.ulps.is_infinite() || !any(results, exact, misrounded) {
            continue;
        }
        let to_beat = worst.ulps + SLACK;
        let suspect = move |result: f32, exact| {
            misrounded(result, exact)
                & (!is_close(result, exact, to_beat) | (result.abs() > largest))
        };
        if !any(results, exact, suspect) {
            continue;
        }
        for place in (0..GROUP).filter(|&place| suspect(results[place], exact[place])) {
            let index = group * GROUP + place;
            let found = Worst::of(function, [ours.inputs[index], 0.0, 0.0], ours.results(index));
            if found.ulps > worst.ulps {
                *worst = found;
            }
        }
    }
}

#[inline(always)]
fn any(results: &[f32], exact: &[f64], test: impl Fn(f32, f64) -> bool) -> bool {
    let mut count = 0_u32;
    for (&result, &exact) in results.iter().zip(exact) {
        count += u32::from(test(result, exact));
    }
    count != 0
}

/// [`Real::same`], in a form that is vectorized.
#[inline(always)]
fn same(a: f32, b: f32) -> bool {
    (a.to_bits() == b.to_bits()) | (a.is_nan() & b.is_nan())
}

/// Whether `result` is within `ulps` of a reference that needs no special value, and has its sign.
#[inline(always)]
fn is_close(result: f32, exact: f64, ulps: f64) -> bool {
    let rounded = exact as f32;
    let binade = f64::from_bits(exact.to_bits() & f64::INFINITY.to_bits());
    let last_place = binade.max(f32::MIN_POSITIVE.into()) * f64::from(f32::EPSILON);
    ((f64::from(result) - exact).abs() <= ulps * last_place)
        & rounded.is_finite()
        & (result.is_sign_negative() == rounded.is_sign_negative())
        & (exact != 0.0)
}
