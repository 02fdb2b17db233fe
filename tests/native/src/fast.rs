//! One test for each promise of the fast tier. The tests that both tiers share cover lengths,
//! alignments and the further forms.

use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{
    Case, ENTRIES, Form, Function, Kind, Parity, Random, Range, Real, Results, agree, fast, rounded,
};
use halfulp_check::Oracle;
use halfulp_check::fast::{BOUND, Bits, Worst, backends, search, sweep};
use halfulp_check::inputs::aimed;
use std::f64::consts::FRAC_PI_2;

/// Cases in each aimed group.
const COUNT: usize = 400;

fn aimed_cases<T: Real>(function: &Function<T>) -> Vec<Case<T>> {
    aimed(function, COUNT, 7).into_iter().flat_map(|group| group.cases).collect()
}

fn run_on<T: Real>(backend: Backend, function: &Function<T>, cases: &[Case<T>]) -> Vec<Results<T>> {
    with_backend(backend, || function.run(Form::Slice, cases))
}

#[track_caller]
fn assert_same<T: Real>(
    function: &Function<T>,
    cases: &[Case<T>],
    results: &[Results<T>],
    expected: &[Results<T>],
    place: &str,
) {
    assert_eq!((results.len(), expected.len()), (cases.len(), cases.len()));
    for ((&case, &results), &expected) in cases.iter().zip(results).zip(expected) {
        assert!(
            agree(results, expected),
            "{}, {place}",
            function.mismatch(case, results, expected)
        );
    }
}

/// Checks the results of pairs of a case and its first output, on every backend.
#[track_caller]
fn assert_gives<T: Real>(base: &str, pairs: impl IntoIterator<Item = ([T; 2], T)>) {
    let function = fast().get::<T>(base).unwrap();
    let zero = T::default();
    let (cases, expected): (Vec<_>, Vec<_>) =
        pairs.into_iter().map(|([x, y], result)| ([x, y, zero], [result, zero])).unzip();
    for &backend in Backend::available() {
        assert_same(
            &function,
            &cases,
            &run_on(backend, &function, &cases),
            &expected,
            &format!("on {backend}"),
        );
    }
}

#[track_caller]
fn assert_within_bound<T: Real>(function: &Function<T>, worst: Vec<Worst<T>>) {
    for (Worst { ulps, case }, backend) in worst.into_iter().zip(backends()) {
        assert!(ulps <= BOUND, "{} is off by {ulps} ulp on {backend}", function.show(case));
    }
}

#[test]
fn an_aimed_search_finds_no_error_over_the_bound() {
    fn check<T: Real>(function: &Function<T>) {
        assert_within_bound(function, search(function, &backends(), COUNT));
    }
    fast().for_each(check, check);
}

/// At this argument, the roundings of a formula that cancels add up to over 3 ulp without FMA.
#[test]
fn erfc_keeps_the_bound_where_its_denominator_would_cancel() {
    let (function, case) = (fast().get::<f64>("erfc").unwrap(), [3.4745498160036346, 0.0, 0.0]);
    let exact = Oracle::of(&function).value(case, 0, 128);
    for backend in backends() {
        let [result, _] = run_on(backend, &function, &[case])[0];
        let ulps = (exact.clone() - result).abs().to_f64() / (result.next_up() - result);
        assert!(ulps <= BOUND, "it is off by {ulps} ulp on {backend}");
    }
}

/// An error that takes a result past a power of two is then rounded twice as coarsely, which some
/// derived bounds leave out. Few arguments are near enough, so this finds them by bisection.
#[test]
fn results_just_under_a_power_of_two_keep_the_bound() {
    let monotonic = [
        ("sin", 0.0, FRAC_PI_2),
        ("cos", 0.0, FRAC_PI_2),
        ("sinpi", 0.0, 0.5),
        ("sinpi", 0.5, 1.0),
        ("cospi", 0.0, 0.5),
        ("atan", 0.0, 10.0),
        ("sinh", 0.0, 10.0),
        ("asinh", 0.0, 100.0),
        ("acosh", 1.0, 100.0),
        ("atanh", 0.0, 1.0),
        ("erf", 0.0, 6.0),
        ("erfc", 0.0, 28.0),
    ];
    for (name, low, high) in monotonic {
        let function = fast().get::<f64>(name).unwrap();
        let rounded = rounded().get::<f64>(name).unwrap();
        let mut cases = Vec::new();
        for power in (-1074..=2).map(f64::power_of_two) {
            let is_under =
                |bits| rounded.run(Form::Scalar, &[[f64::from_bits(bits), 0.0, 0.0]])[0][0] < power;
            let (mut start, mut end) = (f64::to_bits(low), f64::to_bits(high));
            if is_under(start) == is_under(end) {
                continue;
            }
            let starts_under = is_under(start);
            while end - start > 1 {
                let middle = start.midpoint(end);
                *if is_under(middle) == starts_under { &mut start } else { &mut end } = middle;
            }
            cases.extend((-8..=8).map(|steps| [f64::from_bits(end).stepped(steps), 0.0, 0.0]));
        }
        assert!(!cases.is_empty());
        for backend in backends() {
            for (&case, results) in cases.iter().zip(run_on(backend, &function, &cases)) {
                let ulps = Worst::of(&function, case, results).ulps;
                assert!(ulps <= BOUND, "{} is off by {ulps} ulp on {backend}", function.show(case));
            }
        }
    }
}

