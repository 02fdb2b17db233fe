//! The `neon` backend: 128-bit registers, with FMA.

// Each cast is between register types that the intrinsics around it spell out.
#![allow(clippy::missing_transmute_annotations)]

use super::{Arithmetic, Doubles, Fma, Lanes, Pair, Rows, Singles, Style};
use crate::format::Format;
use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute as cast;

/// Scalar arithmetic with FMA.
#[derive(Clone, Copy)]
pub struct Fused;

impl Arithmetic for Fused {
    const STYLE: Style = Style::FusedScalar(Fma(()));

    #[inline(always)]
    fn mul_add<T: Format>(a: T, b: T, c: T) -> T {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe {
            if T::IS_DOUBLE {
                T::from_f64(vfmad_lane_f64::<0>(c.to_f64(), a.to_f64(), vdup_n_f64(b.to_f64())))
            } else {
                let single = |value: T| f32::from_pattern(value.pattern());
                let sum = vfmas_lane_f32::<0>(single(c), single(a), vdup_n_f32(single(b)));
                T::from_pattern(sum.pattern())
            }
        }
    }
}

/// `a`, with its value hidden from the compiler, for the comparison in `min` and `max`. Against a
/// constant the compiler would use FMINNM, which gives NaN for a signalling NaN. It would also join
/// the negated comparisons of several registers by that instruction.
#[inline(always)]
#[cfg_attr(miri, allow(unused_mut))]
fn opaque(mut a: uint64x2_t) -> uint64x2_t {
    #[cfg(not(miri))]
    // SAFETY: there is no instruction.
    unsafe {
        asm!("/* {:v} */", inout(vreg) a, options(pure, nomem, nostack, preserves_flags))
    };
    a
}

/// [`opaque`] for one lane.
#[inline(always)]
pub fn opaque_lane<T: Format>(a: T) -> T {
    // SAFETY: both types are 16 plain bytes.
    T::from_pattern(unsafe { cast::<_, [u64; 2]>(opaque(cast([a.pattern(), 0])))[0] })
}

// SAFETY: it is an array of floats, and the whole target has its instructions.
unsafe impl Lanes for float64x2_t {
    type Float = f64;
    type Mask = uint64x2_t;
    const LEN: usize = 2;
    const STYLE: Style = Style::FusedVector(Fma(()));

