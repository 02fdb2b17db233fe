//! Every function gives MPFR's results, on every backend, in every form and on every path.

use crate::{COUNT, SEED};
use halfulp_catalog::{Function, Real};
use halfulp_check::budget::{can_fall_back, has_rounding_test};
use halfulp_check::compare::{compare, compare_slices};
use halfulp_check::inputs::{aimed_and_hard, hard_mixtures};
use halfulp_check::probe::Probe;

fn is_correctly_rounded<T: Real>(function: &Function<T>) {
    let groups = aimed_and_hard(function, COUNT, SEED).unwrap();
    let findings = compare(function, &groups);
    assert!(findings.wrong == 0, "{findings}");
    if can_fall_back(function) {
        assert!(findings.accurate >= COUNT, "the accurate path had {} inputs", findings.accurate);
    } else if has_rounding_test(function) {
        assert_eq!(findings.left_by_edge, 0, "the edge path must finish every lane");
    }
    let has_second_stage = Probe::of(function).has_second_stage;
    assert_eq!(findings.second_stage > 0, has_second_stage, "inputs that need the second stage");

    let mixtures = hard_mixtures(function, &groups);
    let findings = compare_slices(function, &mixtures.slices);
    assert!(findings.wrong == 0, "{findings}");
    // Between them these have every signature.
    if ["exp", "sincos", "pow", "powi"].contains(&function.base) {
        assert!(mixtures.hard > 16, "{} hard cases cannot overfill the memory", mixtures.hard);
    }
}

for_each_function!(test_both_widths is_correctly_rounded);
