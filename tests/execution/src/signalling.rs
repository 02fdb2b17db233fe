//! A signalling NaN gives what a quiet one gives, although some CPUs' `min` tells them apart.

use crate::difference;
use crate::harness::Check;
use halfulp_catalog::{Form, Function, Kind, Real, combinations, tiers};

pub fn checks() -> Vec<Check> {
    Check::on_each_backend("signalling_nans_act_as_quiet_ones", || {
        tiers().iter().for_each(|tier| tier.for_each(check, check));
    })
}

fn check<T: Real>(function: &Function<T>) {
    let numbers = [0.0, 1.0, -2.5, f64::INFINITY].map(T::of);
    for payload in [1, T::SIGN | T::FRACTION >> 1] {
        let with = |nan| combinations(function, &[&numbers[..], &[nan]].concat());
        let mut cases = with(T::with_bits(T::INFINITY_BITS | payload));
        let mut expected = function.run(Form::Scalar, &with(T::of(f64::NAN)));
        // One argument makes too few cases to fill a block.
        if function.arguments == [Kind::Float] {
            (cases, expected) = (cases.repeat(8), expected.repeat(8));
        }
        for form in [Form::Scalar, Form::Slice] {
            let results = function.run(form, &cases);
            assert_eq!(difference(function, &cases, &results, &expected), None, "{form:?}");
        }
    }
}
