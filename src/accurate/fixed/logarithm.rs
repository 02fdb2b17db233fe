//! log2(2^k·m) = k − log2(c) + r·P(r), where c is a tabulated number near 1/m, r = m·c − 1 and
//! |r| < 1/512.

use super::Fixed;
use crate::tables::multiword::{LN_2, LOG2_1P, LOG2_ROWS, LOG10_2, RECIPROCALS};

impl Fixed {
    /// `log2(1 + x)`, for `|x| < 1/512`.
    #[inline(always)]
    fn log2_near_one(self) -> Self {
        self * (-self).series(&LOG2_1P)
    }

    /// The logarithm of the magnitude, provided that the number is normalized.
    #[inline(never)]
    pub fn log2(self) -> Self {
        // The row is the nearest to m, from 0 for 1 to 256 for 2.
        let (k, row) = (self.exponent - 1, ((self.high() >> 54) as usize % 512).div_ceil(2));
        if 256 * i64::from(k) + row as i64 == 0 {
            return (self.abs() - Self::ONE).normalized().log2_near_one();
        }
        let m = Self::new(1, self.mantissa, self.radius);
        let c = Self::new(0, u128::from(RECIPROCALS[row]) << 96, 0.0);
        let (steps, r) = (m * c).split(-8);
        let whole = Self::of(k.into()) + Self::new(1, LOG2_ROWS[row], 0.5);
        whole.plus_smaller(r.log2_near_one()).provided(steps == 256)
    }

    /// The natural logarithm of the magnitude.
    pub fn ln(self) -> Self {
        self.normalized().log2() * Self::constant(&LN_2)
    }

    /// ln(1 + x), for a normalized x.
    #[inline(always)]
    pub fn ln_1p(self) -> Self {
        if self.exponent <= LOG2_1P.reach {
            self * Self::constant(&LN_2) * (-self).series(&LOG2_1P)
        } else {
            (Self::ONE + self).ln()
        }
    }
}

pub fn log(x: f64) -> Fixed {
    Fixed::of(x).log2() * Fixed::constant(&LN_2)
}

pub fn log2(x: f64) -> Fixed {
    Fixed::of(x).log2()
}

pub fn log10(x: f64) -> Fixed {
    Fixed::of(x).log2() * Fixed::constant(&LOG10_2)
}

pub fn log1p(x: f64) -> Fixed {
    Fixed::of(x).ln_1p()
}
