//! Softmax and its relatives. Each works from the differences to the largest element, so that
//! nothing overflows. Slices with no input are in place.

use super::{Schedule, Slices, Sums};
use crate::arrays::{Call, Output, Precision, Routine};
use crate::dispatch::{KernelFloat, rounded, vectorized};
use crate::environment::in_default_mode;
use crate::format::Format;
use core::ops::Add;

/// `f32` or `f64`.
pub trait Number: Precision<ComputedIn = Self> + KernelFloat + Format + Send + Sync {}

impl<T: Precision<ComputedIn = T> + KernelFloat + Format + Send + Sync> Number for T {}

#[inline(always)]
fn exponentiate<T: Number>(exp: Routine<T, 1, 1>, xs: &mut [T]) {
    let (input, output) = Output::in_place(xs);
    Call::on_slices([input], [output]).run_in_default_mode(exp);
}

pub fn softmax<T: Number, S: Schedule, const IN: usize>(
    exp: Routine<T, 1, 1>,
    mut slices: Slices<'_, T, IN, 1>,
) {
    in_default_mode(|| {
        let largest = largest::<T, S>(source(&slices));
        let exponentials = |mut run: Slices<'_, T, IN, 1>| {
            set_each(&mut run, move |x| x - largest);
            let [weights] = run.outputs;
            exponentiate(exp, weights);
            let mut sums = Sums::default();
            sums.add(weights);
            sums.total()
        };
        let scale = T::from_f64(1.0 / S::fold(slices.reborrow(), &exponentials, Add::add));
        let weights = Slices::new([], slices.outputs);
        S::fold(weights, &|mut run| set_each(&mut run, move |weight| weight * scale), |(), ()| ());
    });
}

pub fn log_softmax<T: Number, S: Schedule, const IN: usize>(
    exp: Routine<T, 1, 1>,
    slices: Slices<'_, T, IN, 1>,
) {
    in_default_mode(|| {
        let (largest, excess) = largest_and_excess::<T, S>(exp, source(&slices));
        let excess = T::from_f64(excess);
        S::fold(
            slices,
            &|mut run| set_each(&mut run, move |x| (x - largest) - excess),
            |(), ()| (),
        );
    });
}

pub fn logsumexp<T: Number, S: Schedule>(exp: Routine<T, 1, 1>, xs: &[T]) -> T {
    in_default_mode(|| {
        let (largest, excess) = largest_and_excess::<T, S>(exp, xs);
        T::from_f64(largest.to_f64() + excess)
    })
}

/// The largest element, and how far `logsumexp` lies above it.
///
/// The term of the largest is 1. It stays out of the sum, so that a small rest is not lost.
fn largest_and_excess<T: Number, S: Schedule>(exp: Routine<T, 1, 1>, xs: &[T]) -> (T, f64) {
    let largest = largest::<T, S>(xs);
    let terms = |Slices { inputs, .. }: Slices<'_, T, 1, 0>| {
        let (mut smaller, mut room) = (Sums::default(), [T::from_f64(0.0); 256]);
        for xs in inputs[0].chunks(room.len()) {
            let terms = &mut room[..xs.len()];
            set_each(&mut Slices::new([xs], [&mut *terms]), move |x| x - largest);
            exponentiate(exp, terms);
            vectorized(
                #[inline(always)]
                |_| {
                    for (term, &x) in terms.iter_mut().zip(xs) {
                        *term = if x == largest { T::from_f64(0.0) } else { *term };
                    }
                },
            );
            smaller.add(terms);
        }
        let equal = vectorized(
            #[inline(always)]
            |_| inputs[0].iter().fold(0, |count, &x| count + u32::from(x == largest)),
        );
        (smaller.total(), f64::from(equal))
    };
    let (smaller, equal) = S::fold(Slices::new([xs], []), &terms, |a, b| (a.0 + b.0, a.1 + b.1));
    (largest, rounded::log1p::scalar([smaller + (equal - 1.0)])[0])
}

/// The largest element that is not NaN, or −∞.
fn largest<T: Number, S: Schedule>(xs: &[T]) -> T {
    /// Enough to hide the latency of a comparison.
    const LANES: usize = 32;

    #[inline(always)]
    fn larger<T: Number>(so_far: T, x: T) -> T {
        if x > so_far { x } else { so_far }
    }

    let in_run = |run: Slices<'_, T, 1, 0>| {
        let (groups, tail) = run.inputs[0].as_chunks::<LANES>();
        let mut lanes = vectorized(
            #[inline(always)]
            |_| {
                let mut lanes = [T::from_f64(f64::NEG_INFINITY); LANES];
                for group in groups {
                    for lane in 0..LANES {
                        lanes[lane] = larger(lanes[lane], group[lane]);
                    }
                }
                lanes
            },
        );
        for half in [16, 8, 4, 2, 1] {
            for lane in 0..half {
                lanes[lane] = larger(lanes[lane], lanes[lane + half]);
            }
        }
        tail.iter().copied().fold(lanes[0], larger)
    };
    S::fold(Slices::new([xs], []), &in_run, larger)
}

#[inline(always)]
fn source<'a, T, const IN: usize>(slices: &'a Slices<'_, T, IN, 1>) -> &'a [T] {
    slices.inputs.first().copied().unwrap_or(&*slices.outputs[0])
}

/// Sets each element of the output, from that of the [`source`].
#[inline(always)]
fn set_each<T: Number, const IN: usize>(
    run: &mut Slices<'_, T, IN, 1>,
    operation: impl Fn(T) -> T,
) {
    let (inputs, output) = (run.inputs, &mut *run.outputs[0]);
    vectorized(
        #[inline(always)]
        move |_| match inputs.first() {
            Some(xs) => output.iter_mut().zip(*xs).for_each(|(out, &x)| *out = operation(x)),
            None => output.iter_mut().for_each(|x| *x = operation(*x)),
        },
    );
}
