//! Enclosures give the results that MPFR does.

use halfulp_catalog::reference::{Interval, settle};
use rug::Float;
use rug::float::Round;

/// tanh x = 1 − 2/(e^2x + 1), which cancels near 0, and overflows far from it.
fn tanh(x: Interval) -> Interval {
    x.constant(1.0) - x.constant(2.0) / (x.scaled(1).rising(Float::exp_round) + x.constant(1.0))
}

#[test]
fn a_composed_function_agrees_with_that_of_mpfr() {
    for x in [0.0, 1e-300, -1e-20, 0.3, -7.0, 500.0, 1e300, -1e300, f64::INFINITY] {
        for round in [Round::Zero, Round::Nearest, Round::Up] {
            let [mut composed, mut direct] = [x; 2].map(|x| Float::with_val(63, x));
            let direction = settle(&mut composed, round, tanh);
            let expected = direct.tanh_round(round);
            assert_eq!((composed, direction), (direct, expected), "at {x}, {round:?}");
        }
    }
}

#[test]
fn nan_and_underflow_are_settled() {
    let mut x = Float::with_val(63, -1.0);
    settle(&mut x, Round::Zero, |x| x.rising(Float::ln_round));
    assert!(x.is_nan());
    let mut x = Float::with_val(63, -1e300);
    settle(&mut x, Round::Zero, |x| -x.rising(Float::exp_round));
    assert_eq!(x.to_f64().to_bits(), (-0.0_f64).to_bits());
}
