//! The inputs that real data holds come out right in slices, and seldom reach the accurate path.

use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{
    Family, Form, Function, InputFamily, InputKind, Real, agree, fast, input_families,
};
use halfulp_check::backends::fuses;
use halfulp_check::compare::compare_slices;
use halfulp_check::fallback::counted;
use halfulp_check::probe::{Probe, Stage};

const LEN: usize = 1024;
/// More than a piece of either width, and then part of a register.
const COMPARED: usize = 275;

fn check<T: Real>(function: &Function<T>) {
    let mut families = input_families(function, LEN);
    seldom_fall_back(function, &families);
    ceilings_need_each_stage(function, &families);

    families.iter_mut().for_each(|family| family.cases.truncate(COMPARED));
    let findings = compare_slices(function, &families);
    assert!(findings.wrong == 0, "{findings}");
    fast_forms_agree(&fast().get(function.base).unwrap(), &families);
}

for_each_function!(test_both_widths check);

/// The most of a family's [`LEN`] cases that may reach the accurate path. Scalars have no memory, so
/// they have a ceiling only where hard values are not repeated on purpose or by chance.
fn ceiling<T>(base: &str, family: &InputFamily<T>, form: Form) -> usize {
    let InputFamily { name, kind, .. } = family;
    let per_thousand = match (form, kind) {
        // A tiny quotient of such numbers is often beside a midpoint, and no stage serves those.
        _ if base == "atan2" && name.ends_with("near-powers-of-2") => 70,
        (Form::Slice | Form::InPlace, _) => 12,
        // Each of these has 2^18 or its inverse, for which the cubic term is on a midpoint.
        _ if base == "compoundn" && ["cubes:-1", "powers-of-2:-1"].contains(&&name[..]) => 20,
        // In an odd function, one of the 16 steps puts x³/3 or x³/6 on a midpoint.
        (_, InputKind::FewBits) if name.starts_with("sqrt-eps-steps") => 80,
        (_, InputKind::FewBits) => 30,
        (_, InputKind::Exact | InputKind::Special | InputKind::HugeAngle) => 8,
        (_, InputKind::Repeated | InputKind::Ordinary) => 1000,
    };
    LEN * per_thousand / 1000
}

fn seldom_fall_back<T: Real>(function: &Function<T>, families: &[InputFamily<T>]) {
    let mut over = Vec::new();
    // The slices of `portable` are scalar calls.
    for &backend in Backend::available().iter().filter(|&&backend| backend != Backend::Portable) {
        let emulates_fma =
            function.entry().family == Family::MultiplyAdd && T::BITS == 64 && !fuses(backend);
        // Without the instruction, vector code serves no operand near either end of the format.
        let is_extreme = |family: &InputFamily<T>| {
            family.kind == InputKind::Special || family.name.contains("max")
        };
        for family in families.iter().filter(|family| !(emulates_fma && is_extreme(family))) {
            for form in [Form::Scalar, Form::Slice] {
                let count = with_backend(backend, || counted(function, form, &family.cases));
                if count > ceiling(function.base, family, form) {
                    over.push(format!("{}, {backend} {form:?}: {count}", family.name));
                }
            }
        }
    }
    assert!(over.is_empty(), "too many of {LEN} reach the accurate path: {over:#?}");
}

/// Without the second stage, or without the memory, some family would pass its ceiling.
fn ceilings_need_each_stage<T: Real>(function: &Function<T>, families: &[InputFamily<T>]) {
    let probe = Probe::of(function);
    // The families have few of the short numbers that put `j1` on a midpoint. It has its own test.
    let is_tested_apart = function.base == "j1";
    // In these, the square of a short number has the wrong power of two to reach a midpoint.
    if probe.has_second_stage
        && !is_tested_apart
        && !["cos", "sincos", "coshf"].contains(&function.name)
    {
        let needs_it = |family: &InputFamily<T>| {
            let leaves = |stage, case| probe.leaves(stage, true, case);
            let cases = family.cases.iter();
            let left =
                cases.filter(|&&case| leaves(Stage::Main, case) && leaves(Stage::Edge, case));
            left.count() > ceiling(function.base, family, Form::Scalar)
        };
        assert!(families.iter().any(needs_it), "no ceiling needs the second stage");
    }
    // Between them these have every signature.
    if ["exp", "sincos", "pow", "powi", "powif"].contains(&function.name) {
        let needs_it = |family: &InputFamily<T>| {
            let count = family.cases.iter().filter(|&&case| probe.falls_back(true, case)).count();
            count > 10 * ceiling(function.base, family, Form::Slice)
        };
        assert!(families.iter().any(needs_it), "no ceiling needs the memory");
    }
}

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
