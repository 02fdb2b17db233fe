//! Generated power series, each cut to the terms that matter within its reach.

use super::number::{Fixed, mask, mul_high};
use crate::format::pow2;
use crate::tables::multiword::{Series, TRUNCATION};

impl Fixed {
    /// The sum of the series, provided that the exponent is within its reach.
    #[inline(always)]
    pub(super) fn series<const HEAD: usize, const TAIL: usize>(
        self,
        series: &Series<HEAD, TAIL>,
    ) -> Self {
        // The argument as a fraction of the reach. The shift adds at most 1 to its error.
        let u = self.mantissa >> (series.reach - self.exponent).clamp(0, 127);
        let square = mul_high(u, u);

        // Horner's rule runs on the even and the odd terms side by side, which halves the wait. The
        // two sums change places at each step. They stay in 64 bits for as long as they fit.
        let (mut even, mut odd) = (0, 0);
        for coefficient in series.tail.iter().rev() {
            (even, odd) = (coefficient + (((square >> 64) * u128::from(odd)) >> 64) as u64, even);
        }
        let (mut even, mut odd) = (u128::from(even), u128::from(odd));
        for coefficient in series.head.iter().rev() {
            (even, odd) = (coefficient + mul_high(square, odd), even);
        }
        let sum = even.wrapping_add(mul_high(u, odd) ^ mask(self.negative));

        // In last places, each term errs by 1/2 for its coefficient and 3 for its product, and no
        // later step magnifies that. The square's error adds under 3, and the inverted bits 1.
        let evaluation = 3.5 * (HEAD + TAIL) as f64 + 4.0;
        // The coefficients fall by a factor of 4 or more, so the slope is under twice its own at 0.
        let slope = ((series.head[1] >> 66) as i64 + 1) as f64 * pow2(-61);
        Self::new(series.exponent, sum, evaluation + TRUNCATION + slope + slope * self.radius)
            .provided(self.exponent <= series.reach && self.radius < Self::SMALL_RADIUS)
    }

    /// Whether the number's square is within the reach of the series.
    #[inline(always)]
    pub(super) fn square_fits<const HEAD: usize, const TAIL: usize>(
        self,
        series: &Series<HEAD, TAIL>,
    ) -> bool {
        2 * self.exponent <= series.reach
    }
}