    operations! {
        splat(value: f64) -> Self = vdupq_n_f64(value);
        add(a: Self, b: Self) -> Self = vaddq_f64(a, b);
        sub(a: Self, b: Self) -> Self = vsubq_f64(a, b);
        mul(a: Self, b: Self) -> Self = vmulq_f64(a, b);
        div(a: Self, b: Self) -> Self = vdivq_f64(a, b);
        mul_add(a: Self, b: Self, c: Self) -> Self = vfmaq_f64(c, a, b);
        sqrt(a: Self) -> Self = vsqrtq_f64(a);
        neg(a: Self) -> Self = vnegq_f64(a);
        min(a: Self, b: Self) -> Self = vbslq_f64(vcltq_f64(a, cast(opaque(cast(b)))), a, b);
        max(a: Self, b: Self) -> Self = vbslq_f64(vcgtq_f64(a, cast(opaque(cast(b)))), a, b);

        and(a: Self, b: Self) -> Self = cast(vandq_u64(cast(a), cast(b)));
        or(a: Self, b: Self) -> Self = cast(vorrq_u64(cast(a), cast(b)));
        xor(a: Self, b: Self) -> Self = cast(veorq_u64(cast(a), cast(b)));
        int_add(a: Self, b: Self) -> Self = cast(vaddq_u64(cast(a), cast(b)));
        int_sub(a: Self, b: Self) -> Self = cast(vsubq_u64(cast(a), cast(b)));
        shl(a: Self, count: u32) -> Self = cast(vshlq_u64(cast(a), vdupq_n_s64(count as i64)));
        shr(a: Self, count: u32) -> Self = cast(vshlq_u64(cast(a), vdupq_n_s64(-(count as i64))));

        lt(a: Self, b: Self) -> uint64x2_t = vcltq_f64(a, b);
        le(a: Self, b: Self) -> uint64x2_t = vcleq_f64(a, b);
        eq(a: Self, b: Self) -> uint64x2_t = vceqq_f64(a, b);
        same_bits(a: Self, b: Self) -> uint64x2_t = vceqq_u64(cast(a), cast(b));
        select(mask: uint64x2_t, a: Self, b: Self) -> Self = vbslq_f64(mask, a, b);
        keep(mask: uint64x2_t, a: Self) -> Self = cast(vandq_u64(mask, cast(a)));

        mask_full() -> uint64x2_t = vdupq_n_u64(!0);
        mask_and(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t = vandq_u64(a, b);
        mask_or(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t = vorrq_u64(a, b);
        mask_not(a: uint64x2_t) -> uint64x2_t = cast(vmvnq_u32(cast(opaque(a))));
        mask_bits(a: uint64x2_t) -> u64 = vaddvq_u64(vandq_u64(a, cast([1_u64, 2])));
        mask_all(a: uint64x2_t) -> bool = float32x4_t::mask_all(cast(a));
    }
}

// SAFETY: it is an array of floats, and the whole target has its instructions.
unsafe impl Lanes for float32x4_t {
    type Float = f32;
    type Mask = uint32x4_t;
    const LEN: usize = 4;
    const STYLE: Style = Style::FusedVector(Fma(()));

    operations! {
        splat(value: f32) -> Self = vdupq_n_f32(value);
        add(a: Self, b: Self) -> Self = vaddq_f32(a, b);
        sub(a: Self, b: Self) -> Self = vsubq_f32(a, b);
        mul(a: Self, b: Self) -> Self = vmulq_f32(a, b);
        div(a: Self, b: Self) -> Self = vdivq_f32(a, b);
        mul_add(a: Self, b: Self, c: Self) -> Self = vfmaq_f32(c, a, b);
        sqrt(a: Self) -> Self = vsqrtq_f32(a);
        neg(a: Self) -> Self = vnegq_f32(a);
        min(a: Self, b: Self) -> Self = vbslq_f32(vcltq_f32(a, cast(opaque(cast(b)))), a, b);
        max(a: Self, b: Self) -> Self = vbslq_f32(vcgtq_f32(a, cast(opaque(cast(b)))), a, b);

        and(a: Self, b: Self) -> Self = cast(vandq_u32(cast(a), cast(b)));
        or(a: Self, b: Self) -> Self = cast(vorrq_u32(cast(a), cast(b)));
        xor(a: Self, b: Self) -> Self = cast(veorq_u32(cast(a), cast(b)));
        int_add(a: Self, b: Self) -> Self = cast(vaddq_u32(cast(a), cast(b)));
        int_sub(a: Self, b: Self) -> Self = cast(vsubq_u32(cast(a), cast(b)));
        shl(a: Self, count: u32) -> Self = cast(vshlq_u32(cast(a), vdupq_n_s32(count as i32)));
        shr(a: Self, count: u32) -> Self = cast(vshlq_u32(cast(a), vdupq_n_s32(-(count as i32))));

        lt(a: Self, b: Self) -> uint32x4_t = vcltq_f32(a, b);
        le(a: Self, b: Self) -> uint32x4_t = vcleq_f32(a, b);
        eq(a: Self, b: Self) -> uint32x4_t = vceqq_f32(a, b);
        same_bits(a: Self, b: Self) -> uint32x4_t = vceqq_u32(cast(a), cast(b));
        select(mask: uint32x4_t, a: Self, b: Self) -> Self = vbslq_f32(mask, a, b);
        keep(mask: uint32x4_t, a: Self) -> Self = cast(vandq_u32(mask, cast(a)));

        mask_full() -> uint32x4_t = vdupq_n_u32(!0);
        mask_and(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t = vandq_u32(a, b);
        mask_or(a: uint32x4_t, b: uint32x4_t) -> uint32x4_t = vorrq_u32(a, b);
        mask_not(a: uint32x4_t) -> uint32x4_t = vmvnq_u32(cast(opaque(cast(a))));
        mask_bits(a: uint32x4_t) -> u64 = vaddvq_u32(vandq_u32(a, cast([1_u32, 2, 4, 8]))) as u64;
        mask_all(a: uint32x4_t) -> bool = cast::<_, u64>(vmovn_u32(a)) == u64::MAX;
    }
}

impl Doubles for float64x2_t {
    type Offsets = [usize; 2];

    operations! {
        offsets(a: &Self, rows: Rows) -> [usize; 2] = {
            let [i, j]: [u64; 2] = cast(*a);
            [rows.offset(i), rows.offset(j)]
        };
    }

    #[inline(always)]
    unsafe fn load_twos(base: *const f64, [i, j]: [usize; 2]) -> (Self, Self) {
        // SAFETY: the caller vouches for two elements at each offset.
        unsafe {
            let (a, b) = (vld1q_f64(base.add(i)), vld1q_f64(base.add(j)));
            (vzip1q_f64(a, b), vzip2q_f64(a, b))
        }
    }
}

impl Singles for float32x4_t {
    type Wide = Pair<float64x2_t>;

    #[inline(always)]
    fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Self) -> Self {
        assert!(ROWS == 8);
        // SAFETY: this module is compiled only for targets with NEON, and the column has 32 bytes.
        unsafe {
            let row = vandq_u32(cast(index), vdupq_n_u32(7));
            let bytes = vmlaq_n_u32(vdupq_n_u32(0x0302_0100), row, 0x0404_0404);
            cast(vqtbl2q_u8(vld1q_u8_x2(column.as_ptr().cast()), cast(bytes)))
        }
    }

    operations! {
        widen(a: Self) -> Self::Wide = Pair(vcvt_f64_f32(vget_low_f32(a)), vcvt_high_f64_f32(a));
        widen_int(a: Self) -> Self::Wide = {
            let (low, high) = (vmovl_s32(vget_low_s32(cast(a))), vmovl_high_s32(cast(a)));
            Pair(vcvtq_f64_s64(low), vcvtq_f64_s64(high))
        };
        narrow(a: Self::Wide) -> Self = vcvt_high_f32_f64(vcvt_f32_f64(a.0), a.1);
        low_words(a: Self::Wide) -> Self = vuzp1q_f32(cast(a.0), cast(a.1));
        shr_signed(a: Self, count: u32) -> Self =
            cast(vshlq_s32(cast(a), vdupq_n_s32(-(count as i32))));
        int_lt(a: Self, b: Self) -> uint32x4_t = vcltq_s32(cast(a), cast(b));
    }
}
