//! The accurate path of the gamma functions at each precision.

use crate::SEED;
use crate::ball::{PRECISION, point};
use halfulp::internals::fixed;
use halfulp::internals::{Ball, gamma};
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
