//! The choice of a backend, and the agreement of each with the portable one.

use crate::condition::{BACKENDS, Condition, Verdict, this_cpu};
use crate::ensure;
use crate::harness::{Check, Outcome};
use halfulp::Backend::{self, Portable};
use halfulp::internals::with_backend;
use halfulp_catalog::{Form, Function, Range, Real, Tier};

/// Inputs per range: two of the longest blocks and a tail, and few enough for an emulator.
const SAMPLE: usize = 135;

/// Each tier, and by how many ulp two of its backends may differ.
pub fn tiers() -> Vec<(&'static str, Tier, u64)> {
    // Fast results are each within 3 ulp of the exact one, and below a power of two a step is half
    // an ulp.
    vec![("rounded", halfulp_catalog::rounded(), 0), ("fast", halfulp_catalog::fast(), 9)]
}

pub fn checks() -> Vec<Check> {
    let mut checks = vec![
        expected_backend_is_chosen(),
        Check::new("available_backends_follow_the_cpu", Condition::ALWAYS, availability),
    ];
    for backend in BACKENDS.into_iter().filter(|&backend| backend != Portable) {
        for (name, tier, ulps) in tiers() {
            let name = format!("{backend}::{name}_tier_agrees_with_portable");
            checks.push(Check::new(name, Condition::to_run(backend), move || {
                tier.doubles.iter().try_for_each(|function| agrees(function, backend, ulps))?;
                tier.singles.iter().try_for_each(|function| agrees(function, backend, ulps))
            }));
        }
    }
    checks
}

fn expected_backend_is_chosen() -> Check {
    const NAME: &str = "expected_backend_is_chosen";

    // WebAssembly has no environment, so there the variable is read by the build.
    let built_for = option_env!("HALFULP_EXPECTED_BACKEND").map(String::from);
    let Some(expected) = std::env::var("HALFULP_EXPECTED_BACKEND").ok().or(built_for) else {
        return Check::skipped(NAME, "HALFULP_EXPECTED_BACKEND is not set");
    };
    // Asked before any other check can switch backends.
    let chosen = Backend::active().to_string();
    Check::new(NAME, Condition::ALWAYS, move || {
        ensure!(chosen == expected, "expected the backend {expected}, but {chosen} was chosen");
        Ok(())
    })
}

fn availability() -> Outcome {
    let runs = |backend: &Backend| Condition::to_run(*backend).on(this_cpu) == Verdict::Applies;
    let expected: Vec<_> = BACKENDS.into_iter().filter(runs).collect();
    let found = Backend::available();
    ensure!(found == expected, "halfulp finds {found:?}, and the standard library {expected:?}");
    Ok(())
}

pub fn agrees<T: Real>(function: &Function<T>, backend: Backend, ulps: u64) -> Outcome {
    for range in Range::ALL {
        let cases = range.sample(function, SAMPLE, 3);
        let [portable, vector] =
            [Portable, backend].map(|on| with_backend(on, || function.run(Form::Slice, &cases)));
        for ((&case, expected), found) in cases.iter().zip(portable).zip(vector) {
            let near = |(a, b): (&T, T)| a.canonical().abs_diff(b.canonical()) <= ulps;
            ensure!(
                expected.iter().zip(found).all(near),
                "{} is {} on portable, but {} on {backend}",
                function.show(case),
                function.show_results(expected),
                function.show_results(found),
            );
        }
    }
    Ok(())
}
