//! 2^x = 2^(k/256) · (1 + r·P(r)), where x = k/256 + r and |r| ≤ 1/512.

use super::Fixed;
use crate::tables::multiword::{EXP2_M1, EXP2_ROWS, LOG2_10, LOG2_E};

/// The rows are `2^STEP` apart.
const STEP: i32 = -8;

/// `2^(k/256 + r)`
#[inline(always)]
fn power_of_two(k: i32, r: Fixed) -> Fixed {
    let row = Fixed::new(1, EXP2_ROWS[k as usize % EXP2_ROWS.len()], 0.5);
    row.plus_smaller(row * r * r.series(&EXP2_M1)).scaled(k >> -STEP)
}

impl Fixed {
    #[inline(never)]
    pub fn exp2(self) -> Self {
        if self.exponent < STEP {
            return Self::ONE.plus_smaller(self * self.series(&EXP2_M1));
        }
        let (k, r) = self.split(STEP);
        power_of_two(k, r)
    }

    /// `2^x − 1`
    #[inline(always)]
    pub fn exp2_m1(self) -> Self {
        if self.exponent < STEP { self * self.series(&EXP2_M1) } else { self.exp2() - Self::ONE }
    }

    /// `(e^x, e^−x)`, which share most of their series. The number must be at least 2^-9 in size.
    #[inline(always)]
    pub fn exp_both_ways(self) -> (Self, Self) {
        let (k, r) = (self * Self::constant(&LOG2_E)).split(STEP);
        (power_of_two(k, r), power_of_two(-k, -r))
    }

    #[inline(always)]
    pub fn exp(self) -> Self {
        (self * Self::constant(&LOG2_E)).exp2()
    }
}

pub fn exp(x: f64) -> Fixed {
    Fixed::of(x).exp()
}

pub fn exp2(x: f64) -> Fixed {
    Fixed::of(x).exp2()
}

pub fn exp10(x: f64) -> Fixed {
    (Fixed::of(x) * Fixed::constant(&LOG2_10)).exp2()
}

pub fn expm1(x: f64) -> Fixed {
    (Fixed::of(x) * Fixed::constant(&LOG2_E)).exp2_m1()
}

/// `|x|^y`
pub fn pow(x: f64, y: f64) -> Fixed {
    (Fixed::of(y) * Fixed::of(x).log2().normalized()).exp2()
}
