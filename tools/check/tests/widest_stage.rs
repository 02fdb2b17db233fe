//! No known argument needs the accurate path's last stage, of 512 bits, which takes more stack than
//! the manual allows. This file has one test, because the count of such calls is the whole process's.

use halfulp::Backend;
use halfulp::internals::{WIDEST_STAGE_CALLS, with_backend};
use halfulp_catalog::{Case, Form, Function, Kind, Real, rounded};
use halfulp_check::inputs::aimed_and_hard;
use std::sync::atomic::Ordering::Relaxed;

/// Numbers of few bits make the first terms of a series exact. These have every `step`th exponent,
/// and among their mantissas are some whose second to fifth powers are midpoints.
fn short_numbers<T: Real>(step: usize) -> Vec<T> {
    let roots = (2..=5).map(|n| (f64::from(T::PRECISION) / f64::from(n)).exp2().ceil() as u32 | 1);
    let mantissas = [1, 3, 5, 7, 9, 15, 45, 105].into_iter().chain(roots);
    let scaled = |odd: u32| {
        let exponents = (T::LEAST_EXPONENT..=T::MAX_EXPONENT).step_by(step);
        exponents.map(move |exponent| T::of(odd.into()) * T::power_of_two(exponent))
    };
    mantissas.flat_map(scaled).flat_map(|x| [x, -x]).collect()
}

fn short_cases<T: Real>(arguments: &[Kind]) -> Vec<Case<T>> {
    let (step, seconds) = match arguments {
        [_] => (1, vec![T::default()]),
        [_, Kind::Integer] => (1, (-10..=10).map(T::carrying).collect()),
        [_, Kind::Float] => (T::MAX_EXPONENT as usize / 24, short_numbers(T::BITS as usize * 2)),
        _ => return Vec::new(),
    };
    let with_each = |x| seconds.iter().map(move |&y| [x, y, T::default()]);
    short_numbers(step).into_iter().flat_map(with_each).collect()
}

fn check<T: Real>(function: &Function<T>) {
    let groups = aimed_and_hard(function, 2000, 1).unwrap();
    let mut cases = short_cases(function.arguments);
    cases.extend(groups.into_iter().flat_map(|group| group.cases));
    // The paths before the accurate one leave other arguments with FMA than without.
    for backend in [Backend::Portable, Backend::active()] {
        with_backend(backend, || {
            for &case in &cases {
                (function.scalar)(case);
                assert_eq!(WIDEST_STAGE_CALLS.load(Relaxed), 0, "{}", function.show(case));
            }
            function.run(Form::Slice, &cases);
            assert_eq!(WIDEST_STAGE_CALLS.load(Relaxed), 0, "a slice of {}", function.name);
        });
    }
}

fn check_bessel<T: Real>(functions: [fn(i32, T) -> T; 2]) {
    for x in short_numbers::<T>(1).into_iter().filter(|x| (0.0..1.0).contains(&x.wide())) {
        for n in 2..=11 {
            let results = functions.map(|function| function(n, x));
            assert_eq!(WIDEST_STAGE_CALLS.load(Relaxed), 0, "{n}, {x:e}: {results:?}");
        }
    }
}

#[test]
fn no_aimed_hard_or_short_argument_needs_512_bits() {
    rounded().for_each(check, check);
    check_bessel([halfulp::jn, halfulp::yn]);
    check_bessel([halfulp::jnf, halfulp::ynf]);
}
