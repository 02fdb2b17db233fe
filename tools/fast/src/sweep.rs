//! The largest error of a one-argument `f32` function over all its inputs.
//!
//! The default tier's `f64` function is the reference, and MPFR measures each new maximum.

use crate::facts::{WITHIN_ONE, symmetry};
use crate::worst::Worst;
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Function, Input, Real, rounded};
use indicatif::ProgressBar;

const CHUNK: usize = 1 << 16;
/// Inputs are screened in groups of this many, with no branch, so that the screening is vectorized.
const GROUP: usize = 256;
/// More than the reference's own rounding, in last places of `f32`.
const SLACK: f64 = 1e-6;

/// The worst case on each backend, among every `stride`-th input.
pub fn sweep(function: &Function<f32>, backends: &[Backend], stride: u32) -> Vec<Worst<f32>> {
    let wide = rounded().get::<f64>(function.base).expect("both tiers have the same functions");
    // An odd or even kernel works on |x|, and a test checks that the result is exactly so.
    let end: u64 = if symmetry(function.base).is_some() { 1 << 31 } else { 1 << 32 };

    let mut worst = vec![Worst::default(); backends.len()];
    let (mut exact, mut ours) = (Chunk::new(), Chunk::new());
    let progress = ProgressBar::new(end);
    for start in (0..end).step_by(CHUNK * stride as usize) {
        let bits = |index: u32| (start as u32).wrapping_add(index.wrapping_mul(stride));
        ours.fill((0..CHUNK as u32).map(|index| f32::from_bits(bits(index))));
        exact.fill(ours.inputs.iter().map(|&x| x.into()));
        exact.run(&wide);
        for (&backend, worst) in backends.iter().zip(&mut worst) {
            with_backend(backend, || ours.run(function));
            for output in 0..function.outputs {
                measure(function, &ours, output, &exact.outputs[output], worst);
            }
        }
        progress.set_position(start);
    }
    progress.finish_and_clear();
    worst
}

struct Chunk<T> {
    inputs: Vec<T>,
    outputs: [Vec<T>; 2],
}

impl<T: Real> Chunk<T> {
    fn new() -> Self {
        let zeros = vec![T::default(); CHUNK];
        Self { inputs: zeros.clone(), outputs: [zeros.clone(), zeros] }
    }

    fn fill(&mut self, inputs: impl Iterator<Item = T>) {
        self.inputs.clear();
        self.inputs.extend(inputs);
    }

    fn run(&mut self, function: &Function<T>) {
        let [first, second] = &mut self.outputs;
        (function.slice)(
            &[Input::Floats(&self.inputs)],
            &mut [&mut first[..], second][..function.outputs],
        );
    }
}

/// Raises `worst` to the largest error of one output.
fn measure(
    function: &Function<f32>,
    ours: &Chunk<f32>,
    output: usize,
    exact: &[f64],
    worst: &mut Worst<f32>,
) {
    let largest = if WITHIN_ONE.contains(&function.base) { 1.0 } else { f32::INFINITY };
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
            let found = Worst::of(
                function,
                [ours.inputs[index], 0.0, 0.0],
                ours.outputs.each_ref().map(|row| row[index]),
            );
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
