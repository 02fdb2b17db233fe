//! The recurrence f(k + 1) = 2k/x·f(k) − f(k − 1), which both kinds obey, with its errors bounded.
//!
//! Plain ball arithmetic would lose up to a bit in each step, since it cannot see that the errors
//! cancel as the values do. So there is one way for each side of k = x.

use super::Kind;
use crate::accurate::ball::{Ball, at_least_pow2};
use crate::exact::sqrt;
use crate::format::pow2;
use crate::tables::multiword;
use core::ops::{Add, Div, Mul, Sub};

/// A number with a bound on its error, which each operation keeps.
pub trait Enclosure:
    Copy + From<f64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// The bits that a limit is followed to.
    const GOAL: i32;

    fn two_over_pi() -> Self;
    /// About the base-2 logarithm of the size, unless it has overflowed.
    fn scale(self) -> Option<i32>;
    /// The centre as an exact number, and the error.
    fn split(self) -> (Self, f64);
    /// With the size of `other` added to the error.
    fn give_or_take(self, other: Self) -> Self;
}

impl<const N: usize> Enclosure for Ball<N> {
    const GOAL: i32 = Self::BITS * 5 / 8;

    fn two_over_pi() -> Self {
        let root = Self::constant(&multiword::INVERSE_SQRT_PI);
        (root * root).scaled(1)
    }

    fn scale(self) -> Option<i32> {
        Some(self.exponent)
    }

    fn split(self) -> (Self, f64) {
        (self.centre(), self.radius * at_least_pow2(self.exponent - Self::BITS))
    }

    fn give_or_take(self, other: Self) -> Self {
        self.widened(other.size_bound())
    }
}

/// More steps past an order than any [`Enclosure::GOAL`] takes.
const MOST_FURTHER_STEPS: u32 = 1 << 16;

/// The values of one kind at two consecutive orders.
pub struct Recurrence<E> {
    x: f64,
    two_over_x: E,
    /// The higher order.
    order: u32,
    values: [E; 2],
}

impl<E: Enclosure> Recurrence<E> {
    /// From the values at `first` and the next order, which are of the kind that
    /// [`Kind::followed`] gives.
    pub fn from(first: u32, x: f64, values: [E; 2]) -> Self {
        Self { x, two_over_x: E::from(2.0) / E::from(x), order: first + 1, values }
    }

    /// The function of a higher order.
    #[inline(never)]
    pub fn reach(&mut self, kind: Kind, order: u32) -> E {
        self.oscillate(order.min((self.x - 1.0) as u32));
        let mut state = [self.values[1], self.values[1] - self.values[0]];
        for k in self.order..order {
            grow(&mut state, self.excess(k));
        }
        if kind.followed(order, self.x) == kind { state[0] } else { self.first_kind(order, state) }
    }

    /// Steps on the centres alone, up to an order n ≤ x − 1.
    ///
    /// An error at order k reaches order n times πx/2·(J_k·Y_n − Y_k·J_n), or with k ± 1 for k.
    /// Since J² + Y² < 2/(π·√(x² − n²)) for all these orders, that is under √(x/(x − n)).
    #[inline(never)]
    fn oscillate(&mut self, last: u32) {
        if last <= self.order {
            return;
        }
        // Values of about 1 keep the errors inside the range of `f64`.
        let unit = pow2(((self.x.to_bits() >> 52) as i32 - 1023) / 2);
        let [(mut before, first), (mut value, second)] =
            self.values.map(|value| (value * unit.into()).split());
        let mut errors = first + second;
        for k in self.order..last {
            let (next, error) = (self.two_over_x * f64::from(k).into() * value - before).split();
            (before, value, errors) = (value, next, errors + error);
        }
        let error = E::from(1.01 * errors * sqrt(self.x / (self.x - f64::from(last))));
        self.values = [before, value].map(|value| value.give_or_take(error) * (1.0 / unit).into());
        self.order = last;
    }

    /// 2k/x − 2.
    #[inline]
    fn excess(&self, k: u32) -> E {
        self.two_over_x * f64::from(k).into() - 2.0.into()
    }

    /// J_n, from Y at an order n ≥ x.
    ///
    /// Let P obey the recurrence, with P_n = 0 and P_(n+1) = 1. By the Wronskian, J_n is
    /// −2/(πx·Y_m)·(P_m ± Y_n/(Y_m − Y_(m−1))) for any higher m, since those differences grow.
    #[inline(never)]
    fn first_kind(&self, order: u32, mut second_kind: [E; 2]) -> E {
        let (start, mut p) = (second_kind[0], [E::from(1.0); 2]);
        grow(&mut second_kind, self.excess(order));
        for k in order + 1..order + MOST_FURTHER_STEPS {
            let gained = || Some(p[0].scale()? + second_kind[1].scale()? - start.scale()?);
            if gained().is_none_or(|bits| bits > E::GOAL) {
                break;
            }
            let excess = self.excess(k);
            grow(&mut second_kind, excess);
            grow(&mut p, excess);
        }
        let factor = E::two_over_pi() * self.two_over_x * (-0.5).into();
        factor * p[0].give_or_take(start / second_kind[1]) / second_kind[0]
    }
}

/// One step on a value and its difference from the last. Beyond x all terms have the same sign, so
/// the errors grow no faster than the values.
#[inline]
fn grow<E: Enclosure>([value, difference]: &mut [E; 2], excess: E) {
    *difference = *difference + excess * *value;
    *value = *value + *difference;
}
