//! Searches for arguments whose results lie next to a midpoint of two floats.

use crate::budget::last_tested_stage;
use crate::probe::Probe;
use crate::{Oracle, nearest, ulp_error};
use halfulp_catalog::{Case, Function, Real};
use rayon::prelude::*;
use rug::{Float, Integer};

/// How many consecutive arguments [`best_of_run`] tries.
pub const RUN: u64 = 1 << 20;
/// Enough for a third difference of `f64` results to have 128 bits below their last place.
const PRECISION: u32 = 192;

/// How far the result is from a midpoint, in last places. Of several results, the nearest counts.
pub fn distance<T: Real>(function: &Function<T>, case: Case<T>) -> f64 {
    let oracle = Oracle::of(function);
    let values = (0..function.outputs).map(|output| oracle.value(case, output, 128));
    values.map(|value| 0.5 - ulp_error(nearest::<T>(&value), &value)).fold(1.0, f64::min)
}

/// The `count` cases with a result nearest to a midpoint, though not on one, hardest first.
pub fn hardest<T: Real>(
    function: &Function<T>,
    cases: impl ParallelIterator<Item = Case<T>>,
    count: usize,
) -> Vec<Case<T>> {
    let mut found: Vec<_> = cases.map(|case| (distance(function, case), case)).collect();
    found.retain(|&(distance, _)| distance > 0.0);
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    found.dedup_by_key(|found| found.1.map(T::bits));
    found.into_iter().take(count).map(|(_, case)| case).collect()
}

/// A filter for the cases that the kernel's last rounding test leaves undecided without FMA.
pub fn is_undecided<T: Real>(function: &Function<T>) -> impl Fn(&Case<T>) -> bool + Copy + use<T> {
    let (probe, stage) = (Probe::of(function), last_tested_stage(function));
    move |&case| probe.leaves(stage, false, case)
}

/// The likely hardest of [`RUN`] cases, whose first arguments are consecutive floats from `start`.
///
/// It does not use the kernel. Over so short a run the first output is all but a cubic, whose
/// values follow from its differences by three additions each. They are kept in last places and
/// modulo 1, so that 128 bits hold them.
pub fn best_of_run(function: &Function<f64>, start: Case<f64>) -> Option<Case<f64>> {
    let oracle = Oracle::of(function);
    let case = |step: u64| [start[0].stepped(step as i64), start[1], start[2]];
    let mut values = [0, 1, 2, 3].map(|step| oracle.value(case(step), 0, PRECISION));
    let last_place = (values[0].get_exp()? - 53).max(f64::LEAST_EXPONENT);
    for order in 1..4 {
        for place in (order..4).rev() {
            values[place] = Float::with_val(PRECISION, &values[place] - &values[place - 1]);
        }
    }
    let fraction = |value: Float| (value << (128 - last_place)).to_integer();
    let [mut value, mut first, mut second, third] =
        values.map(|value| fraction(value).as_ref().map_or(0, Integer::to_u128_wrapping));

    // Midpoints move to 0, and a result within `REACH` of one to below twice that.
    const REACH: u128 = u128::MAX / RUN as u128;
    value = value.wrapping_add((1 << 127) + REACH);
    let mut best = (REACH, None);
    for step in 0..RUN {
        if value < 2 * REACH {
            best = best.min((value.abs_diff(REACH), Some(step)));
        }
        value = value.wrapping_add(first);
        first = first.wrapping_add(second);
        second = second.wrapping_add(third);
    }
    best.1.map(case)
}
