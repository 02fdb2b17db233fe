//! Counts the inputs that reach the accurate path. Unlike times, counts repeat exactly.

use crate::probe::Probe;
use halfulp::internals::SETTLING_OBSERVER;
use halfulp_catalog::{Case, Form, Function, Range, Real};
use rayon::prelude::*;
use std::cell::Cell;

pub struct Fallbacks {
    /// Where the main path goes first.
    pub in_calls: usize,
    /// Where the edge path goes first, as it does in a detour of the driver.
    pub in_detours: usize,
}

/// How many of `count` everyday inputs reach the accurate path.
pub fn everyday<T: Real>(function: &Function<T>, fused: bool, count: usize) -> Fallbacks {
    let (probe, hard) = (Probe::of(function), hard_everyday_cases(function, fused, count));
    let in_calls = hard.iter().filter(|&&case| probe.falls_back(fused, case)).count();
    Fallbacks { in_calls, in_detours: hard.len() }
}

/// Those of `count` everyday inputs that the edge path and the second stage both leave undone.
pub fn hard_everyday_cases<T: Real>(
    function: &Function<T>,
    fused: bool,
    count: usize,
) -> Vec<Case<T>> {
    const BLOCK: usize = 1 << 14;
    let probe = Probe::of(function);
    let block =
        |index| Range::Everyday.sample(function, BLOCK.min(count - index * BLOCK), index as u64);
    let cases = (0..count.div_ceil(BLOCK)).into_par_iter().flat_map_iter(block);
    cases.filter(|&case| probe.falls_back_in_detour(fused, case)).collect()
}

/// How many cases the library itself sends there, in one form and on the active backend. An `f32`
/// case counts even if the `f64` function then settles it.
pub fn counted<T: Real>(function: &Function<T>, form: Form, cases: &[Case<T>]) -> usize {
    thread_local! {
        /// The size of the elements to count, and their count.
        static TALLY: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
    }
    fn observe(size: usize) {
        let (wanted, count) = TALLY.get();
        TALLY.set((wanted, count + usize::from(size == wanted)));
    }
    SETTLING_OBSERVER.get_or_init(|| observe);
    TALLY.set((size_of::<T>(), 0));
    std::hint::black_box(function.run(form, cases));
    TALLY.get().1
}
