//! Softmax and its relatives. Each works from the differences to the largest element, so that
//! nothing overflows. Slices with no input are in place.

use super::block::{Block, Tier};
use super::real::Number;
use super::run::{self, Sums};
use super::schedule::{Schedule, Slices};
use crate::api::call::{Call, Input};
use crate::api::vectorized::vectorized;
use crate::environment::in_default_mode;
use core::ops::Add;

pub fn softmax<T: Number, K: Tier, S: Schedule, const IN: usize>(mut slices: Slices<'_, T, IN, 1>) {
    in_default_mode(|| {
        let largest = largest::<T, S>(source(&slices));
        let exponentials = |mut run: Slices<'_, T, IN, 1>| {
            set_each(&mut run, move |x| x - largest);
            let exp = entry_of_tier!(K, exp, expf);
            let [weights] = run.outputs;
            Call::<T, 1, 1>::in_place(0, weights, None::<Input<T>>, None).run_in_this_mode(exp);
            let mut sums = Sums::default();
            sums.add(weights);
            sums.total()
        };
        let scale = T::from_f64(1.0 / S::fold(slices.reborrow(), &exponentials, Add::add));
        let weights = Slices::new([], slices.outputs);
        S::fold(weights, &|mut run| set_each(&mut run, move |weight| weight * scale), |(), ()| ());
    });
}

pub fn log_softmax<T: Number, K: Tier, S: Schedule, const IN: usize>(slices: Slices<'_, T, IN, 1>) {
    in_default_mode(|| {
        let (largest, excess) = largest_and_excess::<T, K, S>(source(&slices));
        let excess = T::from_f64(excess);
        S::fold(
            slices,
            &|mut run| set_each(&mut run, move |x| (x - largest) - excess),
            |(), ()| (),
        );
    });
}

pub fn logsumexp<T: Number, K: Tier, S: Schedule>(xs: &[T]) -> T {
    in_default_mode(|| {
        let (largest, excess) = largest_and_excess::<T, K, S>(xs);
        T::from_f64(largest.to_f64() + excess)
    })
}

/// The largest element, and how far `logsumexp` lies above it.
///
/// The term of the largest is 1. It stays out of the sum, so that a small rest is not lost.
fn largest_and_excess<T: Number, K: Tier, S: Schedule>(xs: &[T]) -> (T, f64) {
    let largest = largest::<T, S>(xs);
    let terms = |Slices { inputs, len, .. }: Slices<'_, T, 1, 0>| {
        let smaller = run::sum(inputs, len, |[x]: [Block<T, K>; 1]| {
            x.eq(largest).select(T::from_f64(0.0), (x - largest).exp())
        });
        let equal = vectorized(
            #[inline(always)]
            |_| inputs[0].iter().fold(0, |count, &x| count + u32::from(x == largest)),
        );
        (smaller, f64::from(equal))
    };
    let (smaller, equal) = S::fold(Slices::new([xs], []), &terms, |a, b| (a.0 + b.0, a.1 + b.1));
    (largest, crate::log1p(smaller + (equal - 1.0)))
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
