//! The accurate path of the gamma functions at each precision.

use crate::SEED;
use crate::ball::{PRECISION, point};
use halfulp::internals::fixed::{self, Fixed};
use halfulp::internals::{Ball, beta, gamma, polygamma};
use halfulp_catalog::Distribution::{Binades, SignedBinades, Uniform};
use halfulp_catalog::Random;
use rug::Float;

/// Checks that the ball contains the value, and is under `2^-bits` of `size`.
fn check_ball<const N: usize>(ball: Ball<N>, value: &Float, size: &Float, bits: i32, x: f64) {
    let (low, high) = (point(ball, -1.0), point(ball, 1.0));
    assert!(low <= *value && *value <= high, "at {x:e}, {value} is outside {ball:?}");
    assert!(high - low < size.clone() >> bits, "at {x:e}, {ball:?} is too wide");
}

#[test]
fn each_precision_encloses_the_result() {
    let mut random = Random::new(SEED);
    let ranges =
        [SignedBinades(-1074, 0), Uniform(-5.0, 5.0), Uniform(-20.0, 20.0), Uniform(-190.0, 270.0)];
    for range in ranges.into_iter().chain([SignedBinades(8, 30), Binades(30, 1024)]) {
        for _ in 0..40 {
            let x: f64 = random.draw(range);
            let log = Float::with_val(PRECISION, x).ln_abs_gamma().0;
            let size = log.clone().abs() + 1;
            check_ball(crate::fixed::ball(fixed::lgamma(x)), &log, &size, 106, x);
            check_ball::<4>(gamma::ln_gamma(x), &log, &size, 220, x);
            check_ball::<8>(gamma::ln_gamma(x), &log, &size, 440, x);
            if x.abs() < 190.0 {
                let value = Float::with_val(PRECISION, x).gamma();
                let size = value.clone().abs();
                check_ball(crate::fixed::ball(fixed::tgamma(x)), &value, &size, 104, x);
                check_ball::<4>(gamma::gamma(x), &value, &size, 220, x);
                check_ball::<8>(gamma::gamma(x), &value, &size, 440, x);
            }
        }
    }
}

/// Beside 1 and 2 the logarithm is small, and beside 0 the term 1/x can be near a midpoint.
#[test]
fn the_first_attempt_keeps_its_bits_beside_0_1_and_2() {
    let mut random = Random::new(SEED);
    for _ in 0..200 {
        let t: f64 = random.draw(SignedBinades(-50, -9));
        let value = Float::with_val(PRECISION, t).gamma();
        check_ball(crate::fixed::ball(fixed::tgamma(t)), &value, &value.clone().abs(), 116, t);
        for x in [1.0 + t, 2.0 + t] {
            let log = Float::with_val(PRECISION, x).ln_gamma();
            check_ball(crate::fixed::ball(fixed::lgamma(x)), &log, &log.clone().abs(), 108, x);
        }
    }
}

/// The odd sixteenths are the borders between the rows of the table.
#[test]
fn the_first_attempt_serves_each_row_to_its_ends() {
    let borders = (-150..150).map(|k| f64::from(2 * k + 1) / 16.0);
    for x in borders.flat_map(|x| [x.next_down(), x, x.next_up()]) {
        let value = Float::with_val(256, x).gamma();
        let (size, log) = (value.clone().abs(), value.clone().abs().ln());
        check_ball(crate::fixed::ball(fixed::tgamma(x)), &value, &size, 108, x);
        check_ball(crate::fixed::ball(fixed::lgamma(x)), &log, &(log.clone().abs() + 1), 112, x);
    }
}

/// Each range, and the borders between the rows of the tables.
fn arguments_of_every_method() -> Vec<f64> {
    let mut random = Random::new(SEED);
    let ranges =
        [SignedBinades(-500, 0), Uniform(-20.0, 20.0), SignedBinades(3, 30), Binades(30, 1024)];
    let drawn = ranges.repeat(100).into_iter().map(|range| random.draw(range));
    let borders = (-140..140).map(|k| f64::from(2 * k + 1) / 16.0);
    drawn.chain(borders.flat_map(|x| [x.next_down(), x, x.next_up()])).collect()
}

/// MPFR lacks ψ′, so its reference is the wide ball, which has another method.
#[test]
fn the_first_attempt_encloses_the_derivatives() {
    for x in arguments_of_every_method() {
        let value = Float::with_val(256, x).digamma();
        check_ball(
            crate::fixed::ball(fixed::digamma(x)),
            &value,
            &(value.clone().abs() + 1),
            108,
            x,
        );
        let slope = point(polygamma::psi_prime::<Ball<4>>(x), 0.0);
        check_ball(crate::fixed::ball(fixed::trigamma(x)), &slope, &slope, 100, x);
    }
}

#[test]
fn the_first_attempt_encloses_the_logarithm_of_beta() {
    let mut random = Random::new(SEED);
    for range in [Uniform(0.0, 20.0), Uniform(-20.0, 20.0), Binades(-12, 12)].repeat(100) {
        let mut pair: [f64; 2] = [(); 2].map(|()| random.draw(range));
        pair.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
        let [a, b] = pair.map(|x| Float::with_val(256, x));
        let [first, second, sum] = [a.clone(), b.clone(), a + b].map(|x| x.ln_abs_gamma().0);
        let size = sum.clone().abs() + first.clone().abs() + 32;
        let ball = crate::fixed::ball(beta::ln_beta::<Fixed>(pair[0], pair[1]));
        check_ball(ball, &(first + second - sum), &size, 100, pair[0]);
    }
}

/// The wide ball is the reference here too. It sums the series at 0, where the first attempt steps
/// from a table, whose borders are at multiples of 1/16.
#[test]
fn the_first_attempt_encloses_the_modified_bessel_functions() {
    let borders = (1..1100).map(|k| f64::from(k) / 16.0).flat_map(|x| [x.next_down(), x]);
    for x in arguments_of_every_method().into_iter().chain(borders) {
        for order in [0, 1] {
            let value = point(Ball::<4>::of(x).scaled_modified_bessel(order), 0.0);
            let first = crate::fixed::ball(fixed::scaled_modified_bessel(order, x));
            check_ball(first, &value, &value.clone().abs(), 108, x);
        }
    }
}
