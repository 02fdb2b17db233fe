//! Under π/4, an approximation in x itself. Beyond, one in r, where x/π = k + r and |r| ≤ 1/2.

use super::coefficients::{COS, INVERSE_PI, SIN, SINPI, TAN};
use super::*;
use crate::rounded::trig::f32_widened::tanpi;
use core::f32::consts::FRAC_PI_4;

/// Up to this size, the first part of 1/π finds k well enough for |r| to stay under 0.500001.
const MODERATE: f32 = 1024.0;

/// The relative error of r. Its small term errs by 2^-72, and no `f32` but 0 is within 2^-32 half
/// turns of a multiple of π/2.
const REDUCTION_ERROR: f64 = pow2(-40);

/// `(r, sign)` such that x/π + `offset` = k + r, where `sign` is −0 for an odd k.
#[inline(always)]
fn reduced(x: f32, offset: f64) -> (Wide, Wide) {
    let high = wide(x) * INVERSE_PI[0];
    let shifted = (high + offset) + f64::SHIFTER;
    let exact = high - ((shifted - f64::SHIFTER) + -offset);
    (exact + wide(x) * INVERSE_PI[1], shifted << 63)
}

/// sin(x + π·offset). An offset of −0 costs no addition.
#[inline(always)]
fn shifted_sine(x: f32, offset: f64) -> Option<[f32; 1]> {
    let (r, sign) = reduced(x, offset);
    rounded((r ^ sign) * loaded(&SINPI).at(r * r), SINPI.error + REDUCTION_ERROR)
}

#[inline(always)]
fn small_sine(x: f32) -> Option<[f32; 1]> {
    let square = wide(x) * wide(x);
    rounded(wide(x) * loaded(&SIN).at(square).mul_add(square, 1.0), SIN.error)
}

#[inline(always)]
fn small_cosine(x: f32) -> Option<[f32; 1]> {
    let square = wide(x) * wide(x);
    rounded(loaded(&COS).at(square).mul_add(square, 1.0), COS.error)
}

#[inline(always)]
pub fn sin([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_under(x, FRAC_PI_4) {
        return small_sine(x);
    }
    if is_under(x, MODERATE) { shifted_sine(x, -0.0) } else { None }
}

#[inline(always)]
pub fn cos([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_under(x, FRAC_PI_4) {
        return small_cosine(x);
    }
    if is_under(x, MODERATE) { shifted_sine(x, 0.5) } else { None }
}

#[inline(always)]
pub fn sincos([x]: [f32; 1]) -> Option<[f32; 2]> {
    if is_under(x, FRAC_PI_4) {
        return Some([small_sine(x)?[0], small_cosine(x)?[0]]);
    }
    if !is_under(x, MODERATE) {
        return None;
    }
    Some([shifted_sine(x, -0.0)?[0], shifted_sine(x, 0.5)?[0]])
}

#[inline(always)]
pub fn tan([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_under(x, FRAC_PI_4) {
        return rounded(odd_ratio(&TAN, wide(x)), TAN.numerator.error);
    }
    if !is_under(x, MODERATE) {
        return None;
    }
    // A result under 2^12 is at least 2^-13.7 from a pole. There r errs by 2^-54 and r² by 2^-56,
    // which adds under 2^-39 to the relative error.
    let tangent = tanpi(reduced(x, -0.0).0, REDUCTION_ERROR + pow2(-39));
    decided(tangent).filter(|&[tangent]| is_under(tangent, 4096.0))
}
