//! erfc x = e^(−x²)·F(x), where F is smooth and has a tabulated series about each of 32 points.
//! Small arguments go straight to the series of erf.

use super::Fixed;
use crate::tables::multiword::{ERF, SCALED_ERFC};

const TWO: Fixed = Fixed::new(2, 1 << 127, 0.0);

/// `F(|x|)`, provided that `|x| < 29`.
#[inline(never)]
pub(super) fn scaled_tail(x: Fixed) -> Fixed {
    // With 2 added, there are 8 points in each binade.
    let shifted = (x.abs() + TWO).normalized();
    let (steps, offset) = shifted.split(shifted.exponent - 4);
    match SCALED_ERFC.get((8 * (shifted.exponent - 3) + steps) as usize) {
        Some(series) => (-offset).series(series),
        None => Fixed::UNKNOWN,
    }
}

/// `erfc |x|`, provided that `|x| < 29`.
#[inline(never)]
pub(super) fn tail(x: Fixed) -> Fixed {
    (-(x * x)).exp() * scaled_tail(x)
}

pub fn erf(x: f64) -> Fixed {
    erf_of(Fixed::of(x))
}

#[inline(always)]
pub(super) fn erf_of(x: Fixed) -> Fixed {
    if x.square_fits(&ERF) {
        return x * (-(x * x)).series(&ERF);
    }
    Fixed::ONE.plus_smaller(-tail(x)).signed(x.negative)
}

pub fn erfc(x: f64) -> Fixed {
    let x = Fixed::of(x);
    if x.square_fits(&ERF) {
        return Fixed::ONE.plus_smaller(-x * (-(x * x)).series(&ERF));
    }
    if x.negative { TWO.plus_smaller(-tail(x)) } else { tail(x) }
}
