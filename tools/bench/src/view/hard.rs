//! The published hard cases, beside the core-math crate.

use super::geometric_mean;
use crate::peers::Peer;
use crate::subject::{Subject, Tier};
use crate::table::Table;
use crate::timer::{Question, Timer, Who};
use crate::workload::Workload;
use anyhow::{Result, ensure};
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Case, Function, Real, published_cases};
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

/// How many of the slowest cases are timed again, to tell them from interruptions.
const FINALISTS: usize = 50;

/// The times are in nanoseconds for one element.
pub struct Row {
    pub function: &'static str,
    pub slice: f64,
    pub scalar: f64,
    pub core_math: Option<f64>,
    pub slowest_case: f64,
}

impl Row {
    /// The speed of slices as a multiple of core-math's.
    pub fn speedup(&self) -> Option<f64> {
        Some(self.core_math? / self.slice)
    }
}

/// A row for each function that has cases in the folder.
pub fn measure(
    subjects: &[Subject],
    folder: &Path,
    backend: Backend,
    seconds: f64,
) -> Result<Vec<Row>> {
    let mut loaded = Vec::new();
    for &subject in subjects {
        let load = if subject.is_double { load::<f64> } else { load::<f32> };
        loaded.extend(with_backend(backend, || load(subject, folder))?);
    }
    ensure!(!loaded.is_empty(), "{} has no cases of these functions", folder.display());

    Ok(Timer::answer(seconds, |timer| {
        let row = |(workload, slowest_case): &(Workload, f64)| {
            let time = |who| timer.time(workload, Question::throughput(who, backend));
            Row {
                function: workload.subject.name,
                slice: time(Who::Slice(Tier::Rounded)).expect("it is ours"),
                scalar: time(Who::Scalar(Tier::Rounded)).expect("it is ours"),
                core_math: time(Who::Peer(Peer::CoreMath)),
                slowest_case: *slowest_case,
            }
        };
        loaded.iter().map(row).collect()
    }))
}

pub fn mean_speedup(rows: &[Row]) -> Option<f64> {
    geometric_mean(rows.iter().filter_map(Row::speedup))
}

pub fn table(rows: &[Row]) -> Table {
    let title =
        "The published hard cases in ns per element, and the speed of slices over core-math's";
    let header = ["function", "slice", "scalar", "slowest case", "core-math", "speed"];
    let mut table = Table::new(title.into(), header.map(String::from));
    for row in rows {
        let [slice, scalar, slowest] = [row.slice, row.scalar, row.slowest_case].map(Some);
        table.push_figures(row.function, &[slice, scalar, slowest, row.core_math, row.speedup()]);
    }
    table.push_figures("mean", &[None, None, None, None, mean_speedup(rows)]);
    table
}

/// The function's own cases, and the time of a scalar call on the slowest.
fn load<T: Real>(subject: Subject, folder: &Path) -> Result<Option<(Workload, f64)>> {
    let function = subject.function::<T>();
    if !function.entry().hard_cases.contains(&function.base) {
        return Ok(None);
    }
    let cases = published_cases(folder, &function)?;
    let mut timed: Vec<_> =
        cases.iter().map(|&case| (call_time(&function, case, 1), case)).collect();
    timed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let finalists = timed.iter().take(FINALISTS).map(|&(_, case)| call_time(&function, case, 10));
    Ok(finalists.reduce(f64::max).map(|slowest| (Workload::new(subject, "hard", &cases), slowest)))
}

/// The least of several tries, in nanoseconds. It includes one reading of the clock.
fn call_time<T: Real>(function: &Function<T>, case: Case<T>, tries: usize) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box((function.scalar)(black_box(case)));
        start.elapsed().as_secs_f64() * 1e9
    };
    (0..tries).map(once).fold(f64::INFINITY, f64::min)
}
