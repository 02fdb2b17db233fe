//! The calls that a path is traced on.

use crate::lane::{Traced, trace};
use crate::model::{PRECISION, Sample};
use crate::trace::{Steps, Trace};
use anyhow::{Result, ensure};
use halfulp::internals::{Format, Kernel, Style};
use halfulp_catalog::{Case, Function, Real};
use halfulp_check::probe::{Path, Probe, Stage};
use halfulp_check::{Oracle, inputs};
use std::collections::HashMap;
use std::sync::Arc;

/// How many inputs each aimed group has.
const GROUP: usize = 40;

/// The samples of each path, in groups that took the same branches.
pub type Paths = Vec<(Path, Vec<Vec<Sample>>)>;

type Tracer<T> = fn(Stage, Case<T>) -> (Trace, Option<T>);

/// Traces every path on the aimed inputs and on `further` ones, and keeps the calls that a claim
/// finished. Each must give the bits of the same path on a plain lane.
pub fn of_kernel<K, T, const IN: usize>(name: &str, further: &[[f64; 2]]) -> Result<Paths>
where
    T: Real + Format,
    K: Kernel<Traced<T, 0>, IN>
        + Kernel<Traced<T, 1>, IN>
        + Kernel<Traced<T, 2>, IN>
        + Kernel<Traced<T, 3>, IN>,
{
    let tracers =
        [trace::<K, T, 0, IN>, trace::<K, T, 1, IN>, trace::<K, T, 2, IN>, trace::<K, T, 3, IN>];
    let tier = halfulp_catalog::rounded();
    of_function(
        T::functions(&tier).iter().find(|it| it.name == name).expect("it is listed"),
        tracers,
        further,
    )
}

fn of_function<T: Real>(
    function: &Function<T>,
    tracers: [Tracer<T>; 4],
    further: &[[f64; 2]],
) -> Result<Paths> {
    let groups = inputs::aimed(function, GROUP, 1).into_iter();
    let aimed = groups.flat_map(|group| {
        let step = group.cases.len().div_ceil(4 * GROUP);
        group.cases.into_iter().step_by(step)
    });
    let cases = aimed.chain(further.iter().map(|&[x, y]| [x, y, 0.0].map(T::of)));
    let (probe, oracle) = (Probe::of(function), Oracle::of(function));
    let cases: Vec<_> = cases.map(|case| (case, oracle.value(case, 0, PRECISION))).collect();

    let mut paths = Paths::new();
    for path in
        Path::ALL.into_iter().filter(|it| it.stage != Stage::Second || probe.has_second_stage)
    {
        let tracer =
            tracers[Style::ALL.iter().position(|&it| it == path.style).expect("it is listed")];
        let (mut places, mut groups) =
            (HashMap::<Arc<Steps>, usize>::new(), Vec::<Vec<Sample>>::new());
        for (case, exact) in &cases {
            let (Trace { mut steps, bits }, result) = tracer(path.stage, *case);
            let untraced = probe.attempt(path, *case).map(|results| results[0]);
            let is_same = result
                .zip(untraced)
                .map_or(result.is_some() == untraced.is_some(), |(a, b)| a.same(b));
            ensure!(is_same, "the trace of {} is not what {path} does", function.show(*case));

            let is_ordinary =
                |result: &f64| result.is_finite() && exact.is_normal() && !steps.claims.is_empty();
            if !result.map(T::wide).as_ref().is_some_and(is_ordinary) {
                continue;
            }
            steps.end_at_claims();
            let steps =
                places.get_key_value(&steps).map_or_else(|| Arc::new(steps), |it| it.0.clone());
            let place = *places.entry(steps.clone()).or_insert_with(|| {
                groups.push(vec![]);
                groups.len() - 1
            });
            let (arguments, exact) = (case.map(T::wide), exact.clone());
            groups[place].push(Sample {
                arguments,
                exact,
                steps,
                bits,
                values: vec![],
                sizes: vec![],
            });
        }
        paths.push((path, groups));
    }
    Ok(paths)
}
