//! Each function has a series for arguments under 1/64. Above that, its definition by exponentials
//! or a logarithm cancels 6 bits at most.

use super::Fixed;
use crate::tables::multiword::{ASIN, ATANH, COSH, SINH, TAN};

pub fn sinh(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&SINH) {
        return x * (x * x).series(&SINH);
    }
    let (rising, falling) = x.abs().exp_both_ways();
    rising.plus_smaller(-falling).scaled(-1).signed(x.negative)
}

pub fn cosh(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&COSH) {
        return (x * x).series(&COSH);
    }
    let (rising, falling) = x.abs().exp_both_ways();
    rising.at(rising.exponent + 1).plus_smaller(falling).scaled(-1)
}

pub fn tanh(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&TAN) {
        return x * (-(x * x)).series(&TAN);
    }
    let small = (-x.abs().scaled(1)).exp();
    (Fixed::ONE.plus_smaller(-small) / Fixed::ONE.plus_smaller(small)).signed(x.negative)
}

pub fn asinh(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&ASIN) {
        return x * (-(x * x)).series(&ASIN);
    }
    (x.abs() + (x * x + Fixed::ONE).sqrt()).ln().signed(x.negative)
}

/// Near 1 this cancels up to 26 bits.
pub fn acosh(x: f64) -> Fixed {
    let x = Fixed::of(x);
    (x + ((x - Fixed::ONE).normalized() * (x + Fixed::ONE)).sqrt()).ln()
}

pub fn atanh(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&ATANH) {
        return x * (x * x).series(&ATANH);
    }
    ((Fixed::ONE + x.abs()) / (Fixed::ONE - x.abs())).ln().scaled(-1).signed(x.negative)
}
