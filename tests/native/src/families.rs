//! The inputs that real data holds come out right in slices, and seldom reach the accurate path.

use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Form, Function, InputFamily, Real, agree, fast, input_families};
use halfulp_check::compare::compare_slices;

const LEN: usize = 1024;
/// More than a piece of either width, and then part of a register.
const COMPARED: usize = 275;

fn check<T: Real>(function: &Function<T>) {
    let mut families = input_families(function, LEN);

    families.iter_mut().for_each(|family| family.cases.truncate(COMPARED));
    let findings = compare_slices(function, &families);
    assert!(findings.wrong == 0, "{findings}");
    fast_forms_agree(&fast().get(function.base).unwrap(), &families);
}

for_each_function!(test_both_widths check);

fn fast_forms_agree<T: Real>(function: &Function<T>, families: &[InputFamily<T>]) {
    for &backend in Backend::available() {
        for InputFamily { name, cases, .. } in families {
            let [scalars, slices @ ..] =
                with_backend(backend, || Form::ALL.map(|form| function.run(form, cases)));
            for results in slices {
                for ((&case, results), &expected) in cases.iter().zip(results).zip(&scalars) {
                    let mismatch = || function.mismatch(case, results, expected);
                    assert!(agree(results, expected), "fast, {name}, {backend}: {}", mismatch());
                }
            }
        }
    }
}
