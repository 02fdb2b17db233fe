//! Quotients and square roots, from a guess in `f64` and one step of the third order.

use super::number::{Fixed, mul_high};
use crate::format::{Format, pow2};
use core::ops::Div;

impl Fixed {
    /// `|x|^(−1/K)`, for `K` of 1 or 2.
    #[inline(always)]
    pub fn inverse_root<const K: i32>(self) -> Self {
        let x = self.normalized();
        if x.mantissa >> 127 == 0 {
            return Self::UNKNOWN;
        }
        // The mantissa m is a fraction in [2^-K, 1), so its root is in (1, 2].
        let m = x.at(x.exponent + x.exponent.rem_euclid(K));

        // The guess y is too small by a relative 2^-50, give or take 2^-51, so it is under 2.
        let inverse = (pow2(62) - pow2(12)) / m.fraction();
        let guess = if K == 1 { inverse } else { inverse * m.fraction().square_root() };
        let y = u128::from((guess as i64 as u64) << 1);
        let power = if K == 1 { y << 64 } else { y * y };

        // With w = (1 − m·y^K)/K, the root is y·(1 + w + w²·(K + 1)/2 + …). In units of 2^-127, w
        // is too large by under 3 and the second term too small by under 3.01. The terms left out
        // are under 2^-15 while w is under 2^-48. The last product adds under 1.
        let w = (1_u128 << (128 - K)).wrapping_sub(mul_high(m.mantissa, power));
        let top = u128::from((w >> 16) as u64);
        let step = w.wrapping_add(((top * top) >> 96) * (K as u128 + 1));
        let root = (y << 63).wrapping_add(mul_high(y << 64, step));
        // The slope is at most 4, and the root's last place is 4 times that of m.
        Self::new(2 - m.exponent / K, root, 5.0 + 1.01 * m.radius)
            .provided(w >> 79 == 0 && m.radius < Self::SMALL_RADIUS)
    }

    /// The square root of the magnitude.
    pub fn sqrt(self) -> Self {
        self.abs().normalized() * self.inverse_root::<2>()
    }
}

impl Div for Fixed {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl)]
    fn div(self, divisor: Self) -> Self {
        self * divisor.inverse_root::<1>().signed(divisor.negative)
    }
}
