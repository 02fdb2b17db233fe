//! A rational function for small arguments. Above 1/2, acos |x| = 2·asin √z, where z = (1 − |x|)/2.

use super::coefficients::{ASIN, ATAN};
use super::roots::{ROOT_ERROR, root};
use super::*;
use core::f64::consts::FRAC_PI_2;

const ERROR: f64 = ASIN.numerator.error;

/// acos |x|, for |x| from 1/2 to under 1. Its relative error is `ERROR + ROOT_ERROR`.
#[inline(always)]
fn arccosine_of_size(x: f32) -> Wide {
    let z = 0.5 - 0.5 * wide(x.abs());
    root(4.0 * z) * (loaded(&ASIN.numerator).at(z) / loaded(&ASIN.denominator).at(z))
}

#[inline(always)]
pub fn asin([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_under(x, 0.5) {
        return rounded(odd_ratio(&ASIN, wide(x)), ASIN.numerator.error);
    }
    if !is_under(x, 1.0) {
        return None;
    }
    // The arccosine is at most twice the result.
    rounded((FRAC_PI_2 - arccosine_of_size(x)) ^ wide(x).sign(), 2.0 * (ERROR + ROOT_ERROR))
}

#[inline(always)]
pub fn acos([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_under(x, 0.5) {
        // The arcsine is at most half the result.
        return rounded(FRAC_PI_2 - odd_ratio(&ASIN, wide(x)), 0.5 * ERROR);
    }
    if !is_under(x, 1.0) {
        return None;
    }
    let sign = wide(x).sign();
    let zero_or_pi = FRAC_PI_2 - (sign | FRAC_PI_2);
    rounded(zero_or_pi + (arccosine_of_size(x) ^ sign), ERROR + ROOT_ERROR)
}

#[inline(always)]
pub fn atan([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_under(x, 0.4375) {
        rounded(odd_ratio(&ATAN, wide(x)), ATAN.numerator.error)
    } else {
        None
    }
}
