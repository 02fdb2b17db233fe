//! Every function gives MPFR's results, on every backend, in every form and on every path.

use crate::{COUNT, SEED};
use halfulp_catalog::{Function, Real};
use halfulp_check::compare::compare;
use halfulp_check::inputs::aimed_and_hard;

fn is_correctly_rounded<T: Real>(function: &Function<T>) {
    let findings = compare(function, &aimed_and_hard(function, COUNT, SEED).unwrap());
    assert!(findings.wrong == 0, "{findings}");
    if halfulp_check::budget::has_rounding_test(function) {
        assert!(findings.accurate >= COUNT, "the accurate path had {} inputs", findings.accurate);
    }
}

for_each_function!(test_both_widths is_correctly_rounded);
