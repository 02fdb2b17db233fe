//! Either kind C at x, from C0 and C1 at the nearest tabulated point a, the *anchor*.
//!
//! With ρ = (x/a)² − 1 and w = ρ·a/2, the multiplication theorem (DLMF 10.23.1) gives
//!
//! ```text
//! C0(x) = C0(a) − w·Σ Q[k]/(k + 1)
//! C1(x) = x/a·Σ Q[k],                 where Q[k] = C_(k+1)(a)·(−w)^k/k!
//! ```
//!
//! The recurrence in the order yields every term from those two values, so the table is small:
//!
//! ```text
//! Q[0] = C1(a),   Q[1] = w·C0(a) − ρ·Q[0],   Q[k + 1] = −ρ·Q[k] − w²/(k·(k + 1))·Q[k − 1]
//! ```
//!
//! For the modified functions I0 and I1, −w in Q[k], −w in the first sum and −w² change their signs.
//!
//! The terms are integers in units of 2^-126, and the sum of their sizes is under 2.

use crate::accurate::BesselKind as Kind;
use crate::accurate::fixed::number::{Fixed, mask, mul_high};
use crate::tables::bessel::{ANCHORS, MODIFIED_ANCHORS};
use core::ops::{Add, Not, Range, Sub};

pub const RANGE: Range<f64> = 0.5..64.5;

/// More than the slowest sum takes, which is that of Y at |ρ| = 0.064.
const MOST_STEPS: usize = 34;

/// 1/n as a fraction of 2^128, too small by 1 at most. A sum has no use for n = 0.
static INVERSES: [u128; 65] = {
    let (mut table, mut n) = ([0; _], 1);
    while n < table.len() {
        table[n] = u128::MAX / n as u128;
        n += 1;
    }
    table
};

/// 1/(k·(k + 1)) = 1/k − 1/(k + 1), to within 1.
#[inline(always)]
fn weight(k: usize) -> u128 {
    INVERSES[k] - INVERSES[k + 1]
}

/// How a table's anchors are spread: evenly in each binade, but at most 1 apart.
struct Grid {
    /// A binade has 2^this many.
    bits: i32,
    /// What an error in one term adds to the errors of all: 1/(1 − |ρ| − w²/2).
    gain: f64,
    is_modified: bool,
}

/// The terms of Y fall only as powers of ρ. Here |ρ| < 0.064 and |w| < 0.51.
const DENSE: Grid = Grid { bits: 4, gain: 1.25, is_modified: false };
/// Those of I fall as w^k/k!. Here |ρ| < 0.27 and |w| < 0.54.
const SPARSE: Grid = Grid { bits: 2, gain: 1.72, is_modified: true };

/// The error of one step: 3 for each of two products, and 1 for negating by inverting the bits. In
/// the sum for C0 it counts half at most, which leaves room for the product with 1/(k + 1).
const STEP_ERROR: f64 = 7.0;
/// The sum ends once two terms in a row are under 2^this.
const NEGLIGIBLE_BITS: u32 = 6;
/// The other errors: 1 for the two tabulated values, 3 for the weights and inverses, and 27 for
/// taking the terms after the last one computed as zeros.
const OTHER_ERRORS: f64 = 31.0;

/// The integers that hold terms: 128 bits at first, and 64 once they fit.
trait Term: Copy + Add<Output = Self> + Sub<Output = Self> + Not<Output = Self> {
    /// Times a fraction of 2^128, too small or too large by under 3.
    fn times(self, fraction: u128) -> Self;
    fn is_under(self, bits: u32) -> bool;

    /// Times a number whose exponent is 0.
    #[inline(always)]
    fn times_signed(self, factor: Fixed) -> Self {
        let product = self.times(factor.mantissa);
        if factor.negative { !product } else { product }
    }
}

impl Term for i128 {
    #[inline(always)]
    fn times(self, fraction: u128) -> Self {
        mul_high(self as u128, fraction).wrapping_sub(mask(self < 0) & fraction) as Self
    }

    #[inline(always)]
    fn is_under(self, bits: u32) -> bool {
        (-1 << bits..1 << bits).contains(&self)
    }
}

impl Term for i64 {
    #[inline(always)]
    fn times(self, fraction: u128) -> Self {
        ((i128::from(self) * (fraction >> 64) as i128) >> 64) as Self
    }

    #[inline(always)]
    fn is_under(self, bits: u32) -> bool {
        (-1 << bits..1 << bits).contains(&self)
    }
}

