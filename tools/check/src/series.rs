//! Measures the real error of each second stage's series against the bound that it claims.

use crate::Oracle;
use crate::budget::Worst;
use crate::inputs::Group;
use crate::probe::{Probe, Series};
use halfulp::internals::Style;
use halfulp_catalog::{Case, Function, Real};
use rayon::prelude::*;
use rug::Float;

/// A bound may be as small as 2^-175 of its result.
const PRECISION: u32 = 256;

/// The largest error in any style, among the cases that a second stage settles by a series.
pub fn measure<T: Real>(function: &Function<T>, groups: &[Group<T>]) -> Worst<T> {
    let (oracle, probe) = (Oracle::of(function), Probe::of(function));
    let measure_one = |group: &'static str, case: Case<T>, output: usize| {
        let exact = std::cell::LazyCell::new(|| oracle.value(case, output, PRECISION).abs());
        let shares = Style::ALL.into_iter().filter_map(|style| {
            let (_, all) = probe.second_stage(style, case)?;
            // A stage may sum one series for each output.
            let shares = all.iter().filter_map(|series| share_of_bound::<T>(series, &exact));
            shares.min_by(f64::total_cmp)
        });
        shares.max_by(f64::total_cmp).map_or_else(Worst::default, |share| Worst {
            share,
            case,
            group,
            measured: 1,
            over: usize::from(share > 1.0),
        })
    };
    let cases =
        groups.par_iter().flat_map(|group| group.cases.par_iter().map(|&case| (group.name, case)));
    cases
        .flat_map_iter(|(group, case)| {
            (0..function.outputs).map(move |output| measure_one(group, case, output))
        })
        .reduce(Worst::default, Worst::merge)
}

/// `None` if the series is of another quantity than `exact`, whatever their signs and powers of two,
/// or if its argument was too small to count. The results of those are still compared with MPFR.
fn share_of_bound<T: Real>(series: &Series, exact: &Float) -> Option<f64> {
    let [hi, lo, rest] = series.terms;
    let sum = (Float::with_val(PRECISION, hi) + lo + rest).abs();
    if series.bound == 0.0 || !sum.is_normal() || !exact.is_normal() {
        return None;
    }
    let shift = Float::with_val(53, exact / &sum).log2().to_f64().round() as i32;
    let error = ((exact.clone() >> shift) - &sum).abs();
    (error < sum >> T::PRECISION).then(|| (error / series.bound).to_f64())
}
