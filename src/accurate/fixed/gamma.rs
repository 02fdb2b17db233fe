//! The gamma function and its logarithm. Up to a size of 17, the recurrence takes x to a number near
//! 2 + j/8, about which ln Γ has a tabulated series. Beyond that, Stirling's series serves, and a
//! negative x is reflected: Γ(x) = π/(sin πx·|x|·Γ(|x|)).

use super::{Fixed, sinpi};
use crate::accurate::limbs::Limbs;
use crate::tables::gamma::{LOG_HEADS, LOG_TAILS, MULTIWORD_STIRLING_OFFSET, STIRLING_TAIL};
use crate::tables::multiword::TWO_OVER_PI;
use core::ops::Range;

const LARGE: f64 = 17.0;

/// Γ(x) is e^log times or over the factor.
struct Parts {
    log: Fixed,
    factor: Fixed,
    divides: bool,
}

/// ln Γ(z) = (z − 1/2)·(ln z − 1) + ln √(2π) − 1/2 + the series, for z from [`LARGE`] on.
#[inline(never)]
fn stirling(z: f64) -> Fixed {
    const OFFSET: Fixed = Fixed::constant(&MULTIWORD_STIRLING_OFFSET);
    let (z, minus_half) = (Fixed::of(z), -Fixed::ONE.scaled(-1));
    let t = z.inverse_root::<1>().normalized();
    let rest = OFFSET.plus_smaller(minus_half).plus_smaller(t * (-(t * t)).series(&STIRLING_TAIL));
    // The factor ln 2 in the logarithm leaves the product room for the rest.
    (z.plus_smaller(minus_half) * z.ln().plus_smaller(-Fixed::ONE)).plus_smaller(rest).normalized()
}

/// ln Γ(2 + row/8 + h), for |h| ≤ 1/16. Beside the zero at 2, the error stays relative.
#[inline(always)]
fn from_table(row: usize, h: f64) -> Fixed {
    let ([value, slope], h) = (LOG_HEADS[row].map(|part| Fixed::new(0, part, 0.5)), Fixed::of(h));
    // The exponent of 1/16 itself is beyond the reach of the series.
    let within_reach =
        if h.exponent > -4 { Fixed::new(-4, u128::MAX, 1.0).signed(h.negative) } else { h };
    let change = h * slope.plus_smaller(h * (-within_reach).series(&LOG_TAILS[row]));
    if row == 0 { change } else { value.plus_smaller(change) }
}

/// The product of x + i over the steps i, which take x towards 2. A single factor x stays exact, so
/// that its logarithm keeps its bits beside 1.
#[inline(always)]
fn product(x: f64, steps: Range<i32>) -> Fixed {
    let factor = |i: i32| {
        let is_float = i == 0 || x.abs() >= 1.0;
        if is_float {
            Fixed::of(x + f64::from(i))
        } else {
            (Fixed::of(x) + Fixed::of(i.into())).normalized()
        }
    };
    // Taking two factors at a time halves the chain of products that wait for each other.
    let pair =
        |i| if i + 1 < steps.end { (factor(i) * factor(i + 1)).normalized() } else { factor(i) };
    let pairs = steps.clone().step_by(2).map(pair);
    pairs.reduce(|product, pair| (product * pair).normalized()).unwrap_or(Fixed::ONE)
}

#[inline(always)]
fn parts(x: f64) -> Parts {
    if x.abs() < LARGE {
        let eighths = crate::exact::roundeven(8.0 * x);
        let (row, steps) = (eighths as i32 & 7, 2 - (eighths as i32 >> 3));
        let factor = product(x, steps.min(0)..steps.max(0));
        Parts { log: from_table(row as usize, x - 0.125 * eighths), factor, divides: steps > 0 }
    } else if x > 0.0 {
        Parts { log: stirling(x), factor: Fixed::ONE, divides: false }
    } else {
        let over_pi = Fixed::of(-x) * Fixed::new(-1, Limbs(TWO_OVER_PI).high(), 1.0);
        Parts { log: -stirling(-x), factor: sinpi(x).normalized() * over_pi, divides: true }
    }
}

pub fn tgamma(x: f64) -> Fixed {
    let Parts { log, factor, divides } = parts(x);
    if divides { log.exp() / factor } else { log.exp() * factor }
}

/// ln|Γ(x)|. Beside a negative zero of the function, the sum cancels.
pub fn lgamma(x: f64) -> Fixed {
    let Parts { log, factor, divides } = parts(x);
    if x >= LARGE { log } else { log + factor.ln().normalized().signed(divides) }
}
