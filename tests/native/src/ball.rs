//! The wide arithmetic on its own: each result contains the exact one, and little else.

use halfulp::internals::{Angle, Ball, Format};
use halfulp_catalog::Distribution::SignedBinades;
use halfulp_catalog::{Random, Real};
use halfulp_check::nearest;
use rug::integer::Order;
use rug::{Float, Integer};
use std::ops::RangeInclusive;

pub const TRIALS: usize = 1500;
/// Enough that the reference's own rounding is far under a last place of the widest ball.
pub const PRECISION: u32 = 1024;

/// A ball with an exponent in the range, often with long runs of equal bits, and often exact.
pub fn any_ball<const N: usize>(random: &mut Random, exponents: &RangeInclusive<i32>) -> Ball<N> {
    let mut ball = Ball::<N>::of(random.signed(1.0));
    let fill = random.pick(&[None, None, Some(0), Some(u64::MAX)]);
    for limb in &mut ball.mantissa.0 {
        *limb = fill.filter(|_| !random.one_in(3)).unwrap_or_else(|| random.bits());
    }
    ball.mantissa.0[N - 1] |= 1 << 63;
    ball.exponent = random.between(*exponents.start(), *exponents.end());
    if random.one_in(2) {
        let most = random.pick(&[4, 40, Ball::<N>::BITS - 20]);
        let exponent = random.between(-2, most);
        ball.radius = random.in_binade(exponent);
    }
    ball
}

/// The number `offset` radii from the centre.
pub fn point<const N: usize>(ball: Ball<N>, offset: f64) -> Float {
    let size = Float::with_val(PRECISION, Integer::from_digits(&ball.mantissa.0, Order::Lsf));
    let centre = if ball.negative { -size } else { size };
    (centre + offset * ball.radius) << (ball.exponent - Ball::<N>::BITS)
}

/// Checks `operation` on the operands that `draw` gives, at their centres and their ends.
pub fn check<const N: usize>(
    name: &str,
    draw: impl Fn(&mut Random) -> [Ball<N>; 2],
    operation: impl Fn(Ball<N>, Ball<N>) -> Ball<N>,
    exact: impl Fn(Float, Float) -> Float,
) {
    // A radius is computed in `f64`, so it may be too small by a few of its own last places.
    const SLACK: f64 = 1.0 + 1e-9;
    let mut random = Random::new(N as u64);
    let (mut from_exact_operands, mut tight) = (0, 0);
    for _ in 0..TRIALS {
        let [a, b] = draw(&mut random);
        let result = operation(a, b);
        // An infinite or NaN radius claims nothing.
        if result.radius.is_finite() {
            let ends = point(result, -SLACK)..=point(result, SLACK);
            let offsets =
                |ball: Ball<N>| &[0.0, 1.0, -1.0][..if ball.radius == 0.0 { 1 } else { 3 }];
            for (&i, &j) in offsets(a).iter().flat_map(|i| offsets(b).iter().map(move |j| (i, j))) {
                let value = exact(point(a, i), point(b, j));
                assert!(
                    value.is_nan() || ends.contains(&value),
                    "{name} of {a:?}, {b:?} is {value}, outside {result:?}"
                );
            }
        }
        let value = exact(point(a, 0.0), point(b, 0.0));
        if a.radius == 0.0 && b.radius == 0.0 && value.is_normal() {
            from_exact_operands += 1;
            tight += usize::from(result.radius < 2_f64.powi(50));
        }
    }
    // The rest may cancel.
    assert!(
        4 * tight > 3 * from_exact_operands,
        "{name}, {N} limbs: {tight} of {from_exact_operands} are tight"
    );
}

/// Two balls, often so alike that a sum or a difference cancels.
pub fn any_pair<const N: usize>(random: &mut Random) -> [Ball<N>; 2] {
    let reach = random.pick(&[1, 70, 600]);
    let [a, mut b] = [(); 2].map(|()| any_ball::<N>(random, &(-reach..=reach)));
    if random.one_in(5) {
        let shared = random.between(0, N as i32 - 1) as usize..;
        b.mantissa.0[shared.clone()].copy_from_slice(&a.mantissa.0[shared]);
        b.exponent = a.exponent;
    }
    [a, b]
}

fn arithmetic<const N: usize>() {
    check::<N>("sum", any_pair, |a, b| a + b, |a, b| a + b);
    check::<N>("difference", any_pair, |a, b| a - b, |a, b| a - b);
    check::<N>("product", any_pair, |a, b| a * b, |a, b| a * b);
    // The difference may have zero at its centre, or inside it.
    check::<N>(
        "square of a difference",
        any_pair,
        |a, b| (a - b) * (a - b),
        |a, b| (a - b).square(),
    );
}

/// Checks a function on balls with exponents in the range. Results outside its domain are NaN in
/// MPFR, and do not count.
fn check_unary<const N: usize>(
    name: &str,
    exponents: RangeInclusive<i32>,
    operation: fn(Ball<N>) -> Ball<N>,
    exact: fn(Float) -> Float,
) {
    let draw = |random: &mut Random| [any_ball(random, &exponents), Ball::of(0.0)];
    check(name, draw, |a, _| operation(a), |a, _| exact(a));
}

