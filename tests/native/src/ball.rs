//! The wide arithmetic on its own: each result contains the exact one, and little else.

use halfulp::internals::Ball;
use halfulp_catalog::{Random, Real};
use halfulp_reference::nearest;
use rug::integer::Order;
use rug::{Float, Integer};
use std::ops::RangeInclusive;

const TRIALS: usize = 1500;
/// Enough that the reference's own rounding is far under a last place of the widest ball.
const PRECISION: u32 = 1024;

/// A ball with an exponent in the range, often with long runs of equal bits, and often exact.
fn any_ball<const N: usize>(random: &mut Random, exponents: &RangeInclusive<i32>) -> Ball<N> {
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
fn point<const N: usize>(ball: Ball<N>, offset: f64) -> Float {
    let size = Float::with_val(PRECISION, Integer::from_digits(&ball.mantissa.0, Order::Lsf));
    let centre = if ball.negative { -size } else { size };
    (centre + offset * ball.radius) << (ball.exponent - Ball::<N>::BITS)
}

/// Checks `operation` on the operands that `draw` gives, at their centres and their ends.
fn check<const N: usize>(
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
            for (i, j) in [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                let value = exact(point(a, i), point(b, j));
                assert!(
                    value.is_nan() || ends.contains(&value),
                    "{name} of {a:?}, {b:?} is {value}, outside {result:?}"
                );
            }
        }
        if a.radius == 0.0 && b.radius == 0.0 {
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
fn any_pair<const N: usize>(random: &mut Random) -> [Ball<N>; 2] {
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

fn rounding<const N: usize, T: Real + halfulp::internals::Format>() {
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
        if let Some(rounded) = ball.round::<T>() {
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
    rounding_to_f64_holds_for_the_whole_ball = rounding<f64>;
    rounding_to_f32_holds_for_the_whole_ball = rounding<f32>;
}

#[test]
fn a_float_becomes_a_ball_exactly() {
    let finite = halfulp_catalog::special_values::<f64>().into_iter().filter(|x| x.is_finite());
    finite.for_each(|x| assert_eq!(point(Ball::<2>::of(x), 1.0), x));
}
