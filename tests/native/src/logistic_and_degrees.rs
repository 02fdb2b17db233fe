//! Values of the logistic functions and of those of degrees that do not come from MPFR.

use crate::listed;
use halfulp::Backend;
use halfulp::internals::with_backend;
use halfulp_catalog::{Form, Real, agree};
use halfulp_check::Oracle;

const INFINITY: f64 = f64::INFINITY;

/// The library gives each result in every form, and so does the reference.
#[track_caller]
pub fn assert_all<T: Real>(rows: &[(&str, [T; 2], T)]) {
    for &(base, [x, y], result) in rows {
        let (function, zero) = (listed::<T>(base), T::default());
        let (case, expected) = ([x, y, zero], [result, zero]);
        let mut found = vec![Oracle::of(&function).rounded(case)];
        for &backend in Backend::available() {
            for form in Form::ALL {
                found.extend(with_backend(backend, || function.run(form, &[case; 33])));
            }
        }
        for results in found {
            assert!(agree(results, expected), "{}", function.mismatch(case, results, expected));
        }
    }
}

#[track_caller]
pub fn assert_in_both_widths(rows: &[(&str, [f64; 2], f64)]) {
    assert_all(rows);
    let narrow =
        |&(base, args, result): &(_, [f64; 2], f64)| (base, args.map(f32::of), f32::of(result));
    assert_all(&rows.iter().map(narrow).collect::<Vec<_>>());
}

#[test]
#[allow(clippy::approx_constant)]
fn the_tails_are_those_of_mpmath() {
    assert_all::<f64>(&[
        ("expit", [-745.0, 0.0], 5e-324),
        ("expit", [-710.0, 0.0], 4.47628622567513e-309),
        ("expit", [2.220446049250313e-16, 0.0], 0.5),
        ("expit", [36.5, 0.0], 0.9999999999999999),
        ("logit", [0.5000000000000001, 0.0], 4.440892098500626e-16),
        ("logit", [0.49999999999999994, 0.0], -2.220446049250313e-16),
        ("logit", [0.50000003, 0.0], 1.2000000015888204e-07),
        ("logit", [5e-324, 0.0], -744.4400719213812),
        ("logit", [0.9999999999999999, 0.0], 36.7368005696771),
        ("softplus", [-745.0, 0.0], 5e-324),
        ("softplus", [-37.0, 0.0], 8.533047625744066e-17),
        ("softplus", [33.0, 0.0], 33.00000000000001),
        ("logaddexp", [-0.6931471805599453, -0.6931471805599453], 2.3190468138462996e-17),
        ("logaddexp", [-1.2039728043259361, -0.35667494393873245], -8.569561064103279e-17),
        ("logaddexp", [-1e-300, -690.7755278982137], 2.3670096176e-314),
        ("logaddexp", [0.0, -745.0], 5e-324),
        ("logaddexp", [1000.0, 1000.5], 1000.9740769841801),
        ("sind", [200000000000000.0, 0.0], -0.3420201433256687),
        ("sind", [1e-320, 0.0], 1.73e-322),
        ("cosd", [1.7976931348623157e308, 0.0], -0.6156614753256583),
        ("tand", [90.00000000000001, 0.0], -4031832051015932.0),
    ]);
    assert_all::<f32>(&[
        ("expit", [-17.050253, 0.0], 3.9370345e-08),
        ("expit", [-103.0, 0.0], 1e-45),
        ("logit", [0.50000006, 0.0], 2.3841858e-07),
        ("softplus", [25.0, 0.0], 25.0),
        ("softplus", [-103.0, 0.0], 1e-45),
        ("logaddexp", [-1.2039728, -0.35667494], -4.6109008e-10),
        ("sind", [1e30, 0.0], 0.8660254),
        ("tand", [89.99999, 0.0], 7.5098725e06),
    ]);
}

#[test]
fn special_values_are_those_of_scipy_and_numpy() {
    assert_in_both_widths(&[
        ("expit", [-INFINITY, 0.0], 0.0),
        ("expit", [INFINITY, 0.0], 1.0),
        ("logit", [-0.0, 0.0], -INFINITY),
        ("logit", [0.5, 0.0], 0.0),
        ("logit", [1.0, 0.0], INFINITY),
        ("logit", [1.5, 0.0], f64::NAN),
        ("softplus", [-INFINITY, 0.0], 0.0),
        ("softplus", [INFINITY, 0.0], INFINITY),
        ("logaddexp", [-INFINITY, -INFINITY], -INFINITY),
        ("logaddexp", [INFINITY, INFINITY], INFINITY),
        ("logaddexp", [-INFINITY, INFINITY], INFINITY),
        ("logaddexp", [-INFINITY, -0.0], 0.0),
        ("logaddexp", [-3.0, -INFINITY], -3.0),
        ("logaddexp", [INFINITY, f64::NAN], f64::NAN),
        ("logaddexp", [f64::NAN, INFINITY], f64::NAN),
    ]);
}

#[test]
fn round_angles_are_exact_after_any_number_of_turns() {
    for turns in [0.0, 1.0, 40_000.0] {
        let rows = [
            ("sind", 30.0, 0.5),
            ("sind", 180.0, 0.0),
            ("sind", 270.0, -1.0),
            ("cosd", 120.0, -0.5),
            ("cosd", 270.0, 0.0),
            ("tand", 90.0, INFINITY),
            ("tand", 135.0, -1.0),
            ("tand", 180.0, -0.0),
            ("tand", 270.0, -INFINITY),
        ];
        assert_in_both_widths(&rows.map(|(base, x, y)| (base, [x + 360.0 * turns, 0.0], y)));
    }
    // 2^n is 1 modulo 3, so 120·2^n is 120 modulo 360, for an even n.
    for n in (0..=1016).step_by(2) {
        let x = 120.0 * f64::power_of_two(n);
        assert_all(&[("cosd", [x, 0.0], -0.5), ("sind", [-1.5 * x, 0.0], -0.0)]);
    }
}
