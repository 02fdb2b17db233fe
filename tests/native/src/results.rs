//! Every function gives MPFR's results, on every backend, in every form and on every path.

use crate::{COUNT, SEED};
use halfulp_catalog::{Function, Real};
use halfulp_check::compare::compare;
use halfulp_check::inputs::{aimed, aimed_and_hard};

fn is_correctly_rounded<T: Real>(function: &Function<T>) {
    let findings = compare(function, &aimed_and_hard(function, COUNT, SEED).unwrap());
    assert!(findings.wrong == 0, "{findings}");
    if halfulp_check::budget::has_rounding_test(function) {
        assert!(findings.accurate >= COUNT, "the accurate path had {} inputs", findings.accurate);
    }
}

#[test]
fn second_stages_are_compared_where_a_kernel_has_one() {
    for (base, has_one) in [("hypot", true), ("log", true), ("log2", false)] {
        let function = crate::listed::<f32>(base);
        let findings = compare(&function, &aimed(&function, 20, SEED));
        assert_eq!((findings.wrong, findings.second_stage > 0), (0, has_one), "{base}: {findings}");
    }
}

for_each_function!(test_both_widths is_correctly_rounded);
