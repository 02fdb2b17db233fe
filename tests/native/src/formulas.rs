//! Each function of the accurate path at each precision: the ball contains the exact result, and is
//! small enough to decide.

use crate::ball::{PRECISION, point};
use halfulp::internals::fixed::{self, Fixed};
use halfulp::internals::{Angle, Ball};
use halfulp_catalog::Distribution::{self, Binades, SignedBinades, Uniform};
use halfulp_catalog::Random;
use rug::Float;
use rug::ops::Pow;

const TRIALS: usize = 600;
/// The wide balls are slower, and have no tables to cover.
const WIDE_TRIALS: usize = 60;

const TINY: Distribution = SignedBinades(-1074, -30);
const SMALL: Distribution = SignedBinades(-14, 0);
const UNIT: Distribution = Uniform(-1.0, 1.0);
const ANY: Distribution = SignedBinades(-1074, 1024);

/// Checks that the ball contains the value, and gives the bits of it that the ball certifies.
fn certified_bits<const N: usize>(ball: Ball<N>, value: &Float, case: &str) -> i32 {
    assert!(ball.radius.is_finite(), "{case} has no error bound with {N} limbs");
    let (low, high) = (point(ball, -1.0), point(ball, 1.0));
    assert!(low <= *value && *value <= high, "{case} is {value}, outside {ball:?}");
    -((high - low) / value).get_exp().unwrap_or(-Ball::<N>::BITS)
}

/// One function of up to two arguments, at each precision and in MPFR.
struct Formula {
    name: &'static str,
    first: fn(f64, f64) -> Fixed,
    wide: fn(f64, f64) -> Ball<4>,
    widest: fn(f64, f64) -> Ball<8>,
    exact: fn(Float, Float) -> Float,
}

impl Formula {
    /// Whether the first attempt has enough bits for all but the very hardest cases.
    fn check_case(&self, x: f64, y: f64, with_wide_balls: bool) -> bool {
        let value = (self.exact)(Float::with_val(PRECISION, x), Float::with_val(PRECISION, y));
        if !value.is_normal() {
            return true;
        }
        let case = format!("{}({x:e}, {y:e})", self.name);
        if with_wide_balls {
            assert!(certified_bits((self.wide)(x, y), &value, &case) >= 200, "{case}");
            assert!(certified_bits((self.widest)(x, y), &value, &case) >= 440, "{case}");
        }
        let first = (self.first)(x, y);
        first.radius.is_finite() && certified_bits(crate::fixed::ball(first), &value, &case) >= 108
    }

    fn check(&self, ranges: &[Distribution], second: Distribution) {
        let mut random = Random::new(1);
        for &range in ranges {
            let mut precise = 0;
            for trial in 0..TRIALS {
                let mut x: f64 = random.draw(range);
                // The borders between a table's rows are at numbers with few bits.
                if x.is_normal() && random.one_in(4) {
                    let short = x.to_bits() & u64::MAX << random.between(41, 48);
                    x = f64::from_bits(short + random.pick(&[0, 1, 2]) - 1);
                }
                precise +=
                    usize::from(self.check_case(x, random.draw(second), trial < WIDE_TRIALS));
            }
            // The rest are next to a zero of the function, or on the very border of a table.
            let name = self.name;
            assert!(100 * precise >= 95 * TRIALS, "{name} on {range:?}: {precise} are precise");
        }
    }
}

/// A macro, since the wide formula is needed at two sizes.
macro_rules! formulas {
    ($($name:ident = $wide:expr, $exact:ident, $ranges:expr;)*) => {$(
        #[test]
        fn $name() {
            let formula = Formula {
                name: stringify!($name),
                first: |x, _| fixed::$name(x),
                wide: |x, _| $wide(x.into()),
                widest: |x, _| $wide(x.into()),
                exact: |x, _| x.$exact(),
            };
            formula.check(&$ranges, UNIT);
        }
    )*};
}

const POSITIVE: [Distribution; 3] = [Binades(-1074, 1024), Uniform(0.5, 2.0), Uniform(0.99, 1.01)];
const RADIANS: [Distribution; 3] = [ANY, SMALL, Uniform(-7.0, 7.0)];
const HALF_TURNS: [Distribution; 3] = [TINY, SMALL, Uniform(-2.0, 2.0)];

