//! Each rounding test has a true error bound, is needed, and seldom fails.

use crate::{COUNT, SEED};
use halfulp_catalog::{Family, Function, Kind, Real};
use halfulp_check::budget::{fallbacks, has_rounding_test, measure, wrong_without_test};
use halfulp_check::inputs::{aimed, hard_cases};
use halfulp_check::probe::{Path, Probe};
use halfulp_check::series;
use halfulp_execution::stored;

fn check<T: Real>(function: &Function<T>) {
    let groups = aimed(function, COUNT, SEED);
    let worst = measure(function, &groups);
    if !has_rounding_test(function) {
        assert!(worst.iter().all(|worst| worst.measured == 0), "it has a rounding test after all");
        return;
    }
    for (path, worst) in Path::ALL.iter().zip(worst) {
        assert!(worst.over == 0 && worst.measured >= 2 * COUNT, "{path}: {}", worst.show(function));
    }
    let series = series::measure(function, &groups);
    assert!(series.over == 0, "second stage: {}", series.show(function));
    for fused in [true, false] {
        seldom_falls_back(function, fused);
        hard_cases_test_something(function, fused);
    }
}

for_each_function!(test_both_widths check);

#[test]
fn the_series_of_second_stages_are_measured() {
    fn check<T: Real>(base: &str) {
        let function = crate::listed::<T>(base);
        let series = series::measure(&function, &aimed(&function, 200, SEED));
        println!("{}", series.show(&function));
        assert!(series.measured >= 10 && series.share > 0.01 && series.over == 0, "{base}");
    }
    for base in ["exp", "expm1", "log", "log1p", "cos", "sincos", "cosh", "rsqrt", "pow"] {
        check::<f64>(base);
        check::<f32>(base);
    }
}

fn seldom_falls_back<T: Real>(function: &Function<T>, fused: bool) {
    const SAMPLE: usize = 1 << 20;
    let limit = SAMPLE >> if function.entry().family == Family::Power { 10 } else { 12 };
    let count = fallbacks(function, fused, SAMPLE);
    assert!(count <= limit, "{count} of {SAMPLE} everyday inputs fall back (fused: {fused})");
}

fn hard_cases_test_something<T: Real>(function: &Function<T>, fused: bool) {
    let (probe, (own, _)) = (Probe::of(function), stored::vectors(function));
    let reached = own.iter().any(|&case| probe.falls_back(fused, case));
    assert!(reached, "no stored vector reaches the accurate path (fused: {fused})");

    // With an integer argument, a function only borrows those few published cases that fit it.
    let has_own = !function.arguments.contains(&Kind::Integer);
    if let Some(cases) = hard_cases(function).unwrap().filter(|_| has_own) {
        let wrong = wrong_without_test(function, &cases, fused);
        assert!(wrong > 0, "no hard case needs the rounding test (fused: {fused})");
    }
}
