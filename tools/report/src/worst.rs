//! The usual and the worst time of an element that takes the accurate path.

use anyhow::Result;
use halfulp_catalog::{Case, Function, Range, Real, rounded};
use halfulp_check::inputs::{HARD_CASES_VARIABLE, aimed_and_hard};
use halfulp_check::probe::Probe;
use halfulp_speed::table::Table;
use std::hint::black_box;
use std::time::Instant;

/// How many of the slowest cases are timed again, to tell them from interruptions.
const FINALISTS: usize = 50;

fn nanoseconds<T: Real>(probe: &Probe<T>, cases: &[Case<T>], tries: usize) -> f64 {
    let once = |_| {
        let start = Instant::now();
        cases.iter().for_each(|&case| _ = black_box(probe.accurate(black_box(case))));
        start.elapsed().as_secs_f64() * 1e9 / cases.len() as f64
    };
    (0..tries).map(once).fold(f64::INFINITY, f64::min)
}

fn row<T: Real>(function: &Function<T>) -> Result<(&'static str, [Option<f64>; 2])> {
    let probe = Probe::of(function);
    let cases = aimed_and_hard(function, 2000, 1)?.into_iter().flat_map(|group| group.cases);
    let undecided =
        cases.filter(|&case| probe.falls_back(true, case) || probe.falls_back(false, case));
    let everyday = Range::Everyday.sample(function, 256, 1);
    let mut timed: Vec<_> = undecided
        .chain(everyday.iter().copied())
        .map(|case| (nanoseconds(&probe, &[case], 2), case))
        .collect();
    timed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let finalists =
        timed.iter().take(FINALISTS).map(|&(_, case)| nanoseconds(&probe, &[case; 4], 10));
    let worst = finalists.reduce(f64::max);
    let usual = Some(nanoseconds(&probe, &everyday, 20));
    Ok((function.name, [usual, worst]))
}

pub fn table() -> Result<Table> {
    let hard = if std::env::var_os(HARD_CASES_VARIABLE).is_some() {
        " and the published hard cases"
    } else {
        ""
    };
    let title = format!(
        "Nanoseconds for one element: the mean if everyday inputs are forced down the path, and the worst \
         of those and of the tests' aimed inputs{hard} that reach it"
    );
    let mut table = Table::new(title, ["function", "mean", "worst"].map(String::from));
    for row in rounded().map(row, row) {
        let (name, figures) = row?;
        table.push_figures(name, &figures);
    }
    Ok(table)
}
