//! Quotients and roots, all from Newton's iteration for `x^(−1/k)`.

use super::ball::Ball;
use super::dyadic::Dyadic;
use super::limbs::Limbs;
use crate::format::{Format, pow2};
use core::ops::Div;

impl<const N: usize> Ball<N> {
    /// `|x|^(−1/K)`, for `K` from 1 to 3. With two limbs it is good to about 100 bits.
    fn inverse_root<const K: i32>(self) -> Self {
        let x = self.abs();
        let m = x.fraction().max(0.5) * pow2(x.exponent.rem_euclid(K));
        let (guess, share) = match K {
            1 => (1.0 / m, Self::of(1.0)),
            2 => (1.0 / m.square_root(), Self::of(0.5)),
            _ => {
                let guess =
                    (0..6).fold(1.2 - 0.15 * m, |y, _| y + y * (1.0 - m * y * y * y) * (1.0 / 3.0));
                (guess, Self::new(false, 0, Limbs([u64::MAX / 3; N]), 1.0))
            }
        };

        // With e = 1 − x·y^K and |e| ≤ 1/2, the root is y·(1 − e)^(−1/K), which is within y·2e² of
        // y·(1 + e/K).
        let mut root = Self::of(guess).scaled(-x.exponent.div_euclid(K));
        for _ in 0..if N == 2 { 1 } else { N.ilog2() + 1 } {
            let y = root.centre();
            let e = Self::of(1.0) - (0..K).fold(x, |product, _| product * y);
            let step = if K == 1 { y * e } else { y * e * share };
            let size = e.size_bound();
            root =
                (y + step).widened(if size < 0 { y.exponent + 2 * size + 1 } else { i32::MAX / 2 });
        }
        root
    }

    pub fn recip(self) -> Self {
        self.inverse_root::<1>().signed(self.negative)
    }

    /// The square root of the magnitude. A ball with zero at its centre gives one that contains zero.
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

/// Never a tie: the cube of a midpoint has 162 bits, so it is no float. That also keeps a root
/// 2^-164 from every midpoint, so 256 bits always decide, and a program need not link more.
pub fn cbrt<T: Format>(x: f64) -> T {
    fn formula<const N: usize>(x: f64) -> Ball<N> {
        let inverse = Ball::of(x).inverse_root::<3>();
        Ball::of(x) * inverse * inverse
    }
    formula::<2>(x).round().unwrap_or_else(|| formula::<4>(x).round_centre())
}

// Never a tie: no float is the inverse square of an odd number one bit longer than a float.
rounded! {
    rsqrt(x) = x.inverse_root::<2>();
}

/// The hypotenuse, if it is an integer in units of the legs' lowest set bit, and the legs are under
/// 2^60 in those units. Every tie is: one leg is odd, so the hypotenuse is odd too, and has at most
/// 54 bits.
fn exact_hypotenuse(x: f64, y: f64) -> Option<Dyadic> {
    let (x, y) = (Dyadic::of(x).reduced(), Dyadic::of(y).reduced());
    let exponent = x.exponent.min(y.exponent);
    let square = |leg: Dyadic| {
        let shift = (leg.exponent - exponent) as u32;
        (shift + 68 <= leg.mantissa.leading_zeros()).then(|| (leg.mantissa << shift).pow(2))
    };
    let sum = square(x)? + square(y)?;
    let mantissa = sum.isqrt();
    (mantissa * mantissa == sum).then_some(Dyadic { negative: false, mantissa, exponent })
}

pub fn hypot<T: Format>(x: f64, y: f64) -> T {
    fn formula<const N: usize>(x: f64, y: f64) -> Ball<N> {
        let (x, y) = (Ball::of(x), Ball::of(y));
        (x * x + y * y).sqrt()
    }
    exact_hypotenuse(x, y).map_or_else(|| widening!(formula(x, y)), Dyadic::round)
}
