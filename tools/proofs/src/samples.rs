//! The calls that a path is traced on.

use crate::lane::{Traced, trace};
use crate::model::{PRECISION, Sample};
use crate::specifications::Specification;
use crate::trace::{Steps, Trace};
use anyhow::{Result, ensure};
use halfulp::internals::{Format, Kernel, Style};
use halfulp_catalog::{Case, Function, Kind, Real};
use halfulp_check::fingerprint::Fingerprint;
use halfulp_check::probe::{Path, Probe, Stage};
use halfulp_check::{Oracle, inputs};
use rug::Float;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// How many inputs each aimed group has.
pub const GROUP: usize = 40;

/// The samples of each path, in groups that took the same branches.
pub type Paths = Vec<(Path, Vec<Vec<Sample>>)>;

pub type Tracer<T> = fn(Stage, &[T]) -> (Trace, Option<Vec<T>>);

/// Traces every path on the aimed inputs and on the specification's own, and keeps the calls that a claim
/// finished. Each must give the bits of the same path on a plain lane.
pub fn of_kernel<K, T, const IN: usize, const OUT: usize>(
    specification: &Specification,
) -> Result<Paths>
where
    T: Real + Format,
    K: Kernel<Traced<T, 0>, IN, OUT>
        + Kernel<Traced<T, 1>, IN, OUT>
        + Kernel<Traced<T, 2>, IN, OUT>
        + Kernel<Traced<T, 3>, IN, OUT>,
{
    let tracers = [
        trace::<K, T, 0, IN, OUT>,
        trace::<K, T, 1, IN, OUT>,
        trace::<K, T, 2, IN, OUT>,
        trace::<K, T, 3, IN, OUT>,
    ];
    let tier = halfulp_catalog::rounded();
    of_function(
        T::functions(&tier).iter().find(|it| it.name == specification.name).expect("it is listed"),
        (tracers, OUT),
        specification,
    )
}

/// A hash of all that a proof learns from the kernel: what feeds each operation, the claims, and the
/// bits of every operation on every sample.
pub fn fingerprint(paths: &Paths) -> Fingerprint {
    let of_group = |samples: &Vec<Sample>| {
        let Steps { operations, claims, .. } = &*samples[0].steps;
        let operands = operations.iter().flat_map(|(operation, _)| operation.operands());
        let nodes = operands.chain(claims.iter().flat_map(|claim| claim.nodes()));
        let bits = samples.iter().flat_map(|sample| sample.bits.iter().copied());
        Vec::from_iter(nodes.map(|node| node as u64).chain(bits))
    };
    Fingerprint::of_words(paths.iter().flat_map(|(_, groups)| groups).flat_map(of_group))
}

fn of_function<T: Real>(
    function: &Function<T>,
    (tracers, outputs): ([Tracer<T>; 4], usize),
    specification: &Specification,
) -> Result<Paths> {
    let groups = inputs::aimed(function, GROUP, 1).into_iter();
    let aimed = groups.flat_map(|group| {
        let step = group.cases.len().div_ceil(4 * GROUP);
        group.cases.into_iter().step_by(step)
    });
    let takes_integer = function.arguments.contains(&Kind::Integer);
    let second = |y: f64| if takes_integer { T::carrying(y as i32) } else { T::of(y) };
    let further = (specification.rows)();
    let cases = aimed.chain(further.iter().map(|&[x, y]| [T::of(x), second(y), T::of(0.0)]));
    let (probe, oracle) = (Probe::of(function), Oracle::of(function));
    let each_output = |case| (0..outputs).map(move |output| (case, output));
    let exact = |case, output| oracle.value(case, output, specification.precision);
    let with_exact =
        |(case, output)| (case, output, Float::with_val(PRECISION, exact(case, output)));
    let cases: Vec<_> = cases.flat_map(each_output).map(with_exact).collect();

    // An `f64` lane holds an integer as a number, and an `f32` lane holds its bits.
    let in_lanes = |[x, y, z]: Case<T>| match takes_integer && size_of::<T>() == size_of::<f64>() {
        true => [x, T::of(y.carried().into()), z],
        false => [x, y, z],
    };

    let mut paths = Paths::new();
    for path in
        Path::ALL.into_iter().filter(|it| it.stage != Stage::Second || probe.has_second_stage)
    {
        let tracer =
            tracers[Style::ALL.iter().position(|&it| it == path.style).expect("it is listed")];
        let (mut places, mut groups) =
            (FxHashMap::<Arc<Steps>, usize>::default(), Vec::<Vec<Sample>>::new());
        for (case, output, exact) in &cases {
            let (Trace { mut steps, bits }, results) = tracer(path.stage, &in_lanes(*case));
            let result = results.map(|results| results[*output]);
            let untraced = probe.attempt(path, *case).map(|results| results[*output]);
            let is_same = result
                .zip(untraced)
                .map_or(result.is_some() == untraced.is_some(), |(a, b)| a.same(b));
            ensure!(is_same, "the trace of {} is not what {path} does", function.show(*case));

            let is_ordinary =
                |result: &f64| result.is_finite() && exact.is_normal() && !steps.claims.is_empty();
            if !result.map(T::wide).as_ref().is_some_and(is_ordinary) {
                continue;
            }
            steps.is_further_test = path.stage != Stage::Main && steps.claims.len() > outputs;
            steps.end_at_claim(*output);
            let steps =
                places.get_key_value(&steps).map_or_else(|| Arc::new(steps), |it| it.0.clone());
            let place = *places.entry(steps.clone()).or_insert_with(|| {
                groups.push(vec![]);
                groups.len() - 1
            });
            let (mut arguments, exact) = (case.map(T::wide), exact.clone());
            if takes_integer {
                arguments[1] = case[1].carried().into();
            }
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
