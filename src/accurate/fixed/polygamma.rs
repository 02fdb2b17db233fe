//! The first two derivatives of ln Γ, by differentiating each method of `gamma`. `ORDER` is 1 for ψ
//! and 2 for ψ′.

use super::gamma::{LARGE, Reduced};
use super::{Fixed, cospi, sinpi};
use crate::tables::gamma::{LOG_HEADS, LOG_TAILS, STIRLING_TAIL};
use crate::tables::multiword::{PI, Series};

impl<const HEAD: usize, const TAIL: usize> Series<HEAD, TAIL> {
    /// With coefficient k times what `order` derivatives of the power `first + step·k` bring down,
    /// in size. For a negative power, `first` is its size plus `order − 1`.
    ///
    /// The last place grows by more than any of these factors, so the sums still fit, and the terms
    /// left out are still within their bound. But each coefficient errs by 1 more.
    const fn differentiated(&self, order: usize, first: usize, step: usize) -> Self {
        const fn factor(order: usize, power: usize) -> u128 {
            (if order == 1 { power } else { power * (power - 1) }) as u128
        }
        let shift = factor(order, first + step * (HEAD + TAIL)).ilog2() + 1;
        let (mut head, mut tail, mut k) = (self.head, self.tail, 0);
        while k < HEAD + TAIL {
            let factor = factor(order, first + step * k);
            if k < HEAD {
                head[k] =
                    (head[k] >> shift) * factor + ((head[k] % (1 << shift) * factor) >> shift);
            } else {
                tail[k - HEAD] = ((tail[k - HEAD] as u128 * factor) >> shift) as u64;
            }
            k += 1;
        }
        Self { reach: self.reach, exponent: self.exponent + shift as i32, head, tail }
    }
}

impl Fixed {
    /// The sum of a [`Series::differentiated`].
    #[inline(always)]
    fn derivative<const HEAD: usize, const TAIL: usize>(self, series: &Series<HEAD, TAIL>) -> Self {
        let sum = self.series(series);
        Self { radius: sum.radius + (HEAD + TAIL) as f64, ..sum }
    }
}

const fn rows<const HEAD: usize, const TAIL: usize>(
    tails: &[Series<HEAD, TAIL>; 8],
    order: usize,
) -> [Series<HEAD, TAIL>; 8] {
    let mut rows = [const { Series { reach: 0, exponent: 0, head: [0; _], tail: [0; _] } }; 8];
    let mut row = 0;
    while row < rows.len() {
        rows[row] = tails[row].differentiated(order, 2, 1);
        row += 1;
    }
    rows
}

/// For a size under [`LARGE`]. Each step of the recurrence adds ±1/(x + i), or its square.
#[inline(never)]
fn moderate<const ORDER: usize>(x: f64) -> Fixed {
    let reduced = Reduced::of(x);
    let tail = (-reduced.offset()).derivative(&const { rows(&LOG_TAILS, ORDER) }[reduced.row]);
    let (value, are_subtracted) = if ORDER == 1 {
        let slope = Fixed::new(0, LOG_HEADS[reduced.row][1], 0.5);
        (slope.plus_smaller(reduced.offset() * tail), reduced.steps > 0)
    } else {
        (tail, reduced.steps < 0)
    };
    // The sum is kept as a fraction, so that there is one division.
    let power = |i| {
        let factor = reduced.factor(i);
        if ORDER == 1 { factor } else { (factor * factor).normalized() }
    };
    let mut powers = reduced.range().map(power);
    let Some(first) = powers.next() else { return value };
    let [above, below] = powers.fold([Fixed::ONE, first], |[above, below], power| {
        [(above * power + below).normalized(), (below * power).normalized()]
    });
    value + (above / below).normalized().signed(are_subtracted)
}

/// ψ(z) = ln z − t/2 − t²·(…) and ψ′(z) = t + t²/2 + t³·(…), where t = 1/z.
#[inline(never)]
fn large<const ORDER: usize>(z: Fixed, is_shifted: bool) -> Fixed {
    let t = z.inverse_root::<1>().normalized();
    let tail = (-(t * t)).derivative(&const { STIRLING_TAIL.differentiated(ORDER, ORDER, 2) });
    // At z + 1, the term with 1/2 has the other sign.
    let rest = t * (Fixed::ONE.scaled(-1).signed(is_shifted) + t * tail);
    if ORDER == 1 { z.ln() - rest } else { t * (Fixed::ONE + rest).normalized() }
}

pub fn digamma(x: f64) -> Fixed {
    if x.abs() < LARGE {
        return moderate::<1>(x);
    }
    let value = large::<1>(Fixed::of(x.abs()), x < 0.0);
    if x > 0.0 {
        return value;
    }
    // ψ(x) = ψ(1 − x) − π·cot πx
    value - (Fixed::constant(&PI) / sinpi(x)).normalized() * cospi(x)
}

pub fn trigamma(x: f64) -> Fixed {
    if x.abs() < LARGE {
        return moderate::<2>(x);
    }
    let value = large::<2>(Fixed::of(x.abs()), x < 0.0);
    if x > 0.0 {
        return value;
    }
    // ψ′(x) = (π/sin πx)² − ψ′(1 − x)
    let cosecant = (Fixed::constant(&PI) / sinpi(x)).normalized();
    cosecant * cosecant - value
}
