//! Measures the real error of each estimate, before rounding, against the bound that it claims.

use crate::Oracle;
use crate::inputs::{Group, neighbour};
use crate::probe::{Claim, Estimate, Path, Probe, Stage};
use halfulp_catalog::{Case, Function, Random, Real};
use rayon::prelude::*;
use rug::Float;
use std::cell::LazyCell;

const PRECISION: u32 = 192;
/// The least bound of a second stage, that of (1 − 2^-53)^(1 − 2^-53), is about 2^-210.
const CLAIM_PRECISION: u32 = 320;

/// Whether the function's kernels have a rounding test at all.
pub fn has_rounding_test<T: Real>(function: &Function<T>) -> bool {
    !function.entry().is_basic_operation
}

/// Whether the edge path has one too, and so may leave a lane undone.
pub fn can_fall_back<T: Real>(function: &Function<T>) -> bool {
    has_rounding_test(function) && !(T::BITS == 32 && function.entry().single_edge_is_exact)
}

/// The last stage that every lane may meet a rounding test in.
pub fn last_tested_stage<T: Real>(function: &Function<T>) -> Stage {
    if can_fall_back(function) { Stage::Edge } else { Stage::Main }
}

/// Whether a stage relies on an error bound. If not, it is exact or there is none.
pub fn has_bound<T: Real>(function: &Function<T>, stage: Stage) -> bool {
    match stage {
        Stage::Main => has_rounding_test(function),
        Stage::Edge => can_fall_back(function),
        Stage::Second => {
            Probe::of(function).has_second_stage && !function.entry().second_stage_is_exact
        }
    }
}

/// The largest error on one path.
#[derive(Clone, Copy, Default)]
pub struct Worst<T> {
    /// The error over its bound. Above 1, the budget is wrong.
    pub share: f64,
    pub case: Case<T>,
    pub group: &'static str,
    /// How many estimates were measured.
    pub measured: usize,
    /// How many of them passed their bound.
    pub over: usize,
}

impl<T: Real> Worst<T> {
    fn merge(self, other: Self) -> Self {
        let worst = if other.share > self.share { other } else { self };
        Self { measured: self.measured + other.measured, over: self.over + other.over, ..worst }
    }

    pub fn show(&self, function: &Function<T>) -> String {
        let Self { share, group, measured, over, .. } = self;
        let call = function.show(self.case);
        format!("{share:.3} of the bound at {call} ({group}); {over} of {measured} over it")
    }
}

/// As [`measure`], and then on ever more of the neighbours of each path's worst cases. Those lie
/// where the largest terms of its budget are.
pub fn search<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> [Worst<T>; Path::ALL.len()] {
    const ROUNDS: usize = 6;
    const LEADS: usize = 3;
    const NEIGHBOURS: usize = 300;
    let measured = |group: &Group<T>| measure(function, std::slice::from_ref(group));
    let mut found: Vec<_> = groups.iter().map(measured).collect();
    let mut random = Random::new(2);
    for _ in 0..ROUNDS {
        let mut leads = Vec::new();
        for path in 0..Path::ALL.len() {
            found.sort_by(|a, b| b[path].share.total_cmp(&a[path].share));
            let worst = found.iter().map(|it| it[path]).filter(|it| it.measured > 0).take(LEADS);
            leads.extend(worst.map(|it| it.case));
        }
        leads.sort_by_key(|case| case.map(T::bits));
        leads.dedup_by_key(|case| case.map(T::bits));
        for lead in leads {
            let cases = (0..NEIGHBOURS).map(|_| neighbour(function, lead, &mut random)).collect();
            found.push(measured(&Group { name: "found by search", cases }));
        }
    }
    found.into_iter().fold(Default::default(), merge)
}

fn merge<T: Real, const N: usize>(a: [Worst<T>; N], b: [Worst<T>; N]) -> [Worst<T>; N] {
    std::array::from_fn(|path| a[path].merge(b[path]))
}

/// The largest error on each of [`Path::ALL`].
pub fn measure<T: Real>(
    function: &Function<T>,
    groups: &[Group<T>],
) -> [Worst<T>; Path::ALL.len()] {
    let (oracle, probe) = (Oracle::of(function), Probe::of(function));
    let saturated = saturated_estimates(function, &probe);
    let measure_one = |group: &'static str, case: Case<T>, output: usize| {
        let exact = LazyCell::new(|| oracle.value(case, output, PRECISION).abs());
        let finer = LazyCell::new(|| oracle.value(case, output, CLAIM_PRECISION).abs());
        let of_claim = |path| {
            let (results, claims) = probe.claimed(path, case)?;
            claim_share(*claims.get(output)?, results[output], &finer)
        };
        let of_estimate = |path: Path| {
            let (results, estimates) = probe.untested(path, case)?;
            // Where a result is the argument itself, an edge path may have put it there untested.
            let is_argument = function.arguments.len() == 1 && results[output] == case[0];
            if path.stage == Stage::Edge && is_argument {
                return None;
            }
            // A kernel may test two estimates and keep one. If both round alike, it kept the valid one.
            let own = estimates.iter().filter(|estimate| !saturated.contains(estimate));
            let shares = own.filter_map(|estimate| {
                Some(Source::of(estimate, results[output])?.share_of_bound(&exact))
            });
            shares.min_by(f64::total_cmp)
        };
        Path::ALL.map(|path| {
            let share =
                if path.stage == Stage::Second { of_claim(path) } else { of_estimate(path) };
            share.map_or_else(Worst::default, |share| Worst {
                share,
                case,
                group,
                measured: 1,
                over: usize::from(share > 1.0),
            })
        })
    };
    let cases =
        groups.par_iter().flat_map(|group| group.cases.par_iter().map(|&case| (group.name, case)));
    cases
        .flat_map_iter(|(group, case)| {
            (0..function.outputs).map(move |output| measure_one(group, case, output))
        })
        .reduce(Default::default, merge)
}

