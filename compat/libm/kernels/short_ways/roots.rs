//! Roots without the instruction for a square root, which `core` cannot name on WebAssembly.

use super::coefficients::{CBRT, CBRT_OCTAVES, CBRT_ROWS};
use super::*;

/// The high word of 1/√a, for the a in the middle of each 128th of [1/2, 1), and then of [1, 2).
static SEEDS: [u32; 256] = {
    let (mut seeds, mut row) = ([0; 256], 0);
    while row < seeds.len() {
        // a in units of 2^-9, and 1/√a in units of 2^-26.
        let a = (2 * (row as u64 % 128) + 257) << (row / 128);
        let inverse_root = ((1 << 61) / a).isqrt() as f64 * pow2(-26);
        seeds[row] = (inverse_root.to_bits() >> 32) as u32;
        row += 1;
    }
    seeds
};

/// The terms that [`root`] leaves out, for |e| ≤ 2^-8 + 2^-18: 35e⁴/128, and under 1% more.
pub(super) const ROOT_ERROR: f64 = 0.28 * pow2(-32);

/// √a = a·y·(1 − e)^(−1/2), where y is a seed and e = 1 − a·y². a is positive and normal.
#[inline(always)]
pub(super) fn root(a: Wide) -> Wide {
    let high = (a.0.0.to_bits() >> 32) as u32;
    // a is 4^(k − 511) times the number in [1/2, 2) that chooses the row.
    let k = high >> 21;
    let seed = SEEDS[(high >> 13) as usize % 256] + (511 << 20) - (k << 20);
    let y = Wide::bits(u64::from(seed) << 32);
    let rough = a * y;
    let e = 1.0 - rough * y;
    (rough * e).mul_add(e.mul_add(0.3125, 0.375).mul_add(e, 0.5), rough)
}

#[inline(always)]
pub fn sqrt([x]: [f32; 1]) -> Option<[f32; 1]> {
    if is_positive_finite(x) { rounded(root(wide(x)), ROOT_ERROR) } else { None }
}

#[inline(always)]
pub fn hypot([x, y]: [f32; 2]) -> Option<[f32; 1]> {
    // The squares are exact. In this range of their sum, the result is normal and finite.
    let sum = wide(x).mul_add(wide(x), wide(y) * wide(y));
    if (pow2(-250)..pow2(254)).contains(&sum.0.0) { rounded(root(sum), ROOT_ERROR) } else { None }
}

/// 2^(−2e/3), for the exponent e of each exponent field of `f32`.
static CBRT_SCALES: [f64; 256] = {
    let (mut scales, mut field) = ([0.0; 256], 0);
    while field < scales.len() {
        let e = field as i32 - f32::BIAS;
        scales[field] = CBRT_OCTAVES[e.rem_euclid(3) as usize] * pow2(-2 * e.div_euclid(3));
        field += 1;
    }
    scales
};

/// ∛x = x·|x|^(−2/3), where |x| = 2^e·c·(1 + r) and c is the middle of a row.
#[inline(always)]
pub fn cbrt([x]: [f32; 1]) -> Option<[f32; 1]> {
    let (bits, field) = (x.to_bits(), x.to_bits() >> 23 & 0xff);
    if !(1..0xff).contains(&field) {
        return None;
    }
    let [last_place, of_row] = CBRT_ROWS.0[(bits >> 16) as usize % 128];
    let from_middle = i32::from(bits as u16) - (1 << 15);
    let r = Wide::splat(f64::from(from_middle) * last_place);
    rounded(wide(x) * CBRT_SCALES[field as usize] * of_row * loaded(&CBRT).at(r), CBRT.error)
}