#[test]
fn a_sparse_sweep_finds_no_error_over_the_bound() {
    for function in fast().singles.iter().filter(|function| function.arguments.len() == 1) {
        assert_within_bound(function, sweep(function, &backends(), 4099));
    }
}

#[test]
fn both_measurements_notice_a_wrong_function() {
    let (backends, real) = (backends(), fast().get::<f32>("sinh").unwrap());
    let impostor = Function { slice: fast().get("sin").unwrap().slice, ..real };
    let found = [search(&impostor, &backends, 10), sweep(&impostor, &backends, 1 << 16)];
    assert!(found.iter().flatten().all(|worst| worst.ulps > BOUND));
}

#[test]
fn special_values_signs_and_overflows_are_the_default_tiers() {
    fn check<T: Real>(function: &Function<T>) {
        let cases = aimed_cases(function);
        let rounded = rounded().get(function.base).unwrap().run(Form::Slice, &cases);
        let is_special = |case: Case<T>| {
            let mut floats =
                function.arguments.iter().zip(case).filter(|(kind, _)| **kind == Kind::Float);
            function.entry().is_basic_operation
                || floats.any(|(_, x)| x.wide() == 0.0 || !x.wide().is_finite())
        };
        for backend in backends() {
            for ((&case, results), &rounded) in
                cases.iter().zip(run_on(backend, function, &cases)).zip(&rounded)
            {
                let alike = |output: usize| {
                    let (ours, theirs) = (results[output].wide(), rounded[output].wide());
                    let is_zero =
                        theirs == 0.0 && Oracle::of(function).value(case, output, 64).is_zero();
                    if is_special(case) || is_zero || !theirs.is_finite() {
                        return ours.same(theirs);
                    }
                    ours.is_finite() && ours.is_sign_negative() == theirs.is_sign_negative()
                };
                assert!(
                    (0..function.outputs).all(alike),
                    "{} on {backend}",
                    function.mismatch(case, results, rounded)
                );
            }
        }
    }
    fast().for_each(check, check);
}

#[test]
fn landmarks_are_exact() {
    fn check<T: Real>() {
        let [zero, one] = [0.0, 1.0].map(T::of);
        for entry in ENTRIES.iter().filter(|entry| !entry.exact_at.is_empty()) {
            let pairs = entry.exact_at.iter().map(|&(x, y)| ([T::of(x), zero], T::of(y)));
            assert_gives(entry.name, pairs);
        }

        let powers =
            (T::LEAST_EXPONENT..=T::MAX_EXPONENT).map(|k| (T::of(k.into()), T::power_of_two(k)));
        assert_gives("exp2", powers.clone().map(|(k, power)| ([k, zero], power)));
        assert_gives("log2", powers.map(|(k, power)| ([power, zero], k)));

        let pow = fast().get::<T>("pow").unwrap();
        let xs = Range::ALL
            .map(|range| range.sample(&pow, COUNT, 3))
            .concat()
            .into_iter()
            .map(|case| case[0]);
        for (base, to_zero, to_one) in
            [("pow", zero, one), ("powi", T::carrying(0), T::carrying(1))]
        {
            assert_gives(base, xs.clone().map(|x| ([x, to_zero], one)));
            assert_gives(base, xs.clone().map(|x| ([x, to_one], x)));
        }
        assert_gives("pow", xs.map(|y| ([one, y], one)));
    }
    check::<f64>();
    check::<f32>();
}

