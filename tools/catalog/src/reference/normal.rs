//! The normal distribution and the error function's relatives, as enclosures for `settle`.

use super::Interval;
use rug::Float;
use rug::float::{Constant, Round};

/// Halley's iteration triples the bits, so this is enough for any precision.
const MOST_STEPS: usize = 16;

fn sqrt_2(like: &Interval) -> Interval {
    like.constant(2.0).rising(Float::sqrt_round)
}

fn sqrt_pi(like: &Interval) -> Interval {
    like.pi().rising(Float::sqrt_round)
}

pub fn ndtr(x: Interval) -> Interval {
    let root = sqrt_2(&x);
    (-x / root).falling(Float::erfc_round).scaled(-1)
}

pub fn erfcx(x: Interval) -> Interval {
    let (square, precision) = (x.clone() * x.clone(), x.precision());
    if x.low.is_infinite() && x.low > 0 {
        return x.constant(0.0);
    }
    if !(x.low > 0 && square.low > precision) {
        return square.rising(Float::exp_round) * x.falling(Float::erfc_round);
    }
    // Here e^(x²) may overflow. The value lies between consecutive sums of the asymptotic series,
    // whose terms fall to about e^(−x²).
    let (mut sum, mut term) = (x.constant(0.0), x.constant(1.0));
    for odd in (1..).step_by(2) {
        sum = sum + term.clone();
        term = term * x.constant(-0.5 * f64::from(odd)) / square.clone();
        if term.low.get_exp().is_none_or(|exponent| exponent < -(precision as i32)) {
            break;
        }
    }
    let next = sum.clone() + term;
    let root = sqrt_pi(&x);
    Interval { low: sum.low.min(&next.low), high: sum.high.max(&next.high) } / (x * root)
}

pub fn log_ndtr(x: Interval) -> Interval {
    if x.low >= 0 {
        return (-ndtr(-x)).rising(Float::ln_1p_round);
    }
    let scaled = erfcx(-x.clone() / sqrt_2(&x)).scaled(-1);
    scaled.rising(Float::ln_round) - (x.clone() * x).scaled(-1)
}

/// `x` is a point, as are the arguments below.
pub fn erfinv(x: Interval) -> Interval {
    let (is_negative, size) = (x.low.is_sign_negative(), x.low.abs());
    let gap = 1_u32 - size.clone();
    let root = root(size, gap);
    if is_negative { -root } else { root }
}

pub fn erfcinv(y: Interval) -> Interval {
    let (size, other) = ((1_u32 - y.low.clone()).abs(), 2_u32 - y.low.clone());
    if y.low > 1 { -root(size, other) } else { root(size, y.low) }
}

pub fn ndtri(p: Interval) -> Interval {
    if p.low == 0.5 {
        return p.constant(0.0);
    }
    -erfcinv(p.scaled(1)) * sqrt_2(&p)
}

/// The z with erf z = `size` and erfc z = `gap`, of which the smaller is exact. An iteration finds
/// it, and MPFR's directed roundings then prove that it lies within the interval.
fn root(size: Float, gap: Float) -> Interval {
    let precision = size.prec();
    let number = |value: f64| Float::with_val(precision, value);
    if size.is_zero() || gap.is_nan() || gap <= 0 {
        let value = number(if size.is_zero() {
            0.0
        } else if gap.is_zero() {
            f64::INFINITY
        } else {
            f64::NAN
        });
        return Interval::point(&value, precision);
    }
    let is_central = size < gap;
    // How far erf z is above the size. Its sign is certain in the direction of the rounding.
    let excess = |mut z: Float, round: Round| {
        if is_central {
            z.erf_round(round);
            z - &size
        } else {
            z.erfc_round(round.reverse());
            &gap - z
        }
    };
    // Any start would do, and one this near saves most of the steps.
    let start =
        if is_central { halfulp::erfinv(size.to_f64()) } else { halfulp::erfcinv(gap.to_f64()) };
    let mut z = number(start);
    let slope = Float::with_val(precision, Constant::Pi).sqrt() / -2_i32;
    for _ in 0..MOST_STEPS {
        let step = excess(z.clone(), Round::Nearest) * z.clone().square().exp() * &slope;
        z += step.clone() / (1_u32 - step.clone() * &z);
        if step.abs() < z.clone() >> (precision / 3 + 6) {
            break;
        }
    }
    let margin = z.clone() >> (precision - 5);
    let (low, high) = (z.clone() - &margin, z + margin);
    let encloses = excess(low.clone(), Round::Up) < 0 && excess(high.clone(), Round::Down) > 0;
    assert!(encloses, "the iteration missed the inverse of erf at {size}");
    Interval { low, high }
}