/// The sum of the terms before Q[k], and the two terms that the recurrence goes on from.
struct PartialSum<T> {
    k: usize,
    sum: T,
    /// Q[k − 1] and Q[k].
    terms: [T; 2],
}

impl<T: Term> PartialSum<T> {
    /// Adds terms until two in a row are under `2^bits`, and returns whether it came to that.
    #[inline(always)]
    fn extend(&mut self, is_first_order: bool, [rho, square]: [Fixed; 2], bits: u32) -> bool {
        while self.k < MOST_STEPS {
            let (k, [before, term]) = (self.k, self.terms);
            if before.is_under(bits) && term.is_under(bits) {
                return true;
            }
            self.sum = self.sum + if is_first_order { term } else { term.times(INVERSES[k + 1]) };
            let second = before.times(mul_high(square.mantissa, weight(k)));
            let first = term.times_signed(-rho);
            let next = if square.negative { first - second } else { first + second };
            (self.k, self.terms) = (k + 1, [term, next]);
        }
        false
    }
}

#[inline(always)]
fn of_term(term: i128, radius: f64) -> Fixed {
    Fixed::new(2, term.unsigned_abs(), radius).signed(term < 0)
}

/// The function at x, given its values in each row; and x − a.
#[inline(always)]
fn from_anchor(
    Grid { bits, gain, is_modified }: Grid,
    is_first_order: bool,
    x: f64,
    values: impl Fn(usize) -> [i128; 2],
) -> [Fixed; 2] {
    // x = (m + d)·2^spacing, for an integer m from 2^bits to 64 and |d| ≤ 1/2.
    let x = Fixed::of(x);
    let spacing = (x.exponent - 1 - bits).min(0);
    let scaled = x.mantissa >> (64 - x.exponent + spacing);
    let (m, d) = (((scaled + (1 << 63)) >> 64) as usize, scaled as i64);
    let d = Fixed::new(0, u128::from(d.unsigned_abs()) << 64, 0.0).signed(d < 0);
    let [c0, c1] = values(m + (((spacing + bits + 1) as usize) << bits) - (1 << bits));

    // With η = x/a − 1, ρ is 2η·(1 + η/2) and w is (x − a)·(1 + η/2).
    let eta = d * Fixed::new(0, INVERSES[m], 1.0).at(1 - bits);
    let mean = Fixed::ONE.plus_smaller(eta.scaled(-1));
    let (rho, w) = ((eta * mean).scaled(1).at(0), (d * mean).at(0).scaled(spacing));
    let (w_as_fraction, square) = (w.at(0), (w * w).at(0).abs().signed(!is_modified));

    let second = c0.times_signed(w_as_fraction) - c1.times_signed(rho);
    let mut head = PartialSum { k: 1, sum: c1, terms: [c1, second] };
    let fits = head.extend(is_first_order, [rho, square], 62);
    let mut tail = PartialSum { k: head.k, sum: 0, terms: head.terms.map(|term| term as i64) };
    let has_ended = fits && tail.extend(is_first_order, [rho, square], NEGLIGIBLE_BITS);

    // A factor's last place is a quarter of a term's, and it multiplies terms that add up to under 2.
    let of_factors = 0.5 * (rho.radius + w_as_fraction.radius + square.radius);
    // The last term computed is not in the sum.
    let left_out = tail.terms[1].unsigned_abs() as f64;
    let radius = gain * (STEP_ERROR * (tail.k + 1) as f64 + OTHER_ERRORS + of_factors) + left_out;
    let sum = of_term(head.sum + i128::from(tail.sum), radius).provided(has_ended);
    let value = if is_first_order {
        sum.plus_smaller(eta * sum)
    } else {
        of_term(c0, 0.5) + (w * sum).signed(!is_modified)
    };
    [value, d.scaled(spacing)]
}

/// For an x in [`RANGE`].
#[inline(never)]
pub fn bessel(kind: Kind, is_first_order: bool, x: f64) -> Fixed {
    from_anchor(DENSE, is_first_order, x, |row| ANCHORS[row][kind as usize])[0]
}

/// e^−x·I(x), for an x in [`RANGE`]. The table has e^−a·I(a).
#[inline(never)]
pub fn scaled_modified(is_first_order: bool, x: f64) -> Fixed {
    let [value, distance] = from_anchor(SPARSE, is_first_order, x, |row| MODIFIED_ANCHORS[row]);
    value.normalized() * (-distance).exp()
}
