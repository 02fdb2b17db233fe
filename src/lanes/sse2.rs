//! The `sse2` backend: 128-bit registers, without FMA.

// Each cast is between register types that the intrinsics around it spell out.
#![allow(clippy::missing_transmute_annotations)]

use super::{Doubles, Lanes, Pair, Rows, Singles, Style};
use core::arch::x86_64::*;
use core::mem::transmute as cast;

/// A shift count as the instructions take it. A constant one becomes an immediate.
#[inline(always)]
pub const fn shift_count(count: u32) -> __m128i {
    // SAFETY: both types are 16 plain bytes.
    unsafe { cast(count as u128) }
}

// SAFETY: it is an array of floats, and the whole target has its instructions.
unsafe impl Lanes for __m128d {
    type Float = f64;
    type Mask = Self;
    const LEN: usize = 2;
    const STYLE: Style = Style::Unfused;

    operations! {
        splat(value: f64) -> Self = _mm_set1_pd(value);
        add(a: Self, b: Self) -> Self = _mm_add_pd(a, b);
        sub(a: Self, b: Self) -> Self = _mm_sub_pd(a, b);
        mul(a: Self, b: Self) -> Self = _mm_mul_pd(a, b);
        div(a: Self, b: Self) -> Self = _mm_div_pd(a, b);
        mul_add(a: Self, b: Self, c: Self) -> Self = _mm_add_pd(_mm_mul_pd(a, b), c);
        sqrt(a: Self) -> Self = _mm_sqrt_pd(a);
        neg(a: Self) -> Self = _mm_xor_pd(a, _mm_set1_pd(-0.0));
        min(a: Self, b: Self) -> Self = _mm_min_pd(a, b);
        max(a: Self, b: Self) -> Self = _mm_max_pd(a, b);

        and(a: Self, b: Self) -> Self = _mm_and_pd(a, b);
        or(a: Self, b: Self) -> Self = _mm_or_pd(a, b);
        xor(a: Self, b: Self) -> Self = _mm_xor_pd(a, b);
        int_add(a: Self, b: Self) -> Self = cast(_mm_add_epi64(cast(a), cast(b)));
        int_sub(a: Self, b: Self) -> Self = cast(_mm_sub_epi64(cast(a), cast(b)));
        shl(a: Self, count: u32) -> Self = cast(_mm_sll_epi64(cast(a), shift_count(count)));
        shr(a: Self, count: u32) -> Self = cast(_mm_srl_epi64(cast(a), shift_count(count)));

        lt(a: Self, b: Self) -> Self = _mm_cmplt_pd(a, b);
        le(a: Self, b: Self) -> Self = _mm_cmple_pd(a, b);
        eq(a: Self, b: Self) -> Self = _mm_cmpeq_pd(a, b);
        select(mask: Self, a: Self, b: Self) -> Self =
            _mm_or_pd(_mm_and_pd(mask, a), _mm_andnot_pd(mask, b));
        keep(mask: Self, a: Self) -> Self = _mm_and_pd(mask, a);

        mask_full() -> Self = cast(_mm_set1_epi32(-1));
        mask_and(a: Self, b: Self) -> Self = _mm_and_pd(a, b);
        mask_or(a: Self, b: Self) -> Self = _mm_or_pd(a, b);
        mask_not(a: Self) -> Self = _mm_xor_pd(a, Self::mask_full());
        mask_bits(a: Self) -> u64 = _mm_movemask_pd(a) as u64;
    }
}

// SAFETY: it is an array of floats, and the whole target has its instructions.
unsafe impl Lanes for __m128 {
    type Float = f32;
    type Mask = Self;
    const LEN: usize = 4;
    const STYLE: Style = Style::Unfused;

