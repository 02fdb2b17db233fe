//! Power series in fixed point, which is several times faster than a sum of balls.

use super::MOST_LIMBS;
use super::ball::{Ball, at_least_pow2};
use super::limbs::Limbs;

/// A number in (0, 1] with one bit before the point, too small by under two last places.
type Coefficient = Limbs<MOST_LIMBS>;

const fn divided(mut x: Coefficient, divisor: usize) -> Coefficient {
    let (mut remainder, mut index) = (0_u128, MOST_LIMBS);
    while index > 0 {
        index -= 1;
        let part = remainder << 64 | x.0[index] as u128;
        x.0[index] = (part / divisor as u128) as u64;
        remainder = part % divisor as u128;
    }
    x
}

/// Coefficients, each with its count of leading zeros.
pub struct Coefficients<const COUNT: usize> {
    values: [Coefficient; COUNT],
    zeros: [u16; COUNT],
}

impl<const COUNT: usize> Coefficients<COUNT> {
    const fn new(factorials: bool) -> Self {
        let mut one = Limbs::ZERO;
        one.0[MOST_LIMBS - 1] = 1 << 63;
        let mut table = Self { values: [one; COUNT], zeros: [0; COUNT] };
        let mut k = 1;
        while k < COUNT {
            let value =
                if factorials { divided(table.values[k - 1], k) } else { divided(one, 2 * k + 1) };
            let mut index = MOST_LIMBS;
            while index > 0 && table.zeros[k] as usize == 64 * (MOST_LIMBS - index) {
                index -= 1;
                table.zeros[k] += value.0[index].leading_zeros() as u16;
            }
            table.values[k] = value;
            k += 1;
        }
        table
    }
}

/// 1/k!
pub static INVERSE_FACTORIALS: Coefficients<104> = Coefficients::new(true);
/// 1/(2k + 1)
pub static INVERSE_ODDS: Coefficients<216> = Coefficients::new(false);

impl<const N: usize> Ball<N> {
    /// `Σ c[first + k·step]·x^k`, for `|x| < 2/3`. The sum is under 2, and the sums of its tails
    /// under 1. If the table runs out first, the radius is infinite.
    pub(super) fn series<const COUNT: usize>(
        self,
        c: &Coefficients<COUNT>,
        first: usize,
        step: usize,
    ) -> Self {
        // From a tangent of the logarithm, |x| ≤ 2^(−gain/64).
        let gain =
            64 * (-self.exponent).clamp(0, 1024) + (122.0 - 128.0 * self.fraction()) as i32 - 1;
        let negligible = |k: &usize| {
            64 * i32::from(c.zeros[first + k * step]) + *k as i32 * gain >= 64 * Self::BITS
        };
        let terms = (1..(COUNT - first) / step).find(negligible);
        let Some(terms) = terms.filter(|_| self.exponent <= 0) else {
            return Self { radius: f64::INFINITY, ..self };
        };

        let x = self.mantissa.shift_right(-self.exponent as u32);
        let mut sum = Limbs::ZERO;
        for k in (0..terms).rev() {
            let (coefficient, product) =
                (Limbs::top_of(&c.values[first + k * step].0), x.mul_high(sum));
            sum = if self.negative {
                coefficient.overflowing_sub(product).0
            } else {
                coefficient.overflowing_add(product).0
            };
        }
        // In last places of the sum, a step errs by 2 for the coefficient, 1 for the product and
        // half the error of x. The terms left out start under 1. Each sums to under 3 times itself.
        let x_error = self.radius * at_least_pow2(self.exponent) + 1.0;
        Self::new(false, 1, sum, 3.0 * (4.0 + 0.5 * x_error))
    }
}
