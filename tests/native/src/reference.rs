//! The reference, the stored vectors and the reader of hard cases are themselves right.

use crate::{COUNT, SEED, listed};
use halfulp_catalog::{Case, Function, Real, agree, rounded};
use halfulp_check::inputs::{aimed, hard_cases_in};
use halfulp_check::{Oracle, ulp_error};
use halfulp_execution::stored;
use rug::Float;

fn assert_reference_is<T: Real>(function: &Function<T>, known: impl Fn(Case<T>) -> T) {
    let oracle = Oracle::of(function);
    for case in aimed(function, COUNT, SEED).into_iter().flat_map(|group| group.cases) {
        let (results, known) = (oracle.rounded(case), [known(case), T::default()]);
        assert!(agree(results, known), "{}", function.mismatch(case, results, known));
    }
}

/// The aimed inputs of `fma` have ties, subnormal results and cases of double rounding.
#[test]
fn the_reference_rounds_as_the_platform_does() {
    assert_reference_is::<f64>(&listed("fma"), |[a, b, c]| a.mul_add(b, c));
    assert_reference_is::<f32>(&listed("fnms"), |[a, b, c]| (-a).mul_add(b, -c));
}

#[test]
fn errors_are_in_last_places_of_the_exact_value() {
    let exact = |value: f64, exponent: i32| Float::with_val(64, value) << exponent;
    assert_eq!(ulp_error(1.0_f32, &(exact(1.0, 0) + exact(1.0, -25))), 0.25);
    assert_eq!(ulp_error(1.0_f32, &(exact(1.0, 0) - exact(1.0, -25))), 0.5);
    assert_eq!(ulp_error(0.0_f64, &exact(3.0, -1076)), 0.75);
    assert_eq!(ulp_error(f32::INFINITY, &exact(1.0, 128)), 0.0);
    assert_eq!(ulp_error(f32::MAX, &exact(1.0, 128)), f64::INFINITY);
    assert_eq!(ulp_error(f64::NAN, &exact(1.0, 0)), f64::INFINITY);
}

#[test]
fn the_stored_results_are_those_of_mpfr() {
    fn check<T: Real>(function: &Function<T>) {
        let (cases, results) = stored::vectors(function);
        for (case, results) in cases.into_iter().zip(results) {
            let expected = Oracle::of(function).rounded(case);
            assert!(agree(results, expected), "{}", function.mismatch(case, results, expected));
        }
    }
    rounded().for_each(check, check);
}

fn read_cube_roots(text: &str) -> Result<Vec<f64>, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Cbrt.TXT"), text).unwrap();
    let cases =
        hard_cases_in(folder.path(), &listed("cbrt")).map_err(|error| format!("{error:#}"))?;
    Ok(cases.iter().map(|case| case[0]).collect())
}

#[test]
fn hard_cases_are_read_as_people_save_them() {
    let text = "\u{feff}3FF0000000000000\r\n\r\n 4000000000000000 ";
    assert_eq!(read_cube_roots(text), Ok(vec![1.0, 2.0, -1.0, -2.0]));
}

#[test]
fn a_bad_hard_case_is_named() {
    let error = read_cube_roots("\n3f800000\n").unwrap_err();
    assert!(error.ends_with("Cbrt.TXT, line 2: `3f800000` is not 16 hex digits"), "{error}");
    let error = read_cube_roots("3ff0000000000000 3ff0000000000000").unwrap_err();
    assert!(error.ends_with("line 1: expected 1 arguments, found 2"), "{error}");
    let error = hard_cases_in::<f64>("no-such-folder".as_ref(), &listed("cbrt")).unwrap_err();
    assert_eq!(error.to_string(), "reading no-such-folder");
}
