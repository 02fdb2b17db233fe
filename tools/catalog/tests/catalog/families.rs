//! The families must hold what their names say, or a ceiling on them would prove nothing.

use halfulp_catalog::{InputFamily, InputKind, Real, input_families, rounded};

const LEN: usize = 256;

fn all<T: Real>(base: &str) -> Vec<InputFamily<T>> {
    input_families(&rounded().get(base).unwrap(), LEN)
}

fn named<'a, T>(families: &'a [InputFamily<T>], name: &str) -> Option<&'a InputFamily<T>> {
    families.iter().find(|family| family.name == name)
}

/// Whether the value lies exactly between two normal `f32`s.
fn is_f32_tie(value: f64) -> bool {
    value.to_bits().trailing_zeros() == f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS - 1
}

#[test]
fn only_special_families_leave_the_domain() {
    let families = all::<f64>("log");
    for family in &families {
        assert_eq!(family.cases.len(), LEN, "{}", family.name);
        let has_negatives = family.cases.iter().any(|case| case[0] < 0.0);
        assert!(!has_negatives || family.kind == InputKind::Special, "{}", family.name);
    }
    assert!(named(&families, "-eps").is_none());
    assert!(named(&families, "gaussian").unwrap().cases.iter().any(|case| case[0] < 0.0));
    let clipped = &named(&families, "clipped-eps").unwrap().cases;
    for end in [f64::EPSILON, 1.0 - f64::EPSILON] {
        assert!(clipped.contains(&[end, 0.0, 0.0]));
    }
}

#[test]
fn ties_are_ties() {
    let [powers, triangles] = ["pow", "hypot"].map(all::<f32>);
    let powers = ["ties:2", "ties:3", "ties:1.5"].map(|name| named(&powers, name).unwrap());
    let triangles = named(&triangles, "3x:4x-ties").unwrap();
    let count = |family: &InputFamily<f32>, exact: fn(f64, f64) -> f64| {
        family.cases.iter().filter(|&&[x, y, _]| is_f32_tie(exact(x.into(), y.into()))).count()
    };
    for family in powers {
        assert!(count(family, halfulp::pow) > LEN * 9 / 10, "{}", family.name);
    }
    assert!(count(triangles, halfulp::hypot) > LEN * 9 / 10);
}

#[test]
fn a_repeated_value_is_near_a_midpoint() {
    let families = all::<f32>("tanh");
    let cases = &named(&families, "hard-one").unwrap().cases;
    assert!(cases.iter().all(|&case| case == cases[0]));
    let (exact, result) = (halfulp::tanh(cases[0][0].into()), halfulp::tanhf(cases[0][0]));
    let other = if exact > f64::from(result) { result.next_up() } else { result.next_down() };
    let error_in_ulp = (exact - f64::from(result)) / f64::from(other - result);
    assert!(error_in_ulp > 0.499, "{error_in_ulp}");
}

#[test]
fn only_angles_in_radians_are_huge() {
    let kind = |base| named(&all::<f32>(base), "all-normal").unwrap().kind;
    assert_eq!([kind("sin"), kind("exp")], [InputKind::HugeAngle, InputKind::Special]);
}

#[test]
fn subnormal_results_are_subnormal() {
    let families = all::<f64>("exp");
    let cases = &named(&families, "subnormal-results").unwrap().cases;
    assert!(cases.iter().all(|case| halfulp::exp(case[0]).is_subnormal()));
}
