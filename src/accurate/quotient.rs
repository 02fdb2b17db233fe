//! Quotients and square roots of balls, by Newton's iteration for `x^(−1/k)`.

use super::ball::Ball;
use super::fixed::Fixed;
use super::limbs::Limbs;
use core::ops::Div;

impl<const N: usize> Ball<N> {
    /// `|x|^(−1/K)`, for `K` of 1 or 2.
    fn inverse_root<const K: i32>(self) -> Self {
        // The guess has over 120 good bits, and each step doubles them.
        let x = self.abs();
        let guess = Fixed::new(x.exponent, x.mantissa.high(), 0.0).inverse_root::<K>().normalized();
        let mantissa = Limbs::from_high(guess.mantissa);
        let mut root = Self { negative: false, exponent: guess.exponent, mantissa, radius: 0.0 };

        // With e = 1 − x·y^K and |e| ≤ 1/2, the root is y·(1 − e)^(−1/K), which is within y·2e² of
        // y·(1 + e/K).
        for _ in 0..(N.ilog2() - 1).max(1) {
            let y = root.centre();
            let e = Self::of(1.0) - (0..K).fold(x, |product, _| product * y);
            let size = e.size_bound();
            if size >= 0 {
                return Self { radius: f64::INFINITY, ..y };
            }
            root = (y + (y * e).scaled(1 - K)).widened(y.exponent + 2 * size + 1);
        }
        root
    }

    pub fn recip(self) -> Self {
        self.inverse_root::<1>().signed(self.negative)
    }

    /// The square root of the magnitude. A ball with zero at its centre gives one that contains
    /// zero.
    pub fn sqrt(self) -> Self {
        if self.mantissa == Limbs::ZERO {
            let exponent = self.size_bound().div_euclid(2) + 1;
            return Self {
                negative: false,
                exponent: exponent + Self::BITS,
                mantissa: Limbs::ZERO,
                radius: 1.0,
            };
        }
        self.abs() * self.inverse_root::<2>()
    }
}

impl<const N: usize> Div for Ball<N> {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl)]
    fn div(self, divisor: Self) -> Self {
        self * divisor.recip()
    }
}
