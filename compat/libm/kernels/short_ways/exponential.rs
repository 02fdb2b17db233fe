//! Exponentials and logarithms, by the tables and reductions of halfulp's scalars with FMA.

use super::coefficients::{EXP2, EXP2M1};
use super::*;
use crate::rounded::exponential::{f32_widened::REDUCTION_ERROR, f64::power};
use crate::rounded::logarithm::f32_scalar as log;
use crate::tables::exponential::POWERS;
use crate::tables::logarithm::{LN_STEP, LOG2_STEP, LOG10_STEP};
use core::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

/// `(shifted, k/256)`, where k/256 is nearest to z and `shifted` has k in its low bits.
#[inline(always)]
fn nearest_row(z: Wide) -> (Wide, Wide) {
    let shifter = load(&const { f64::SHIFTER / 256.0 });
    (z + shifter, (z + shifter) - shifter)
}

/// The quadratic for 2^r as `[a, b, c]` in a·((r + b)² + c). This form is the shortest chain of
/// steps, because a goes into the table and b is added while k is found.
const SQUARE: [f64; 3] = {
    let [constant, linear, a] = EXP2.coefficients;
    let b = 0.5 * linear / a;
    [a, b, constant / a - b * b]
};

/// The bits of a·2^(j/256), less j·2^44 as in [`POWERS`].
static SCALED_POWERS: [u64; 256] = {
    let (mut powers, mut j) = ([0; 256], 0);
    while j < powers.len() {
        let offset = (j as u64) << 44;
        let power = f64::from_bits(POWERS.0[j][0].to_bits() + offset);
        powers[j] = (SQUARE[0] * power).to_bits() - offset;
        j += 1;
    }
    powers
};

/// 2^z = 2^(k/256)·2^r, where z = x·log2_base.
#[inline(always)]
fn exponential(x: f32, log2_base: &f64) -> Option<[f32; 1]> {
    if !is_under(x, (125.0 / log2_base) as f32) {
        return None;
    }
    let z = if *log2_base == 1.0 { wide(x) } else { wide(x) * load(log2_base) };
    let (shifted, row) = nearest_row(z);
    let power = Wide::bits(SCALED_POWERS[shifted.0.0.to_bits() as usize % 256]);
    // The sum with b is one more rounding of z's size.
    let offset = (z + load(&SQUARE[1])) - row;
    let error = EXP2.error + 2.0 * REDUCTION_ERROR;
    rounded(power.int_add(shifted << 44) * offset.mul_add(offset, load(&SQUARE[2])), error)
}

#[inline(always)]
pub fn exp([x]: [f32; 1]) -> Option<[f32; 1]> {
    exponential(x, &LOG2_E)
}

#[inline(always)]
pub fn exp2([x]: [f32; 1]) -> Option<[f32; 1]> {
    exponential(x, &1.0)
}

#[inline(always)]
pub fn exp10([x]: [f32; 1]) -> Option<[f32; 1]> {
    exponential(x, &LOG2_10)
}

#[inline(always)]
pub fn expm1([x]: [f32; 1]) -> Option<[f32; 1]> {
    // The sum below would lose the sign of a zero.
    if !is_under(x, 86.0) || x == 0.0 {
        return None;
    }
    let z = wide(x) * load(&LOG2_E);
    let (shifted, row) = nearest_row(z);
    let (power, r) = (power(&shifted).0, z - row);
    // The result is at least 2^-9.6 unless the power is 1, so the table's rounding counts 2^9.6 times.
    let error = 1.01 * EXP2M1.error + REDUCTION_ERROR + pow2(-43);
    rounded((power * r).mul_add(loaded(&EXP2M1).at(r), power - 1.0), error)
}

/// The logarithm of a positive finite x, to the base of `series`, in which that of 2 is `log_2`.
#[inline(always)]
fn logarithm(x: Wide, series: &'static Polynomial<4>, log_2: f64) -> Option<[f32; 1]> {
    // Unless the table's row is that of 1, the row and the unfused product with it each err by
    // 2^-53 at most, on a base-2 result of at least 2^-8.5.
    rounded(log::Reduced::of(x).log(&loaded(series), log_2), series.error + pow2(-42))
}

#[inline(always)]
pub fn log([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_positive_finite(x) { logarithm(wide(x), &LN_STEP, LN_2) } else { None }
}

#[inline(always)]
pub fn log2([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_positive_finite(x) { logarithm(wide(x), &LOG2_STEP, 1.0) } else { None }
}

#[inline(always)]
pub fn log10([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_positive_finite(x) { logarithm(wide(x), &LOG10_STEP, LOG10_2) } else { None }
}

#[inline(always)]
pub fn log1p([x]: [f32; 1]) -> Option<[f32; 1]> {
    // From 2^-29 on, 1 + x is exact in `f64`, or so large that its rounding does not matter.
    if is_under(x, pow2(-29) as f32) {
        return Some([x]);
    }
    if is_positive_finite(x + 1.0) { logarithm(wide(x) + 1.0, &LN_STEP, LN_2) } else { None }
}

/// The powers that are one operation.
#[inline(always)]
pub fn pow([x, y]: [f32; 2]) -> Option<[f32; 1]> {
    match y {
        2.0 => Some([x * x]),
        1.0 => Some([x]),
        -1.0 => Some([1.0 / x]),
        _ => None,
    }
}
