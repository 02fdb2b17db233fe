//! Hyperbolic functions and their inverses, in forms that do not cancel. Apart from 0 and 1, the
//! results are transcendental, so none is a tie.

use super::ball::Ball;
use crate::format::Format;

rounded! {
    sinh(x) = {
        let p = x.abs().exp_m1();
        (p + p / (Ball::of(1.0) + p)).scaled(-1).signed(x.negative)
    };
    cosh(x) = {
        let e = x.abs().exp();
        (e + e.recip()).scaled(-1)
    };
    tanh(x) = {
        let p = x.abs().scaled(1).exp_m1();
        (p / (p + Ball::of(2.0))).signed(x.negative)
    };
    asinh(x) = {
        let (one, square) = (Ball::of(1.0), x * x);
        (x.abs() + square / (one + (one + square).sqrt())).ln_1p().signed(x.negative)
    };
    acosh(x) = {
        let t = x - Ball::of(1.0);
        (t + (t * (x + Ball::of(1.0))).sqrt()).ln_1p()
    };
    atanh(x) = (x.abs().scaled(1) / (Ball::of(1.0) - x.abs())).ln_1p().scaled(-1).signed(x.negative);
}
