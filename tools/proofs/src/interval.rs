//! Intervals for hypotheses, and for choosing among lemmas. Their arithmetic is not rigorous, and
//! need not be: Gappa computes every bound again.

use rug::float::Round;
use rug::{Float, Rational};
use std::ops::{Add, Mul};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    /// No member is nearer to zero.
    pub least: f64,
}

pub fn between(low: f64, high: f64) -> Interval {
    Interval { low, high, least: low.max(-high).max(0.0) }
}

/// The numbers up to this size, of either sign.
pub fn within(most: f64) -> Interval {
    between(-most, most)
}

/// The numbers between these sizes, of either sign.
pub fn sizes(least: f64, most: f64) -> Interval {
    Interval { least, ..within(most) }
}

pub const ANYTHING: Interval = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY, least: 0.0 };

/// Zero times an unbounded end is zero, and a product of bounded ends is bounded.
fn times(a: f64, b: f64) -> f64 {
    match a * b {
        _ if a == 0.0 || b == 0.0 => 0.0,
        product if a.is_finite() && b.is_finite() => product.clamp(f64::MIN / 4.0, f64::MAX / 4.0),
        product => product,
    }
}

impl Interval {
    pub fn most(self) -> f64 {
        self.high.max(-self.low)
    }

    /// Whether it has both signs, but stays clear of zero.
    pub fn has_gap(self) -> bool {
        self.low < 0.0 && self.high > 0.0 && self.least > 0.0
    }

    pub fn contains(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high && self.least <= other.least
    }

    /// The width, or the spread of the sizes if zero is kept out.
    pub fn spread(self) -> f64 {
        if self.least > 0.0 { self.most() - self.least } else { self.high - self.low }
    }

    /// Divides, and unlike the other operations rounds outward.
    pub fn over(self, divisor: &Rational) -> Self {
        let quotient = |end: f64, round| {
            Float::with_val_round(53, &Float::with_val(53, end) / divisor, round)
                .0
                .to_f64_round(round)
        };
        let (low, high) = if *divisor > 0 { (self.low, self.high) } else { (self.high, self.low) };
        let least = quotient(self.least, Round::Zero).abs();
        Self { low: quotient(low, Round::Down), high: quotient(high, Round::Up), least }
    }

    pub fn inverse(self) -> Self {
        if self.low >= 0.0 {
            between(1.0 / self.high, 1.0 / self.low.abs())
        } else if self.high <= 0.0 {
            between(-1.0 / self.high.abs(), 1.0 / self.low)
        } else {
            sizes(1.0 / self.most(), 1.0 / self.least)
        }
    }

    pub fn pow(self, exponent: i32) -> Self {
        let (base, count) = (if exponent < 0 { self.inverse() } else { self }, exponent.abs());
        let square = between(base.least * base.least, base.most() * base.most());
        (0..count / 2)
            .fold(if count % 2 == 1 { base } else { between(1.0, 1.0) }, |it, _| it * square)
    }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let sum = between(self.low + other.low, self.high + other.high);
        Self {
            least: sum.least.max(self.least - other.most()).max(other.least - self.most()),
            ..sum
        }
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b) = (times(self.low, other.low), times(self.low, other.high));
        let (c, d) = (times(self.high, other.low), times(self.high, other.high));
        Self {
            low: a.min(b).min(c.min(d)),
            high: a.max(b).max(c.max(d)),
            least: times(self.least, other.least),
        }
    }
}
