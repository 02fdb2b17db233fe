//! The gamma function and its logarithm. Up to a size of 17, the recurrence takes x to a number near
//! 2 + j/8, about which ln Γ has a tabulated series. Beyond that, Stirling's series serves, and a
//! negative x is reflected: Γ(x) = π/(sin πx·|x|·Γ(|x|)).

use super::{Fixed, sinpi};
use crate::accurate::limbs::Limbs;
use crate::tables::gamma::{LOG_HEADS, LOG_TAILS, MULTIWORD_STIRLING_OFFSET, STIRLING_TAIL};
use crate::tables::multiword::TWO_OVER_PI;
use core::ops::Range;

pub(super) const LARGE: f64 = 17.0;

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

/// A number x of a size under [`LARGE`], as 2 + row/8 + h − steps, where |h| ≤ 1/16.
pub(super) struct Reduced {
    x: f64,
    pub row: usize,
    h: Fixed,
    pub steps: i32,
}

impl Reduced {
    #[inline(always)]
    pub fn of(x: f64) -> Self {
        let eighths = crate::exact::roundeven(8.0 * x);
        let (row, steps) = (eighths as i32 & 7, 2 - (eighths as i32 >> 3));
        Self { x, row: row as usize, h: Fixed::of(x - 0.125 * eighths), steps }
    }

    /// h for a series. The exponent of 1/16 itself would be beyond its reach.
    #[inline(always)]
    pub fn offset(&self) -> Fixed {
        let Self { h, .. } = *self;
        if h.exponent > -4 { Fixed::new(-4, u128::MAX, 1.0).signed(h.negative) } else { h }
    }

    /// The i of the numbers x + i that the recurrence passes.
    #[inline(always)]
    pub fn range(&self) -> Range<i32> {
        self.steps.min(0)..self.steps.max(0)
    }

    /// x + i, normalized.
    #[inline(always)]
    pub fn factor(&self, i: i32) -> Fixed {
        if i == 0 || self.x.abs() >= 1.0 {
            Fixed::of(self.x + f64::from(i))
        } else {
            (Fixed::of(self.x) + Fixed::of(i.into())).normalized()
        }
    }

    /// ln Γ(x + steps). Beside the zero at 2, the error stays relative.
    #[inline(always)]
    fn log(&self) -> Fixed {
        let [value, slope] = LOG_HEADS[self.row].map(|part| Fixed::new(0, part, 0.5));
        let tail = (-self.offset()).series(&LOG_TAILS[self.row]);
        let change = self.h * slope.plus_smaller(self.h * tail);
        if self.row == 0 { change } else { value.plus_smaller(change) }
    }

    /// The product of the factors. A single one stays exact, so that its logarithm keeps its bits
    /// beside 1.
    #[inline(always)]
    fn product(&self) -> Fixed {
        // Taking two factors at a time halves the chain of products that wait for each other.
        let pairs = self.range().step_by(2).map(|i| {
            let (first, is_last) = (self.factor(i), i + 1 == self.range().end);
            if is_last { first } else { first * self.factor(i + 1) }
        });
        pairs.reduce(|product, pair| (product * pair).normalized()).unwrap_or(Fixed::ONE)
    }
}

#[inline(always)]
fn parts(x: f64) -> Parts {
    if x.abs() < LARGE {
        let reduced = Reduced::of(x);
        Parts { factor: reduced.product(), log: reduced.log(), divides: reduced.steps > 0 }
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
