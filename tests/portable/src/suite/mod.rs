mod any_argument;
mod arena;
mod lanes;
#[cfg(panic = "unwind")]
mod lengths;
mod memory;
mod vectors;

use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Case, Function, Real, Results, agree};

fn on_each_backend(mut body: impl FnMut()) {
    Backend::available().iter().for_each(|&backend| with_backend(backend, &mut body));
}

/// The first difference between two lists of results, as text.
fn difference<T: Real>(
    function: &Function<T>,
    cases: &[Case<T>],
    results: &[Results<T>],
    expected: &[Results<T>],
) -> Option<String> {
    assert_eq!(results.len(), cases.len());
    let index = (0..cases.len()).find(|&index| !agree(results[index], expected[index]))?;
    let mismatch = function.mismatch(cases[index], results[index], expected[index]);
    Some(format!("{mismatch}, at {index} of {} on {}", cases.len(), Backend::active()))
}