formulas! {
    exp = Ball::exp, exp, [TINY, SMALL, Uniform(-750.0, 750.0)];
    exp2 = Ball::exp2, exp2, [TINY, SMALL, Uniform(-1080.0, 1030.0)];
    exp10 = Ball::exp10, exp10, [TINY, SMALL, Uniform(-330.0, 310.0)];
    expm1 = Ball::exp_m1, exp_m1, [TINY, SMALL, Uniform(-40.0, 710.0)];
    log = Ball::ln, ln, POSITIVE;
    log2 = Ball::log2, log2, POSITIVE;
    log10 = Ball::log10, log10, POSITIVE;
    log1p = Ball::ln_1p, ln_1p, [TINY, SMALL, UNIT, Binades(0, 1024)];
    sin = |x| Angle::radians(x).sin(), sin, RADIANS;
    cos = |x| Angle::radians(x).cos(), cos, RADIANS;
    tan = |x| Angle::radians(x).tan(), tan, RADIANS;
    sinpi = |x| Angle::half_turns(x).sin(), sin_pi, HALF_TURNS;
    cospi = |x| Angle::half_turns(x).cos(), cos_pi, HALF_TURNS;
    tanpi = |x| Angle::half_turns(x).tan(), tan_pi, HALF_TURNS;
    asin = Ball::asin, asin, [TINY, SMALL, UNIT];
    acos = Ball::acos, acos, [TINY, SMALL, UNIT];
    atan = Ball::atan, atan, [ANY, SignedBinades(-14, 14)];
    asinpi = Ball::asin_pi, asin_pi, [TINY, SMALL, UNIT];
    acospi = Ball::acos_pi, acos_pi, [TINY, SMALL, UNIT];
    atanpi = Ball::atan_pi, atan_pi, [ANY, SignedBinades(-14, 14)];
    exp2m1 = Ball::exp2_m1, exp2_m1, [TINY, SMALL, Uniform(-60.0, 1024.0)];
    exp10m1 = Ball::exp10_m1, exp10_m1, [TINY, SMALL, Uniform(-20.0, 310.0)];
    log2p1 = Ball::log2_1p, log2_1p, [TINY, SMALL, UNIT, Binades(0, 1024)];
    log10p1 = Ball::log10_1p, log10_1p, [TINY, SMALL, UNIT, Binades(0, 1024)];
    sinh = Ball::sinh, sinh, [TINY, SMALL, Uniform(-711.0, 711.0)];
    cosh = Ball::cosh, cosh, [TINY, SMALL, Uniform(-711.0, 711.0)];
    tanh = Ball::tanh, tanh, [TINY, SMALL, Uniform(-20.0, 20.0)];
    asinh = Ball::asinh, asinh, [ANY, SignedBinades(-14, 14)];
    acosh = Ball::acosh, acosh, [Binades(0, 1024), Uniform(1.0, 3.0)];
    atanh = Ball::atanh, atanh, [TINY, SMALL, UNIT];
    erf = Ball::erf, erf, [TINY, SMALL, Uniform(-6.0, 6.0)];
    erfc = Ball::erfc, erfc, [TINY, SMALL, Uniform(-6.0, 6.0), Uniform(6.0, 28.0)];
}

#[test]
fn degrees() {
    macro_rules! check {
        ($name:ident, $method:ident, $exact:ident) => {
            let formula = Formula {
                name: stringify!($name),
                first: |x, _| fixed::$name(x),
                wide: |x, _| Angle::degrees(x).$method(),
                widest: |x, _| Angle::degrees(x).$method(),
                exact: |x, _| x.$exact(360),
            };
            formula.check(&[TINY, SMALL, Uniform(-400.0, 400.0)], UNIT);
            // What is left after the whole turns may be tiny.
            for x in [360_f64.next_up(), -5138121600.000001, 1e22] {
                formula.check_case(x, 0.0, true);
            }
        };
    }
    check!(sind, sin, sin_u);
    check!(cosd, cos, cos_u);
    check!(tand, tan, tan_u);
}

#[test]
fn logistic() {
    let expit = Formula {
        name: "expit",
        first: |x, _| fixed::expit(x),
        wide: |x, _| Ball::of(x).expit(),
        widest: |x, _| Ball::of(x).expit(),
        exact: |x, _| ((-x).exp() + 1_u32).recip(),
    };
    expit.check(&[SMALL, Uniform(-750.0, 40.0)], UNIT);
    let logit = Formula {
        name: "logit",
        first: |p, _| fixed::logit(p),
        wide: |p, _| Ball::of(p).logit(),
        widest: |p, _| Ball::of(p).logit(),
        exact: |p, _| (p.clone() / (1_u32 - p)).ln(),
    };
    logit.check(&[Binades(-1074, -2), Uniform(0.0, 0.99)], UNIT);
    let logaddexp = Formula {
        name: "logaddexp",
        first: |x, y| fixed::logaddexp(x.max(y), x.min(y)),
        wide: |x, y| Ball::of(x.max(y)).logaddexp(x.min(y).into()),
        widest: |x, y| Ball::of(x.max(y)).logaddexp(x.min(y).into()),
        exact: |x, y| (x.exp() + y.exp()).ln(),
    };
    logaddexp.check(&[UNIT, Uniform(-40.0, 40.0)], Uniform(-40.0, 40.0));
}

