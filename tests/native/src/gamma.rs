//! The accurate path of the gamma functions at each precision.

use crate::SEED;
use crate::ball::{PRECISION, point};
use halfulp::internals::fixed::Fixed;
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
    let ranges = [SignedBinades(-1074, 0), Uniform(-5.0, 5.0), Uniform(-190.0, 270.0)];
    for range in ranges.into_iter().chain([SignedBinades(8, 30), Binades(30, 1024)]) {
        for _ in 0..40 {
            let x: f64 = random.draw(range);
            let log = Float::with_val(PRECISION, x).ln_abs_gamma().0;
            let size = log.clone().abs() + 1;
            check_ball(crate::fixed::ball(gamma::ln_gamma::<Fixed>(x)), &log, &size, 106, x);
            check_ball::<4>(gamma::ln_gamma(x), &log, &size, 220, x);
            check_ball::<8>(gamma::ln_gamma(x), &log, &size, 440, x);
            if x.abs() < 190.0 {
                let value = Float::with_val(PRECISION, x).gamma();
                let size = value.clone().abs();
                check_ball(crate::fixed::ball(gamma::gamma::<Fixed>(x)), &value, &size, 104, x);
                check_ball::<4>(gamma::gamma(x), &value, &size, 220, x);
                check_ball::<8>(gamma::gamma(x), &value, &size, 440, x);
            }
        }
    }
}