/// The error of a claim over its bound, or `None` if the result did not come from it.
fn claim_share<T: Real>(
    claim: Claim,
    result: T,
    exact: &LazyCell<Float, impl FnOnce() -> Float>,
) -> Option<f64> {
    let u = T::power_of_two(-(T::PRECISION as i32)).wide();
    let (terms, bound) = match &claim {
        Claim::Series { terms, bound } => (&terms[..], *bound),
        Claim::Residual { midpoint, bound, .. } => (&midpoint[..], *bound),
    };
    let sum = terms.iter().fold(Float::new(CLAIM_PRECISION), |sum, term| sum + term).abs();
    // A series has no bound if it is exact, or if its argument was too small to count.
    if bound == 0.0 {
        return None;
    }
    let size = result.wide().abs();
    // The least subnormal does not tell the sum's scale, since a sum of half of it may round up.
    if size == T::with_bits(1).wide() {
        return None;
    }
    let shift = (size.log2() - sum.to_f64().log2()).round() as i32;
    // `pow` sums a series for some lanes that another method then finishes.
    if ((Float::with_val(53, size) >> shift).to_f64() / sum.to_f64() - 1.0).abs() > 8.0 * u {
        return None;
    }
    let exact = Float::clone(exact) >> shift;
    let error = match claim {
        Claim::Series { .. } => (sum - exact).abs(),
        // `Boundary::decide` allows a relative 1/2 beside the bound, and the stage promises less.
        Claim::Residual { excess, .. } => {
            (exact.square() - sum.square() - excess).abs() - 8.0 * u * excess.abs()
        }
    };
    let share = (error / bound).to_f64();
    Some(if share.is_nan() { f64::INFINITY } else { share.max(0.0) })
}

/// The estimates at the largest arguments. A path that clamps its argument repeats them
/// for all beyond the clamp, where they stand for the rounded result and not for the exact one.
fn saturated_estimates<T: Real>(function: &Function<T>, probe: &Probe<T>) -> Vec<Estimate> {
    let largest = T::with_bits(T::INFINITY_BITS - 1);
    let at = |path, x| probe.untested(path, crate::resized([x]));
    let ends = Path::ALL.into_iter().flat_map(|path| [at(path, largest), at(path, -largest)]);
    let ends = ends.flatten().filter(|_| function.arguments.len() == 1);
    ends.flat_map(|(_, estimates)| estimates).collect()
}

/// Whether the edge path takes this case's result from a rounding test, and so might fall back.
pub fn is_estimated<T: Real>(probe: &Probe<T>, case: Case<T>) -> bool {
    probe.untested(Path::scalar(Stage::Edge, false), case).is_none_or(|(results, estimates)| {
        estimates.iter().any(|estimate| Source::of(estimate, results[0]).is_some())
    })
}

/// An estimate that a result came from, with the sign and the power of two of that result.
struct Source {
    value: Float,
    bound: Float,
}

impl Source {
    /// `None` if `result` is not the rounded estimate, as when a special case overrode the lane.
    fn of<T: Real>(estimate: &Estimate, result: T) -> Option<Self> {
        let (size, min_normal) = (result.wide().abs(), T::power_of_two(T::MIN_EXPONENT).wide());
        let sum = (estimate.hi + estimate.lo).abs();
        // A result equal to the smallest normal number may or may not have had the offset.
        if !size.is_finite() || size == 0.0 || size == min_normal || !sum.is_normal() {
            return None;
        }
        // To round a subnormal, a kernel adds the smallest normal number, unless its lanes are wider.
        let (subnormal, wider) = (size < min_normal, estimate.bits > T::BITS);
        let offset = if subnormal && !wider { min_normal } else { 0.0 };
        let shift = if subnormal && wider {
            0
        } else {
            ((size + offset).log2() - sum.log2()).round() as i32
        };
        let value =
            ((Float::with_val(PRECISION, estimate.hi) + estimate.lo).abs() << shift) - offset;
        let bound = Float::with_val(53, estimate.bound.abs()) << shift;
        // A bound that has underflowed claims that the estimate is as good as exact.
        let underflowed = estimate.bound.abs() < if wider { f64::MIN_POSITIVE } else { min_normal };
        let bound = if underflowed { bound.max(&(value.clone() >> 110)) } else { bound };
        (crate::nearest::<T>(&value).wide() == size).then_some(Self { value, bound })
    }

    fn share_of_bound(self, exact: &Float) -> f64 {
        // The reference has an error of its own, which is all there is to see in cos(2^-500).
        let error = (self.value - exact).abs() - (exact.clone() >> (PRECISION - 2));
        let share = if error <= 0.0 { 0.0 } else { (error / self.bound).to_f64() };
        if share.is_nan() { f64::INFINITY } else { share }
    }
}

/// How many cases come out as a neighbour of the right result when the rounding tests are switched off.
pub fn wrong_without_test<T: Real>(
    function: &Function<T>,
    cases: &[Case<T>],
    fused: bool,
) -> usize {
    let (oracle, probe) = (Oracle::of(function), Probe::of(function));
    let is_wrong = |&&case: &&Case<T>| {
        let untested = probe.untested(Path::scalar(last_tested_stage(function), fused), case);
        untested.is_some_and(|(results, _)| {
            let mut pairs = results.into_iter().zip(oracle.rounded(case));
            pairs.any(|(result, expected)| result.bits().abs_diff(expected.bits()) == 1)
        })
    };
    cases.par_iter().filter(is_wrong).count()
}
