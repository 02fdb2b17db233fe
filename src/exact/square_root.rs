//! The square root: an instruction where Rust can name one, and otherwise integer arithmetic.

use super::{is_ordinary, normalized, size_bits};
use crate::format::Format;

cfg_if::cfg_if! {
    if #[cfg(feature = "std")] {
        #[inline(always)]
        pub fn sqrt(x: f64) -> f64 {
            x.sqrt()
        }

        #[inline(always)]
        pub fn sqrtf(x: f32) -> f32 {
            x.sqrt()
        }
    } else if #[cfg(all(target_feature = "sse2", not(miri)))] {
        #[cfg(target_arch = "x86")]
        use core::arch::x86::*;
        #[cfg(target_arch = "x86_64")]
        use core::arch::x86_64::*;

        #[inline(always)]
        pub fn sqrt(x: f64) -> f64 {
            // SAFETY: this target has SSE2.
            unsafe { _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x))) }
        }

        #[inline(always)]
        pub fn sqrtf(x: f32) -> f32 {
            // SAFETY: this target has SSE2.
            unsafe { _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(x))) }
        }
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", not(miri)))] {
        use core::arch::aarch64::*;

        #[inline(always)]
        pub fn sqrt(x: f64) -> f64 {
            // SAFETY: this target has NEON.
            unsafe { vget_lane_f64::<0>(vsqrt_f64(vdup_n_f64(x))) }
        }

        #[inline(always)]
        pub fn sqrtf(x: f32) -> f32 {
            // SAFETY: this target has NEON.
            unsafe { vget_lane_f32::<0>(vsqrt_f32(vdup_n_f32(x))) }
        }
    } else {
        pub use {in_integers as sqrt, in_integers as sqrtf};
    }
}

/// 2^16/√a in the middle of each thirty-second of a unit, for a from 1 to 4: right to 7 bits.
#[allow(dead_code, reason = "most targets have an instruction")]
static SEEDS: [u16; 96] = {
    let (mut seeds, mut row) = ([0; 96], 0);
    while row < seeds.len() {
        seeds[row] = ((1_u64 << 38) / (2 * row as u64 + 65)).isqrt() as u16;
        row += 1;
    }
    seeds
};

/// Newton's method in fixed point comes within a few units, and the exact remainder corrects those.
#[allow(dead_code, reason = "most targets have an instruction")]
pub fn in_integers<T: Format>(x: T) -> T {
    if !is_ordinary::<T>(x.pattern()) {
        let is_own_root = size_bits(x) == 0 || x.pattern() == T::EXPONENT_MASK;
        return if is_own_root { x } else { T::from_f64(f64::NAN) };
    }
    let (significand, exponent) = normalized::<T>(x.pattern());
    let (doubled_exponent, bits) = (exponent + T::BIAS, T::FRACTION_BITS);
    // x is a times a power of four, with a from 1 to 4 in units of 2^-62.
    let a = significand << (62 - bits + (doubled_exponent & 1) as u32);

    let high_product = |p: u32, q: u32| ((u64::from(p) * u64::from(q)) >> 32) as u32;
    let top = (a >> 32) as u32;
    // 1/√a, in units of 2^-31.
    let mut inverse = u32::from(SEEDS[(a >> 57) as usize - 32]) << 15;
    for _ in 0..2 {
        let near_one = high_product(high_product(top, inverse), inverse);
        inverse = high_product(inverse, ((3 << 28) - near_one) << 2) << 1;
    }
    // √a in units of 2^-29, and then of 2^-60.
    let rough = i64::from(high_product(top, inverse));
    let residual = (a >> 4) as i64 - rough * rough;
    let fine = (rough << 31) + (((residual >> 8) * i64::from(inverse)) >> 22);

    // The root is nearest once its square is off by no more than the root itself.
    let mut root = (fine + (1 << (59 - bits))) >> (60 - bits);
    let square = ((a >> (62 - bits)) << bits) as i64;
    let mut excess = square.wrapping_sub(root.wrapping_mul(root));
    while excess > root {
        (excess, root) = (excess - 2 * root - 1, root + 1);
    }
    while excess <= -root {
        (excess, root) = (excess + 2 * root - 1, root - 1);
    }
    T::from_pattern(root as u64 + (((doubled_exponent >> 1) as u64 - 1) << bits))
}
