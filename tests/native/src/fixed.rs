//! The first attempt's arithmetic on its own: each result contains the exact one, and little else.

use crate::ball::{TRIALS, any_ball, any_pair, check, check_rounding, point};
use halfulp::internals::Ball;
use halfulp::internals::fixed::Fixed;
use halfulp_catalog::Random;
use rug::Float;
use std::ops::RangeInclusive;

fn fixed(ball: Ball<2>) -> Fixed {
    let Ball { negative, exponent, mantissa, radius } = ball;
    Fixed { negative, exponent, mantissa: mantissa.high(), radius }
}

/// The same number, not normalized.
pub fn ball(fixed: Fixed) -> Ball<2> {
    let Fixed { negative, exponent, mantissa, radius } = fixed;
    let mut ball = Ball { negative, exponent, radius, ..Ball::of(0.0) };
    ball.mantissa.0 = [mantissa as u64, (mantissa >> 64) as u64];
    ball
}

/// The ball, at times with leading zeros.
fn loosened(random: &mut Random, number: Ball<2>) -> Ball<2> {
    let (number, shift) = (fixed(number), random.pick(&[0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 9, 70]));
    ball(Fixed { mantissa: number.mantissa >> shift, ..number }.scaled(shift))
}

fn check_binary(
    name: &str,
    draw: fn(&mut Random) -> [Ball<2>; 2],
    operation: fn(Fixed, Fixed) -> Fixed,
    exact: fn(Float, Float) -> Float,
) {
    let draw = |random: &mut Random| draw(random).map(|number| loosened(random, number));
    check(name, draw, |a, b| ball(operation(fixed(a), fixed(b))), exact);
}

fn check_unary(
    name: &str,
    exponents: RangeInclusive<i32>,
    operation: fn(Fixed) -> Fixed,
    exact: fn(Float) -> Float,
) {
    let draw = |random: &mut Random| {
        let number = any_ball(random, &exponents);
        [loosened(random, number), Ball::of(0.0)]
    };
    check(name, draw, |a, _| ball(operation(fixed(a))), |a, _| exact(a));
}

#[test]
fn arithmetic_contains_the_exact_result() {
    check_binary("sum", any_pair, |a, b| a + b, |a, b| a + b);
    check_binary("difference", any_pair, |a, b| a - b, |a, b| a - b);
    check_binary("product", any_pair, |a, b| a * b, |a, b| a * b);
    check_binary("quotient", any_pair, |a, b| a / b, |a, b| a / b);
    check_unary("sqrt", -1100..=1100, Fixed::sqrt, |x| x.abs().sqrt());
    check_unary("normalized", -5..=5, Fixed::normalized, |x| x);
}

#[test]
fn sums_of_floats_contain_the_exact_result() {
    let floats = |random: &mut Random| {
        [0, 70].map(|most| Ball::of(any_ball::<2>(random, &(0..=most)).round_centre()))
    };
    check_binary("sum", floats, |a, b| a + b, |a, b| a + b);
}

/// A few of the operands here do not fit, and must then give an infinite radius.
#[test]
fn fixed_point_steps_contain_the_exact_result() {
    let falling = |random: &mut Random| [any_ball(random, &(0..=0)), any_ball(random, &(-140..=4))];
    check_binary("plus_smaller", falling, Fixed::plus_smaller, |a, b| a + b);
    let close = |random: &mut Random| [any_ball(random, &(0..=0)), any_ball(random, &(-30..=0))];
    check_binary("plus_smaller", close, Fixed::plus_smaller, |a, b| a + b);
    check_unary("at", -140..=10, |x| x.at(0), |x| x);
    check_unary("at", -20..=2, |x| x.at(0), |x| x);
}

#[test]
fn a_split_adds_up_to_the_number() {
    let mut random = Random::new(1);
    for _ in 0..TRIALS {
        let number = any_ball::<2>(&mut random, &(-10..=24));
        let (steps, rest) = fixed(number).split(-8);
        assert_eq!(rest.radius.is_finite(), (-8..=22).contains(&number.exponent), "{number:?}");
        if rest.radius.is_finite() {
            let slack = 1.0 + 1e-9;
            let ends = point(ball(rest), -slack)..=point(ball(rest), slack);
            let exact = |end| point(number, end) - f64::from(steps) / 256.0;
            assert!(ends.contains(&exact(-1.0)) && ends.contains(&exact(1.0)), "{number:?}");
        }
    }
}

#[test]
fn functions_contain_the_exact_result() {
    for exponents in [-12..=11, -200..=-8] {
        check_unary("exp", exponents.clone(), Fixed::exp, Float::exp);
        check_unary("exp2_m1", exponents, Fixed::exp2_m1, Float::exp2_m1);
    }
    for exponents in [0..=1, -1100..=1100] {
        check_unary("ln", exponents, Fixed::ln, |x| x.abs().ln());
    }
    check_binary(
        "atan2",
        any_pair,
        |y, x| y.normalized().atan2(x.normalized()),
        |y, x| y.atan2(&x),
    );
}

#[test]
fn rounding_holds_for_the_whole_ball() {
    check_rounding::<2, f64>(|ball| fixed(ball).round());
    check_rounding::<2, f32>(|ball| fixed(ball).round());
}