    operations! {
        splat(value: f32) -> Self = _mm_set1_ps(value);
        add(a: Self, b: Self) -> Self = _mm_add_ps(a, b);
        sub(a: Self, b: Self) -> Self = _mm_sub_ps(a, b);
        mul(a: Self, b: Self) -> Self = _mm_mul_ps(a, b);
        div(a: Self, b: Self) -> Self = _mm_div_ps(a, b);
        mul_add(a: Self, b: Self, c: Self) -> Self = _mm_add_ps(_mm_mul_ps(a, b), c);
        sqrt(a: Self) -> Self = _mm_sqrt_ps(a);
        neg(a: Self) -> Self = _mm_xor_ps(a, _mm_set1_ps(-0.0));
        min(a: Self, b: Self) -> Self = _mm_min_ps(a, b);
        max(a: Self, b: Self) -> Self = _mm_max_ps(a, b);

        and(a: Self, b: Self) -> Self = _mm_and_ps(a, b);
        or(a: Self, b: Self) -> Self = _mm_or_ps(a, b);
        xor(a: Self, b: Self) -> Self = _mm_xor_ps(a, b);
        int_add(a: Self, b: Self) -> Self = cast(_mm_add_epi32(cast(a), cast(b)));
        int_sub(a: Self, b: Self) -> Self = cast(_mm_sub_epi32(cast(a), cast(b)));
        shl(a: Self, count: u32) -> Self = cast(_mm_sll_epi32(cast(a), shift_count(count)));
        shr(a: Self, count: u32) -> Self = cast(_mm_srl_epi32(cast(a), shift_count(count)));

        lt(a: Self, b: Self) -> Self = _mm_cmplt_ps(a, b);
        le(a: Self, b: Self) -> Self = _mm_cmple_ps(a, b);
        eq(a: Self, b: Self) -> Self = _mm_cmpeq_ps(a, b);
        select(mask: Self, a: Self, b: Self) -> Self =
            _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
        keep(mask: Self, a: Self) -> Self = _mm_and_ps(mask, a);

        mask_full() -> Self = cast(_mm_set1_epi32(-1));
        mask_and(a: Self, b: Self) -> Self = _mm_and_ps(a, b);
        mask_or(a: Self, b: Self) -> Self = _mm_or_ps(a, b);
        mask_not(a: Self) -> Self = _mm_xor_ps(a, Self::mask_full());
        mask_bits(a: Self) -> u64 = _mm_movemask_ps(a) as u64;
    }
}

impl Doubles for __m128d {
    type Offsets = [usize; 2];

    operations! {
        offsets(a: &Self, rows: Rows) -> [usize; 2] = {
            let [i, j]: &[u64; 2] = cast(a);
            [rows.offset_at(i), rows.offset_at(j)]
        };
    }

    #[inline(always)]
    unsafe fn load_twos(base: *const f64, [i, j]: [usize; 2]) -> (Self, Self) {
        // SAFETY: the caller vouches for two elements at each offset.
        unsafe {
            let (a, b) = (_mm_loadu_pd(base.add(i)), _mm_loadu_pd(base.add(j)));
            (_mm_unpacklo_pd(a, b), _mm_unpackhi_pd(a, b))
        }
    }
}

impl Singles for __m128 {
    type Wide = Pair<__m128d>;

    operations! {
        widen(a: Self) -> Self::Wide = Pair(_mm_cvtps_pd(a), _mm_cvtps_pd(_mm_movehl_ps(a, a)));
        widen_int(a: Self) -> Self::Wide =
            Pair(_mm_cvtepi32_pd(cast(a)), _mm_cvtepi32_pd(cast(_mm_movehl_ps(a, a))));
        narrow(a: Self::Wide) -> Self = _mm_movelh_ps(_mm_cvtpd_ps(a.0), _mm_cvtpd_ps(a.1));
        low_words(a: Self::Wide) -> Self = _mm_shuffle_ps::<0b10_00_10_00>(cast(a.0), cast(a.1));
        shr_signed(a: Self, count: u32) -> Self = cast(_mm_sra_epi32(cast(a), shift_count(count)));
        int_lt(a: Self, b: Self) -> Self = cast(_mm_cmpgt_epi32(cast(b), cast(a)));
    }
}
