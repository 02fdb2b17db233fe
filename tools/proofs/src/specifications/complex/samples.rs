//! The calls that a complex kernel's paths are traced on.

use crate::lane::{Traced, trace};
use crate::model::{PRECISION, Sample, real};
use crate::samples::{GROUP, Paths, Tracer};
use crate::specifications::Specification;
use crate::trace::{Steps, Trace};
use anyhow::{Result, ensure};
use halfulp::internals::{Format, Kernel, Style};
use halfulp_catalog::Real;
use halfulp_catalog::complex::{Case, Family, functions};
use halfulp_check::probe::{Path, Stage};
use rug::{Complex, Float};
use std::sync::Arc;

/// Beyond this size of an exponent, every kernel clamps it.
pub const FAR: f64 = 760.0;

/// The parts of the result, in the order in which the kernel tests them.
fn reference(base: &str, case: [f64; 4], precision: u32) -> Option<[Float; 2]> {
    let [x, y, c, d] = case;
    let [z, w] = [(x, y), (c, d)].map(|parts| Complex::with_val(precision, parts));
    let result = match base {
        _ if !case.iter().all(|part| part.is_finite()) => return None,
        "cexp" | "csinh" | "ccosh" | "ctanh" if x.abs() > FAR => return None,
        "ccos" if y.abs() > FAR => return None,
        "cdiv" => z / w,
        // The larger part comes first.
        "csqrt" => Complex::with_val(precision, (x.abs(), y)).sqrt(),
        "cexp" => z.exp(),
        "csinh" => z.sinh(),
        "ccosh" => z.cosh(),
        "ctanh" => z.tanh(),
        "ccos" => z.cos(),
        "clog" => z.ln(),
        "clog2" => z.ln() / real(2.0).ln(),
        "clog10" => z.log10(),
        other => unreachable!("{other} has no reference"),
    };
    Some(<[Float; 2]>::from(result.into_real_imag()).map(|part| Float::with_val(PRECISION, part)))
}

/// Traces the main and the edge path on the aimed inputs and on the specification's own, and keeps
/// the calls that they finish. Each must give the bits of the library's function.
pub fn of_kernel<K, T, const IN: usize>(specification: &Specification) -> Result<Paths>
where
    T: Real + Format,
    K: Kernel<Traced<T, 0>, IN, 2>
        + Kernel<Traced<T, 1>, IN, 2>
        + Kernel<Traced<T, 2>, IN, 2>
        + Kernel<Traced<T, 3>, IN, 2>,
{
    let tracers = [
        trace::<K, T, 0, IN, 2>,
        trace::<K, T, 1, IN, 2>,
        trace::<K, T, 2, IN, 2>,
        trace::<K, T, 3, IN, 2>,
    ];
    of_function(tracers, specification)
}

fn of_function<T: Real>(tracers: [Tracer<T>; 4], specification: &Specification) -> Result<Paths> {
    let function = functions::<T>().into_iter().find(|it| it.name == specification.name);
    let function = function.expect("it is listed");
    let families = Family::of(&function);
    let aimed = families.iter().flat_map(|family| family.cases(&function, GROUP, 1));
    let further = (specification.rows)().into_iter().map(|[x, y]| [x, y, 0.0, 0.0].map(T::of));
    let with_results = |case: Case<T>| {
        let exact = reference(function.base, case.map(T::wide), specification.precision)?;
        Some((case, exact, (function.scalar)(case)))
    };
    let cases: Vec<_> = aimed.chain(further).filter_map(with_results).collect();

    let mut paths = Paths::new();
    for path in Path::ALL.into_iter().filter(|it| it.stage != Stage::Second) {
        let tracer =
            tracers[Style::ALL.iter().position(|&it| it == path.style).expect("it is listed")];
        let mut groups = Vec::<Vec<Sample>>::new();
        for (case, exact, rounded) in &cases {
            let (Trace { steps, bits }, Some(results)) = tracer(path.stage, case) else { continue };
            let is_same = results.iter().zip(rounded).all(|(a, &b)| a.same(b));
            ensure!(is_same, "the trace of {case:?} on {path} is not what the library gives");
            for (output, exact) in exact.iter().enumerate().filter(|it| it.1.is_normal()) {
                let mut steps = steps.clone();
                steps.end_at_claim(output);
                let (group, steps) = group_of(&mut groups, steps);
                group.push(Sample {
                    arguments: std::array::from_fn(|place| case[place].wide()),
                    exact: exact.clone(),
                    steps,
                    bits: bits.clone(),
                    values: vec![],
                    sizes: vec![],
                });
            }
        }
        paths.push((path, groups));
    }
    Ok(paths)
}

/// The group that takes these steps, which may be new and empty.
fn group_of(groups: &mut Vec<Vec<Sample>>, steps: Steps) -> (&mut Vec<Sample>, Arc<Steps>) {
    match groups.iter().position(|group| *group[0].steps == steps) {
        Some(place) => {
            let steps = groups[place][0].steps.clone();
            (&mut groups[place], steps)
        }
        None => {
            groups.push(vec![]);
            (groups.last_mut().expect("one was just added"), Arc::new(steps))
        }
    }
}