fn quotients_and_roots<const N: usize>() {
    check::<N>("quotient", any_pair, |a, b| a / b, |a, b| a / b);
    check_unary::<N>("recip", -1100..=1100, Ball::recip, Float::recip);
    check_unary::<N>("sqrt", -1100..=1100, Ball::sqrt, |x| x.abs().sqrt());
    check::<N>(
        "sqrt of a difference",
        any_pair,
        |a, b| (a - b).sqrt(),
        |a, b| (a - b).abs().sqrt(),
    );
}

fn exponentials_and_logarithms<const N: usize>() {
    for exponents in [-4..=11, -200..=-4] {
        check_unary::<N>("exp", exponents.clone(), Ball::exp, Float::exp);
        check_unary::<N>("exp_m1", exponents, Ball::exp_m1, Float::exp_m1);
    }
    for exponents in [-3..=2, -1100..=1100] {
        check_unary::<N>("ln", exponents.clone(), Ball::ln, |x| x.abs().ln());
        check_unary::<N>("ln_1p", exponents, Ball::ln_1p, Float::ln_1p);
    }
}

fn error_functions<const N: usize>() {
    check_unary::<N>("erf", -6..=3, Ball::erf, Float::erf);
    check_unary::<N>("erfc", -2..=5, Ball::erfc, Float::erfc);
}

fn circular_functions<const N: usize>() {
    check::<N>("atan2", any_pair, Ball::atan2, |y, x| y.atan2(&x));

    // An angle is made from a float.
    let draw = |random: &mut Random| {
        let most = random.pick(&[4, 54, 1024]);
        [Ball::of(random.draw(SignedBinades(-10, most))), Ball::of(0.0)]
    };
    let radians = |x: Ball<N>| Angle::<N>::radians(x.round_centre());
    check("sin", draw, |x, _| radians(x).sin(), |x, _| x.sin());
    check("cos", draw, |x, _| radians(x).cos(), |x, _| x.cos());
    check("tan", draw, |x, _| radians(x).tan(), |x, _| x.tan());
    let half_turns = |x: Ball<N>| Angle::<N>::half_turns(x.round_centre());
    check("sinpi", draw, |x, _| half_turns(x).sin(), |x, _| x.sin_pi());
    check("cospi", draw, |x, _| half_turns(x).cos(), |x, _| x.cos_pi());
}

fn rounding<const N: usize, T: Real + Format>() {
    check_rounding::<N, T>(Ball::round);
}

/// Checks that what `round` decides holds for the whole ball, and that it decides most.
pub fn check_rounding<const N: usize, T: Real + Format>(round: impl Fn(Ball<N>) -> Option<T>) {
    let (mut random, mut decided) = (Random::new(1), 0);
    for _ in 0..10 * TRIALS {
        let limit = random.pick(&[T::LEAST_EXPONENT, T::MIN_EXPONENT, 0, T::MAX_EXPONENT]);
        let mut ball = any_ball::<N>(&mut random, &(limit - 3..=limit + 3));
        if random.one_in(2) {
            // The top limb ends at a midpoint, or just under one.
            let half = 1 << (63 - T::PRECISION);
            let top = &mut ball.mantissa.0[N - 1];
            *top = (*top & !(half - 1) | half) - random.pick(&[0, 1]);
        }
        assert!(ball.round_centre::<T>().same(nearest(&point(ball, 0.0))), "{ball:?}");
        if let Some(rounded) = round(ball) {
            assert!(
                [-1.0, 1.0].iter().all(|&end| rounded.same(nearest(&point(ball, end)))),
                "{ball:?}"
            );
            decided += 1;
        }
    }
    assert!(decided > 7 * TRIALS, "only {decided} were decided");
}

macro_rules! test_each_size {
    ($($test:ident = $check:ident $(<$float:ty>)?;)*) => {$(
        #[test]
        fn $test() {
            $check::<2 $(, $float)?>();
            $check::<4 $(, $float)?>();
            $check::<8 $(, $float)?>();
        }
    )*};
}

test_each_size! {
    arithmetic_contains_the_exact_result = arithmetic;
    quotients_and_roots_contain_the_exact_result = quotients_and_roots;
    exponentials_and_logarithms_contain_the_exact_result = exponentials_and_logarithms;
    error_functions_contain_the_exact_result = error_functions;
    circular_functions_contain_the_exact_result = circular_functions;
    rounding_to_f64_holds_for_the_whole_ball = rounding<f64>;
    rounding_to_f32_holds_for_the_whole_ball = rounding<f32>;
}

#[test]
fn a_float_becomes_a_ball_exactly() {
    let finite = halfulp_catalog::special_values::<f64>().into_iter().filter(|x| x.is_finite());
    finite.for_each(|x| assert_eq!(point(Ball::<2>::of(x), 1.0), x));
}
