//! What only the gamma functions have: factorials, zeros below −2, and the sign of `lgamma_r`.

#![cfg(feature = "mpfr")]

use halfulp::FloatExt;
use halfulp_catalog::{Function, Real};
use halfulp_check::inputs::aimed;
use halfulp_check::probe::Probe;
use rug::Float;
use std::mem::MaybeUninit;

const SEED: u64 = 1;

fn listed<T: Real>(base: &str) -> Function<T> {
    halfulp_catalog::rounded().get(base).unwrap()
}

#[test]
fn factorials_are_the_nearest_floats() {
    let mut factorial = Float::with_val(2000, 1);
    for n in 1..=180_u8 {
        assert_eq!(halfulp::tgamma(n.into()), factorial.to_f64(), "Γ({n})");
        assert_eq!(halfulp::tgammaf(n.into()), factorial.to_f32(), "Γ({n})");
        factorial *= n;
    }
}

#[test]
fn what_other_libraries_got_wrong() {
    assert_eq!(halfulp::tgamma(-0.0), f64::NEG_INFINITY);
    assert_eq!(halfulp::lgammaf(f32::from_bits(1)).to_bits(), 0x42ce8ed0);
}

fn zeros_and_poles_stay_in_vector_code<T: Real>(base: &str) {
    let function = listed::<T>(base);
    let probe = Probe::of(&function);
    let mut groups = aimed(&function, 4096, SEED);
    groups.retain(|group| {
        ["zeros", "poles", "negative"].iter().any(|word| group.name.contains(word))
    });
    assert_eq!(groups.len(), 4);
    for (group, fused) in groups.iter().flat_map(|group| [(group, true), (group, false)]) {
        let count = group.cases.iter().filter(|&&case| probe.falls_back(fused, case)).count();
        assert!(count <= group.cases.len() / 256, "{}, {}: {count}", function.name, group.name);
    }
}

#[test]
fn zeros_and_poles_seldom_reach_the_accurate_path() {
    for base in ["tgamma", "lgamma"] {
        zeros_and_poles_stay_in_vector_code::<f64>(base);
        zeros_and_poles_stay_in_vector_code::<f32>(base);
    }
}

/// MPFR's sign is that of C wherever Γ has one.
fn expected_sign(x: f64) -> i32 {
    let is_negative = x == 0.0 && x.is_sign_negative()
        || x < 0.0 && x.fract().abs() > 0.0 && Float::with_val(53, x).ln_abs_gamma().1.is_lt();
    if is_negative { -1 } else { 1 }
}

fn check_signs<T: Real + FloatExt>(scalar: fn(T) -> (T, i32), fast: fn(T) -> (T, i32)) {
    let function = listed::<T>("lgamma");
    let groups = aimed(&function, 200, SEED);
    let xs: Vec<T> = groups.iter().flat_map(|group| &group.cases).map(|case| case[0]).collect();
    let expected: Vec<_> = xs.iter().map(|&x| (x.cr().lgamma(), expected_sign(x.wide()))).collect();
    let check = |form: &str, values: &[T], signs: &[i32]| {
        assert_eq!((values.len(), signs.len()), (xs.len(), xs.len()), "{form}");
        for (index, &(value, sign)) in expected.iter().enumerate() {
            assert!(values[index].same(value) && signs[index] == sign, "{form}: {:?}", xs[index]);
        }
    };
    let in_array = |x| {
        let ([value], [sign]) = halfulp::array::lgamma_r([x]);
        (value, sign)
    };
    let repeated = |x: T| {
        let (values, signs) = halfulp::vec::lgamma_r(x);
        (values[0], signs[0])
    };
    for (form, one) in [scalar, fast, |x| x.cr().lgamma_r(), in_array, repeated].iter().enumerate()
    {
        let (values, signs): (Vec<_>, Vec<_>) = xs.iter().map(|&x| one(x)).unzip();
        check(&format!("form {form} of one element"), &values, &signs);
    }

    let (mut values, mut signs) = (vec![T::default(); xs.len()], vec![0; xs.len()]);
    halfulp::slice::lgamma_r(&xs, &mut values, &mut signs);
    check("slice", &values, &signs);
    let (mut values, mut signs) = (xs.clone(), vec![0; xs.len()]);
    halfulp::in_place::lgamma_r(&mut values, &mut signs);
    check("in_place", &values, &signs);
    let mut memory = (vec![MaybeUninit::uninit(); xs.len()], vec![MaybeUninit::uninit(); xs.len()]);
    let (values, signs) = halfulp::uninit::lgamma_r(&xs, &mut memory.0, &mut memory.1);
    check("uninit", values, signs);
    let (values, signs) = halfulp::vec::lgamma_r(&xs);
    check("vec", &values, &signs);
}

#[test]
fn lgamma_r_has_the_value_and_the_sign_in_every_form() {
    check_signs(halfulp::lgamma_r, halfulp::fast::lgamma_r);
    check_signs(halfulp::lgammaf_r, halfulp::fast::lgammaf_r);
}

#[test]
fn lgamma_r_writes_nothing_if_the_lengths_differ() {
    for (inputs, values, signs) in [(2, 3, 3), (3, 2, 3), (3, 3, 2)] {
        let (mut values, mut signs) = (vec![7.0; values], vec![7; signs]);
        let call = || halfulp::slice::lgamma_r(&vec![0.5; inputs], &mut values, &mut signs);
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(call)).is_err());
        assert!(values.iter().all(|&value| value == 7.0) && signs.iter().all(|&sign| sign == 7));
    }
}
