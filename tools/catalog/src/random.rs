//! Seeded numbers, the same on every target.

use crate::Real;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// How one argument is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    /// Uniform on the interval.
    Uniform(f64, f64),
    /// `2^[a, b]`, uniform in the exponent.
    Binades(i32, i32),
    /// `±2^[a, b]`, uniform in the exponent.
    SignedBinades(i32, i32),
    /// An `i32` argument, with both ends included.
    Integers(i32, i32),
}

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.random()
    }

    /// With both ends included.
    #[inline]
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        self.0.random_range(low..=high)
    }

    #[inline]
    pub fn one_in(&mut self, count: u32) -> bool {
        self.0.random_range(0..count) == 0
    }

    #[inline]
    pub fn pick<E: Copy>(&mut self, choices: &[E]) -> E {
        choices[self.0.random_range(0..choices.len() as u32) as usize]
    }

    /// `value` or its negation.
    #[inline]
    pub fn signed<T: Real>(&mut self, value: T) -> T {
        T::with_bits(value.bits() ^ self.bits() & T::SIGN)
    }

    /// A number with any significand in the binade of `2^exponent`, subnormal if need be.
    #[inline]
    pub fn in_binade<T: Real>(&mut self, exponent: i32) -> T {
        let power = T::power_of_two(exponent.min(T::MAX_EXPONENT)).bits();
        T::with_bits(power | self.bits() & T::FRACTION.min(power - 1))
    }

    /// Uniform on the interval.
    #[inline]
    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    #[inline]
    pub fn draw<T: Real>(&mut self, distribution: Distribution) -> T {
        match distribution {
            Distribution::Uniform(low, high) => T::of(self.uniform(low, high)),
            Distribution::Binades(low, high) => {
                let exponent = self.between(low, high - 1);
                self.in_binade(exponent)
            }
            Distribution::SignedBinades(low, high) => {
                let size = self.draw(Distribution::Binades(low, high));
                self.signed(size)
            }
            Distribution::Integers(low, high) => T::carrying(self.between(low, high)),
        }
    }
}