#[test]
fn normal() {
    macro_rules! check {
        ($name:ident, $ranges:expr, $exact:expr) => {
            let formula = Formula {
                name: stringify!($name),
                first: |x, _| fixed::$name(x),
                wide: |x, _| Ball::of(x).$name(),
                widest: |x, _| Ball::of(x).$name(),
                exact: |x, _| $exact(x),
            };
            formula.check(&$ranges, UNIT);
        };
    }
    fn tail(x: Float) -> Float {
        (x / Float::with_val(PRECISION, 2).sqrt()).erfc() / 2
    }
    check!(erfcx, [SMALL, Uniform(-26.0, 28.0)], |x: Float| x.clone().square().exp() * x.erfc());
    check!(erfcx, [Uniform(20.0, 40.0), Binades(5, 13)], |x: Float| x.clone().square().exp()
        * x.erfc());
    check!(ndtr, [SMALL, Uniform(-38.5, 8.5)], |x: Float| tail(-x));
    check!(log_ndtr, [Uniform(-40.0, 0.0), Uniform(-3000.0, -30.0)], |x: Float| tail(-x).ln());
    check!(log_ndtr, [SMALL, Uniform(0.0, 38.5)], |x: Float| (-tail(x)).ln_1p());
}

#[test]
fn atan2() {
    let formula = Formula {
        name: "atan2",
        first: fixed::atan2,
        wide: |y, x| Ball::of(y).atan2(x.into()),
        widest: |y, x| Ball::of(y).atan2(x.into()),
        exact: |y, x| y.atan2(&x),
    };
    formula.check(&[ANY, SMALL, UNIT], UNIT);
    formula.check(&[ANY], ANY);
}

#[test]
fn pow() {
    let formula = Formula {
        name: "pow",
        first: fixed::pow,
        wide: |x, y| Ball::of(x).pow(y.into()),
        widest: |x, y| Ball::of(x).pow(y.into()),
        exact: |x, y| x.pow(y),
    };
    formula.check(&POSITIVE, UNIT);
    formula.check(&[Uniform(0.1, 10.0)], Uniform(-300.0, 300.0));
}

#[test]
fn atan2pi() {
    let formula = Formula {
        name: "atan2pi",
        first: fixed::atan2pi,
        wide: |y, x| Ball::of(y).atan2_pi(x.into()),
        widest: |y, x| Ball::of(y).atan2_pi(x.into()),
        exact: |y, x| y.atan2_pi(&x),
    };
    formula.check(&[ANY, SMALL, UNIT], UNIT);
}

#[test]
fn rootn() {
    let formula = Formula {
        name: "rootn",
        first: |x, n| fixed::rootn(x, n as i64),
        wide: |x, n| Ball::of(x).rootn(n as i64),
        widest: |x, n| Ball::of(x).rootn(n as i64),
        exact: |x, n| (x.ln() / n.trunc()).exp(),
    };
    formula.check(&POSITIVE, SignedBinades(0, 62));
}

#[test]
fn compoundn() {
    let formula = Formula {
        name: "compoundn",
        first: |x, n| fixed::compoundn(x, n as i64),
        wide: |x, n| Ball::of(x).compoundn(n as i64),
        widest: |x, n| Ball::of(x).compoundn(n as i64),
        exact: |x, n| (x.ln_1p() * n.trunc()).exp(),
    };
    formula.check(&[TINY, SMALL, UNIT], SignedBinades(0, 8));
}

/// Newton's iteration for this quotient reaches a residual whose centre is exactly zero.
#[test]
fn the_widest_ball_decides_after_a_residual_vanishes() {
    let x = 6.264863980854205;
    let tangent = Float::with_val(53, x).tan().to_f64();
    assert_eq!(Angle::<8>::radians(x).tan().round(), Some(tangent));

    let vanished = Ball { radius: 1.0, ..Ball::<8>::of(3.0) } - Ball::of(3.0);
    let product = (0..8).fold(vanished, |product, _| product * Ball::of(1.0));
    assert_eq!((Ball::of(1.0) + product).round(), Some(1.0));
}
