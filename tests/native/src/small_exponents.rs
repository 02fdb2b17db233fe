//! The short ways of `pow` and `powi` for small exponents give MPFR's results, within a true bound.

use crate::{SEED, listed};
use halfulp::Backend;
use halfulp::internals::{
    Arithmetic, Format, Lanes, Scalar, SmallExponent, Style, Vector, with_backend,
};
use halfulp_catalog::{Form, Input, Random, Real, agree, special_values};
use halfulp_check::Oracle;
use rug::Float;
use std::cell::Cell;

/// Every multiple of 1/2 that is served, and the first ones that are not.
fn exponents() -> impl Iterator<Item = f64> {
    (-34..=34).map(|halves| f64::from(halves) / 2.0)
}

/// Runs of bases that fill blocks: ordinary ones, those around each end of the range that is
/// served, and integers and their squares, whose powers are exact or ties. Then special values.
fn bases<T: Real>(y: f64) -> Vec<T> {
    let mut random = Random::new(SEED);
    let size = y.abs().max(1.0);
    let limit =
        if T::BITS == 64 { 768 } else { 124 } / (size.ceil() as u32).next_power_of_two() as i32;
    let mut bases = Vec::new();
    for exponent in [-limit - 1, -limit, -1, 0, 3, limit - 1, limit] {
        bases.extend((0..64).map(|_| random.in_binade::<T>(exponent)));
        bases.extend((0..32).map(|_| -random.in_binade::<T>(exponent)));
    }
    for root in [1, 2] {
        let largest = (f64::from(T::PRECISION + 1) / (size * f64::from(root))).exp2();
        bases.extend(
            (0..64).map(|_| T::of(random.uniform(largest / 2.0, largest).ceil().powi(root))),
        );
    }
    bases.extend(special_values::<T>());
    bases
}

fn matches_mpfr<T: Real>(base: &str, y: f64, operand: T) {
    let (function, bases) = (listed::<T>(base), bases::<T>(y));
    let cases: Vec<_> = bases.iter().map(|&x| [x, operand, T::default()]).collect();
    let expected = Oracle::of(&function).all_rounded(&cases);
    let inputs = [Input::Floats(&bases), Input::Value(operand)];
    for &backend in Backend::available() {
        for form in Form::ALL {
            let results = with_backend(backend, || match form {
                Form::Scalar => function.run(form, &cases),
                _ => function.run_inputs(form, &inputs, cases.len()),
            });
            for ((&case, got), &right) in cases.iter().zip(results).zip(&expected) {
                assert!(
                    agree(got, right),
                    "{backend} {form:?}: {}",
                    function.mismatch(case, got, right)
                );
            }
        }
    }
}

#[test]
fn results_are_correctly_rounded() {
    for y in exponents() {
        matches_mpfr("pow", y, y);
        matches_mpfr("pow", y, y as f32);
        if y.fract() == 0.0 {
            matches_mpfr("powi", y, f64::carrying(y as i32));
            matches_mpfr("powi", y, f32::carrying(y as i32));
        }
    }
}

thread_local! {
    /// The two parts and the bound that the last rounding test was given.
    static ESTIMATE: Cell<Option<[f64; 3]>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct Recording<const STYLE: usize>;

impl<const STYLE: usize> Arithmetic for Recording<STYLE> {
    const STYLE: Style = Style::ALL[STYLE];

    fn mul_add<T: Format>(a: T, b: T, c: T) -> T {
        if Self::STYLE.is_fused() {
            T::from_f64(a.to_f64().mul_add(b.to_f64(), c.to_f64()))
        } else {
            a * b + c
        }
    }

    fn audit<T: Format>(hi: T, lo: T, bound: T) -> bool {
        ESTIMATE.set(Some([hi, lo, bound].map(T::to_f64)));
        false
    }
}

fn stays_within_bound<T: Real>(run: fn(SmallExponent, T)) {
    let oracle = Oracle::of(&listed::<T>("pow"));
    for (y, exponent) in exponents().filter_map(|y| Some((y, SmallExponent::of(y)?))) {
        let mut measured = 0;
        for x in bases::<T>(y) {
            run(exponent, x);
            let Some([hi, lo, bound]) = ESTIMATE.take() else { continue };
            let exact = oracle.value([x, T::of(y), T::default()], 0, 192).abs();
            assert!((Float::with_val(192, hi) + lo - exact).abs() <= bound, "{x:?} to the {y}");
            measured += 1;
        }
        assert!(measured >= 256, "{measured} estimates for the exponent {y}");
    }
}

#[test]
fn errors_are_within_their_bounds() {
    fn double<A: Arithmetic>(exponent: SmallExponent, x: f64) {
        exponent.double(Vector(Scalar::<f64, A>::splat(x)));
    }
    stays_within_bound(double::<Recording<0>>);
    stays_within_bound(double::<Recording<1>>);
    stays_within_bound(|exponent, x: f32| {
        exponent.single(Vector(Scalar::<f32, Recording<0>>::splat(x)));
    });
}