#[test]
fn bounded_functions_never_pass_one() {
    fn check<T: Real>(base: &str) {
        // Around the peaks of the periodic functions, and along the flat ends of the others.
        let mut random = Random::new(5);
        let mut draw = |unit: f64| {
            let offset = random.uniform(-1.0, 1.0)
                * 0.5_f64.powi(random.between(0, T::PRECISION as i32 / 2 + 4));
            [T::of(f64::from(random.between(0, 12)) * unit + offset), T::default(), T::default()]
        };
        let cases: Vec<_> = (0..20_000).flat_map(|_| [draw(FRAC_PI_2), draw(0.5)]).collect();
        let (function, rounded) = (fast().get(base).unwrap(), rounded().get::<T>(base).unwrap());
        for backend in backends() {
            for (&case, results) in cases.iter().zip(run_on(backend, &function, &cases)) {
                let is_outside_domain = || rounded.run(Form::Scalar, &[case])[0][0].wide().is_nan();
                let inside =
                    results.iter().all(|result| result.wide().abs() <= 1.0) || is_outside_domain();
                assert!(
                    inside,
                    "{} is {} on {backend}",
                    function.show(case),
                    function.show_results(results)
                );
            }
        }
    }
    for entry in ENTRIES.iter().filter(|entry| entry.within_one) {
        check::<f64>(entry.name);
        check::<f32>(entry.name);
    }
}

#[test]
fn odd_and_even_functions_are_exactly_so() {
    fn check<T: Real>(function: &Function<T>) {
        let symmetry = function.entry().symmetry;
        if symmetry.is_empty() {
            return;
        }
        let odd = [0, 1].map(|output| symmetry.get(output) == Some(&Parity::Odd));
        let cases = aimed_cases(function);
        let negated: Vec<_> = cases.iter().map(|&[x, y, z]| [-x, y, z]).collect();
        for backend in backends() {
            let mirror = |results: Results<T>| {
                [0, 1].map(|output| if odd[output] { -results[output] } else { results[output] })
            };
            let expected: Vec<_> =
                run_on(backend, function, &cases).into_iter().map(mirror).collect();
            assert_same(
                function,
                &negated,
                &run_on(backend, function, &negated),
                &expected,
                &format!("on {backend}"),
            );
        }
    }
    fast().for_each(check, check);
}

#[test]
fn sincos_is_sin_and_cos_and_hypot_is_symmetric() {
    fn check<T: Real>() {
        let [sin, cos, sincos, hypot] =
            ["sin", "cos", "sincos", "hypot"].map(|base| fast().get::<T>(base).unwrap());
        let (angles, sides) = (aimed_cases(&sincos), aimed_cases(&hypot));
        let swapped: Vec<_> = sides.iter().map(|&[x, y, z]| [y, x, z]).collect();
        for backend in backends() {
            let place = format!("on {backend}");
            let apart =
                run_on(backend, &sin, &angles).into_iter().zip(run_on(backend, &cos, &angles));
            let apart: Vec<_> = apart.map(|(sin, cos)| [sin[0], cos[0]]).collect();
            assert_same(&sincos, &angles, &run_on(backend, &sincos, &angles), &apart, &place);
            assert_same(
                &hypot,
                &swapped,
                &run_on(backend, &hypot, &swapped),
                &run_on(backend, &hypot, &sides),
                &place,
            );
        }
    }
    check::<f64>();
    check::<f32>();
}

/// This also lets the measurements on three backends stand for all.
#[test]
fn results_depend_only_on_the_arguments_and_the_set_of_bits() {
    fn check<T: Real>(function: &Function<T>) {
        let cases = aimed_cases(function);
        // With one of each kind of lane that leaves a main path, every case takes the edge path.
        let intruders = [f64::NAN, f64::INFINITY, 1e30].map(|value| [T::of(value); 3]);
        let crowded: Vec<_> = cases
            .iter()
            .zip(intruders.iter().cycle())
            .flat_map(|(&case, &other)| [case, other])
            .collect();
        for model in backends() {
            let expected = with_backend(model, || function.run(Form::Scalar, &cases));
            for &backend in
                Backend::available().iter().filter(|&&backend| Bits::of(backend) == Bits::of(model))
            {
                for form in Form::ALL {
                    let results = with_backend(backend, || function.run(form, &cases));
                    assert_same(
                        function,
                        &cases,
                        &results,
                        &expected,
                        &format!("as {form:?} on {backend}"),
                    );
                }
                let results: Vec<_> =
                    run_on(backend, function, &crowded).into_iter().step_by(2).collect();
                assert_same(
                    function,
                    &cases,
                    &results,
                    &expected,
                    &format!("among special values on {backend}"),
                );
            }
        }
    }
    fast().for_each(check, check);
}
