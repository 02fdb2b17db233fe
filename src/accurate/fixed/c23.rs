//! The further functions of C23, each from a function that has its own tables.

use super::{Fixed, acos, asin, atan, atan2, log1p};
use crate::tables::multiword::{INVERSE_SQRT_PI, LOG2_10, LOG2_E, LOG10_2};

impl Fixed {
    /// An integer, exactly, and normalized.
    fn of_integer(n: i64) -> Self {
        Self::new(64, u128::from(n.unsigned_abs()) << 64, 0.0).normalized().signed(n < 0)
    }

    #[inline(never)]
    fn over_pi(self) -> Self {
        let root = Self::constant(&INVERSE_SQRT_PI);
        self.normalized() * (root * root).normalized()
    }
}

pub fn asinpi(x: f64) -> Fixed {
    asin(x).over_pi()
}

pub fn acospi(x: f64) -> Fixed {
    acos(x).over_pi()
}

pub fn atanpi(x: f64) -> Fixed {
    atan(x).over_pi()
}

pub fn atan2pi(y: f64, x: f64) -> Fixed {
    atan2(y, x).over_pi()
}

pub fn exp2m1(x: f64) -> Fixed {
    Fixed::of(x).exp2_m1()
}

pub fn exp10m1(x: f64) -> Fixed {
    (Fixed::of(x) * Fixed::constant(&LOG2_10)).exp2_m1()
}

pub fn log2p1(x: f64) -> Fixed {
    log1p(x).normalized() * Fixed::constant(&LOG2_E)
}

pub fn log10p1(x: f64) -> Fixed {
    log2p1(x) * Fixed::constant(&LOG10_2)
}

/// `|x|^n`
pub fn pown(x: f64, n: i64) -> Fixed {
    (Fixed::of(x).log2().normalized() * Fixed::of_integer(n)).exp2()
}

/// `|x|^(1/n)`
pub fn rootn(x: f64, n: i64) -> Fixed {
    (Fixed::of(x).log2().normalized() / Fixed::of_integer(n)).normalized().exp2()
}

pub fn compoundn(x: f64, n: i64) -> Fixed {
    (log2p1(x).normalized() * Fixed::of_integer(n)).exp2()
}
