//! The series at 0 (DLMF 10.2.2 and 10.8.1). With q = x²/4, let S(ε) be the sum over k of
//! (−q)^k/(d_1·…·d_k), where d_k = (k + ε)·(n + k + ε). Then
//!
//! ```text
//! J_n   = (x/2)^n/n!·S(0)
//! π·Y_n = (x/2)^n·((2·ln(x/2) + 2γ − n)·S(0) + S'(0)) − 2n/x,   for n of 0 or 1
//! ```

use super::Kind;
use crate::accurate::ball::Ball;
use crate::accurate::dyadic::Dyadic;
use crate::tables::bessel::MULTIWORD_LOG_OFFSET;
use crate::tables::multiword;

/// More than the widest ball needs.
const MOST_TERMS: u32 = 400;

/// The first term of J, (x/2)^n/n!, if it is `m·2^e` and short enough that it may be a midpoint.
///
/// That takes an x whose odd mantissa has every odd prime up to n as a factor. So from order 11 on
/// the term has over 54 bits, and up to there a midpoint's power of the mantissa has at most 68.
#[inline(never)]
pub fn short_first_term(order: u32, x: f64) -> Option<Dyadic> {
    if order > 10 {
        return None;
    }
    let x = Dyadic::of(x).reduced();
    let power = x.mantissa.checked_pow(order).filter(|power| power >> 68 == 0)?;
    let factorial = Dyadic::of((1..=order).product::<u32>().into()).reduced();
    power.is_multiple_of(factorial.mantissa).then(|| Dyadic {
        negative: false,
        mantissa: power / factorial.mantissa,
        exponent: (x.exponent - 1) * order as i32 - factorial.exponent,
    })
}

/// S(0), and for the second kind S'(0). Numerator and denominator stay apart, each with its
/// derivative, so that there is one division.
#[inline(never)]
fn sums<const N: usize>(kind: Kind, order: u32, x: f64) -> [Ball<N>; 2] {
    let root = Ball::of(x).scaled(-1);
    let ratio = -(root * root);
    let aim = Ball::<N>::BITS - x.min(128.0) as i32;
    let [mut power, mut above, mut below] = [Ball::of(1.0); 3];
    let [mut above_slope, mut below_slope] = [Ball::of(0.0); 2];
    for k in 1..MOST_TERMS {
        let divisor = Ball::of(f64::from(k) * (f64::from(order) + f64::from(k)));
        if kind == Kind::Second {
            let slope = Ball::of((2 * k + order).into());
            above_slope = above_slope * divisor + above * slope;
            below_slope = below_slope * divisor + below * slope;
        }
        power = power * ratio;
        (above, below) = (above * divisor + power, below * divisor);
        if power.exponent < below.exponent - aim {
            break;
        }
    }
    // By now the terms alternate and fall, so the last bounds the rest. Those of S' are under 16
    // times as large.
    let inverse = below.recip();
    let (sum, last) = (above * inverse, (power * inverse).size_bound());
    [sum.widened(last), ((above_slope - sum * below_slope) * inverse).widened(last + 4)]
}

/// For `0 < x < 128`, and for the second kind an order of 0 or 1.
#[inline(never)]
pub fn sum<const N: usize>(kind: Kind, order: u32, x: f64) -> Ball<N> {
    let [mut sum, slope] = sums(kind, order, x);
    let x = Ball::of(x);
    if kind == Kind::First {
        let mut factorial = Ball::of(1.0);
        for k in 1..=order {
            (sum, factorial) = (sum * x.scaled(-1), factorial * Ball::of(k.into()));
        }
        return if order < 2 { sum } else { sum / factorial };
    }
    let logarithm = (x.ln() - Ball::constant(&MULTIWORD_LOG_OFFSET)).scaled(1);
    sum = (logarithm - Ball::of(order.into())) * sum + slope;
    if order == 1 {
        sum = sum * x.scaled(-1) - x.recip().scaled(1);
    }
    let root = Ball::constant(&multiword::INVERSE_SQRT_PI);
    sum * root * root
}
