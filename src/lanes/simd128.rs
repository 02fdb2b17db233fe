//! The `simd128` backend: WebAssembly's 128-bit registers, without FMA.

use super::{Doubles, Lanes, Pair, Rows, Singles, Style};
use core::arch::wasm32::*;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct F64x2(v128);

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct F32x4(v128);

/// The operations that are written alike for both widths.
macro_rules! untyped_operations {
    () => {
        operations! {
            // The relaxed multiply-add rounds once or twice as the engine likes.
            mul_add(a: Self, b: Self, c: Self) -> Self = Self::add(Self::mul(a, b), c);

            and(a: Self, b: Self) -> Self = Self(v128_and(a.0, b.0));
            or(a: Self, b: Self) -> Self = Self(v128_or(a.0, b.0));
            xor(a: Self, b: Self) -> Self = Self(v128_xor(a.0, b.0));
            select(mask: v128, a: Self, b: Self) -> Self = Self(v128_bitselect(a.0, b.0, mask));
            keep(mask: v128, a: Self) -> Self = Self(v128_and(mask, a.0));

            mask_full() -> v128 = i32x4_splat(-1);
            mask_and(a: v128, b: v128) -> v128 = v128_and(a, b);
            mask_or(a: v128, b: v128) -> v128 = v128_or(a, b);
            mask_not(a: v128) -> v128 = v128_not(a);
        }
    };
}

// SAFETY: it is an array of floats, and the whole target has its instructions.
unsafe impl Lanes for F64x2 {
    type Float = f64;
    type Mask = v128;
    const LEN: usize = 2;
    const STYLE: Style = Style::Unfused;

    untyped_operations!();

    operations! {
        splat(value: f64) -> Self = Self(f64x2_splat(value));
        add(a: Self, b: Self) -> Self = Self(f64x2_add(a.0, b.0));
        sub(a: Self, b: Self) -> Self = Self(f64x2_sub(a.0, b.0));
        mul(a: Self, b: Self) -> Self = Self(f64x2_mul(a.0, b.0));
        div(a: Self, b: Self) -> Self = Self(f64x2_div(a.0, b.0));
        sqrt(a: Self) -> Self = Self(f64x2_sqrt(a.0));
        neg(a: Self) -> Self = Self(f64x2_neg(a.0));
        // These give their first operand unless the second is strictly beyond it.
        min(a: Self, b: Self) -> Self = Self(f64x2_pmin(b.0, a.0));
        max(a: Self, b: Self) -> Self = Self(f64x2_pmax(b.0, a.0));

        int_add(a: Self, b: Self) -> Self = Self(u64x2_add(a.0, b.0));
        int_sub(a: Self, b: Self) -> Self = Self(u64x2_sub(a.0, b.0));
        shl(a: Self, count: u32) -> Self = Self(u64x2_shl(a.0, count));
        shr(a: Self, count: u32) -> Self = Self(u64x2_shr(a.0, count));

        lt(a: Self, b: Self) -> v128 = f64x2_lt(a.0, b.0);
        le(a: Self, b: Self) -> v128 = f64x2_le(a.0, b.0);
        eq(a: Self, b: Self) -> v128 = f64x2_eq(a.0, b.0);
        mask_bits(a: v128) -> u64 = u64x2_bitmask(a) as u64;
        mask_all(a: v128) -> bool = u64x2_all_true(a);
    }
}

// SAFETY: it is an array of floats, and the whole target has its instructions.
unsafe impl Lanes for F32x4 {
    type Float = f32;
    type Mask = v128;
    const LEN: usize = 4;
    const STYLE: Style = Style::Unfused;

    untyped_operations!();

    operations! {
        splat(value: f32) -> Self = Self(f32x4_splat(value));
        add(a: Self, b: Self) -> Self = Self(f32x4_add(a.0, b.0));
        sub(a: Self, b: Self) -> Self = Self(f32x4_sub(a.0, b.0));
        mul(a: Self, b: Self) -> Self = Self(f32x4_mul(a.0, b.0));
        div(a: Self, b: Self) -> Self = Self(f32x4_div(a.0, b.0));
        sqrt(a: Self) -> Self = Self(f32x4_sqrt(a.0));
        neg(a: Self) -> Self = Self(f32x4_neg(a.0));
        // These give their first operand unless the second is strictly beyond it.
        min(a: Self, b: Self) -> Self = Self(f32x4_pmin(b.0, a.0));
        max(a: Self, b: Self) -> Self = Self(f32x4_pmax(b.0, a.0));

        int_add(a: Self, b: Self) -> Self = Self(u32x4_add(a.0, b.0));
        int_sub(a: Self, b: Self) -> Self = Self(u32x4_sub(a.0, b.0));
        shl(a: Self, count: u32) -> Self = Self(u32x4_shl(a.0, count));
        shr(a: Self, count: u32) -> Self = Self(u32x4_shr(a.0, count));

        lt(a: Self, b: Self) -> v128 = f32x4_lt(a.0, b.0);
        le(a: Self, b: Self) -> v128 = f32x4_le(a.0, b.0);
        eq(a: Self, b: Self) -> v128 = f32x4_eq(a.0, b.0);
        mask_bits(a: v128) -> u64 = u32x4_bitmask(a) as u64;
        mask_all(a: v128) -> bool = u32x4_all_true(a);
    }
}

impl Doubles for F64x2 {
    type Offsets = [usize; 2];

    operations! {
        offsets(a: &Self, rows: Rows) -> [usize; 2] =
            [rows.offset(u64x2_extract_lane::<0>(a.0)), rows.offset(u64x2_extract_lane::<1>(a.0))];
    }

    #[inline(always)]
    unsafe fn load_twos(base: *const f64, [i, j]: [usize; 2]) -> (Self, Self) {
        // SAFETY: the caller vouches for two elements at each offset.
        let (a, b) = unsafe { (Self::load(base.add(i), 1).0, Self::load(base.add(j), 1).0) };
        (Self(u64x2_shuffle::<0, 2>(a, b)), Self(u64x2_shuffle::<1, 3>(a, b)))
    }
}

/// Moves the upper two lanes down, where the conversions read them.
#[inline(always)]
fn upper_half(a: F32x4) -> v128 {
    u64x2_shuffle::<1, 1>(a.0, a.0)
}

impl Singles for F32x4 {
    type Wide = Pair<F64x2>;

    operations! {
        widen(a: Self) -> Self::Wide = Pair(
            F64x2(f64x2_promote_low_f32x4(a.0)),
            F64x2(f64x2_promote_low_f32x4(upper_half(a))),
        );
        widen_int(a: Self) -> Self::Wide = Pair(
            F64x2(f64x2_convert_low_i32x4(a.0)),
            F64x2(f64x2_convert_low_i32x4(upper_half(a))),
        );
        // If a shuffle drops the zeros that a conversion makes, the compiler converts lane by lane.
        narrow(a: Self::Wide) -> Self = {
            let (low, high) = (f32x4_demote_f64x2_zero(a.0.0), f32x4_demote_f64x2_zero(a.1.0));
            let swap_halves = u8x16(8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6, 7);
            Self(v128_or(low, u8x16_swizzle(high, swap_halves)))
        };
        low_words(a: Self::Wide) -> Self = Self(u32x4_shuffle::<0, 2, 4, 6>(a.0.0, a.1.0));
        shr_signed(a: Self, count: u32) -> Self = Self(i32x4_shr(a.0, count));
        int_lt(a: Self, b: Self) -> v128 = i32x4_lt(a.0, b.0);
    }
}
