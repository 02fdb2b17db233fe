//! Exponentials and logarithms.

use super::ball::Ball;
use super::series::{INVERSE_FACTORIALS, INVERSE_ODDS};
use crate::format::Format;
use crate::tables::wide;
use core::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

impl<const N: usize> Ball<N> {
    /// `(k, p)` such that `e^x = 2^k·(1 + p)`. Arguments past ±4000, whose results are far outside
    /// every format, count as ±4000.
    fn exp_parts(self) -> (i32, Self) {
        let x = if self.approximately().abs() > 4000.0 {
            Self::of(4000.0).signed(self.negative)
        } else {
            self
        };
        let k = (x.approximately() * LOG2_E + f64::SHIFTER) - f64::SHIFTER;
        let r = if k == 0.0 { x } else { x - Self::of(k) * Self::constant(&wide::LN_2) };
        (k as i32, r * r.series(&INVERSE_FACTORIALS, 1, 1))
    }

    pub fn exp(self) -> Self {
        let (k, p) = self.exp_parts();
        (Self::of(1.0) + p).scaled(k)
    }

    pub fn exp_m1(self) -> Self {
        let (k, p) = self.exp_parts();
        if k == 0 { p } else { (Self::of(1.0) + p).scaled(k) - Self::of(1.0) }
    }

    /// `ln(1 + x) = 2·atanh(x/(2 + x))`, for `1 + x` between √½ and √2.
    fn ln_near_one(self) -> Self {
        let s = self / (Self::of(2.0) + self);
        (s * (s * s).series(&INVERSE_ODDS, 0, 1)).scaled(1)
    }

    /// The logarithm of the magnitude.
    pub fn ln(self) -> Self {
        let k = self.exponent - i32::from(self.fraction() < FRAC_1_SQRT_2);
        let rest = (self.abs().scaled(-k) - Self::of(1.0)).ln_near_one();
        if k == 0 { rest } else { Self::of(k.into()) * Self::constant(&wide::LN_2) + rest }
    }

    pub fn ln_1p(self) -> Self {
        if self.exponent <= -2 { self.ln_near_one() } else { (Self::of(1.0) + self).ln() }
    }
}

// Apart from 0, 1 and integers, these results are transcendental, so none is a tie.
rounded! {
    exp(x) = x.exp();
    expm1(x) = x.exp_m1();
    log(x) = x.ln();
    log2(x) = x.ln() * Ball::constant(&wide::LOG2_E);
    log10(x) = x.ln() * Ball::constant(&wide::LOG10_E);
    log1p(x) = x.ln_1p();
}
