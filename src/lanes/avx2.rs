//! The `avx2` backend: 256-bit registers, with FMA.

// Each cast is between register types that the intrinsics around it spell out.
#![allow(clippy::missing_transmute_annotations)]

use super::sse2::shift_count;
use super::{Arithmetic, Doubles, Fma, Lanes, Pair, Rows, Singles, Style};
use crate::format::Format;
use core::arch::x86_64::*;
use core::mem::transmute as cast;

/// Scalar arithmetic with FMA.
#[derive(Clone, Copy)]
pub struct Fused;

impl Arithmetic for Fused {
    const STYLE: Style = Style::FusedScalar(Fma(()));

    #[inline(always)]
    fn mul_add<T: Format>(a: T, b: T, c: T) -> T {
        // Unoptimized, the intrinsics below are calls, and take most of a scalar function's time.
        if cfg!(all(unoptimized, not(miri))) && T::IS_DOUBLE {
            return InlinedFused::mul_add(a, b, c);
        }
        let (a, b, c) = (a.pattern(), b.pattern(), c.pattern());
        // SAFETY: only entry points with FMA name this type, and any bits are a valid register.
        unsafe {
            let (a, b, c): (__m128d, __m128d, __m128d) = (cast([a, 0]), cast([b, 0]), cast([c, 0]));
            if T::IS_DOUBLE {
                T::from_f64(_mm_cvtsd_f64(_mm_fmadd_sd(a, b, c)))
            } else {
                T::from_pattern(_mm_cvtss_f32(_mm_fmadd_ss(cast(a), cast(b), cast(c))).pattern())
            }
        }
    }

    #[inline(always)]
    fn mask_in_place<T: Format>(a: T, mask: T) -> T {
        let (mut a, mask) = (f64::from_bits(a.pattern()), f64::from_bits(mask.pattern()));
        // SAFETY: only entry points with AVX name this type, and the instruction touches only `a`.
        unsafe {
            core::arch::asm!(
                "vandpd {0}, {0}, {1}",
                inout(xmm_reg) a,
                in(xmm_reg) mask,
                options(pure, nomem, nostack, preserves_flags),
            )
        };
        T::from_pattern(a.to_bits())
    }
}

/// [`Fused`] for code that is inlined into a caller without the FMA feature. Its `f64` lanes may be
/// used only after a check that the CPU has FMA.
#[derive(Clone, Copy)]
pub struct InlinedFused;

impl Arithmetic for InlinedFused {
    const STYLE: Style = Fused::STYLE;

    #[inline(always)]
    fn mul_add<T: Format>(a: T, b: T, c: T) -> T {
        assert!(T::IS_DOUBLE);
        let mut sum = c.to_f64();
        // SAFETY: this type is named only behind a check for FMA. The assembly is not marked pure,
        // so the compiler cannot move it ahead of that check.
        unsafe {
            core::arch::asm!(
                "vfmadd231sd {}, {}, {}",
                inout(xmm_reg) sum,
                in(xmm_reg) a.to_f64(),
                in(xmm_reg) b.to_f64(),
                options(nomem, nostack),
            );
        }
        T::from_f64(sum)
    }
}

/// Empty assembly, which the compiler keeps in the order of the source.
#[target_feature(enable = "avx2,fma")]
#[inline]
#[cfg_attr(miri, allow(unused_mut))]
fn in_order(mut a: __m256) -> __m256 {
    #[cfg(not(miri))]
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("/* {} */", inout(ymm_reg) a, options(nomem, nostack, preserves_flags))
    };
    a
}

// SAFETY: it is an array of floats, named only by entry points with AVX2 and FMA.
unsafe impl Lanes for __m256d {
    type Float = f64;
    type Mask = Self;
    const LEN: usize = 4;
    const STYLE: Style = Style::FusedVector(Fma(()));

    operations! {
        splat(value: f64) -> Self = _mm256_set1_pd(value);
        add(a: Self, b: Self) -> Self = _mm256_add_pd(a, b);
        sub(a: Self, b: Self) -> Self = _mm256_sub_pd(a, b);
        mul(a: Self, b: Self) -> Self = _mm256_mul_pd(a, b);
        div(a: Self, b: Self) -> Self = _mm256_div_pd(a, b);
        mul_add(a: Self, b: Self, c: Self) -> Self = _mm256_fmadd_pd(a, b, c);
        sqrt(a: Self) -> Self = _mm256_sqrt_pd(a);
        neg(a: Self) -> Self = _mm256_xor_pd(a, _mm256_set1_pd(-0.0));
        min(a: Self, b: Self) -> Self = _mm256_min_pd(a, b);
        max(a: Self, b: Self) -> Self = _mm256_max_pd(a, b);
        in_order(a: Self) -> Self = cast(in_order(cast(a)));

        and(a: Self, b: Self) -> Self = _mm256_and_pd(a, b);
        or(a: Self, b: Self) -> Self = _mm256_or_pd(a, b);
        xor(a: Self, b: Self) -> Self = _mm256_xor_pd(a, b);
        int_add(a: Self, b: Self) -> Self = cast(_mm256_add_epi64(cast(a), cast(b)));
        int_sub(a: Self, b: Self) -> Self = cast(_mm256_sub_epi64(cast(a), cast(b)));
        shl(a: Self, count: u32) -> Self = cast(_mm256_sll_epi64(cast(a), shift_count(count)));
        shr(a: Self, count: u32) -> Self = cast(_mm256_srl_epi64(cast(a), shift_count(count)));

        lt(a: Self, b: Self) -> Self = _mm256_cmp_pd::<_CMP_LT_OQ>(a, b);
        le(a: Self, b: Self) -> Self = _mm256_cmp_pd::<_CMP_LE_OQ>(a, b);
        eq(a: Self, b: Self) -> Self = _mm256_cmp_pd::<_CMP_EQ_OQ>(a, b);
        same_bits(a: Self, b: Self) -> Self = cast(_mm256_cmpeq_epi64(cast(a), cast(b)));
        select(mask: Self, a: Self, b: Self) -> Self = _mm256_blendv_pd(b, a, mask);
        select_by_sign(chooser: Self, a: Self, b: Self) -> Self = _mm256_blendv_pd(b, a, chooser);
        keep(mask: Self, a: Self) -> Self = _mm256_and_pd(mask, a);

        mask_full() -> Self = cast(_mm256_set1_epi32(-1));
        mask_and(a: Self, b: Self) -> Self = _mm256_and_pd(a, b);
        mask_or(a: Self, b: Self) -> Self = _mm256_or_pd(a, b);
        mask_not(a: Self) -> Self = _mm256_xor_pd(a, Self::mask_full());
        mask_bits(a: Self) -> u64 = _mm256_movemask_pd(a) as u64;
    }
}

// SAFETY: it is an array of floats, named only by entry points with AVX2 and FMA.
unsafe impl Lanes for __m256 {
    type Float = f32;
    type Mask = Self;
    const LEN: usize = 8;
    const STYLE: Style = Style::FusedVector(Fma(()));

    operations! {
        splat(value: f32) -> Self = _mm256_set1_ps(value);
        add(a: Self, b: Self) -> Self = _mm256_add_ps(a, b);
        sub(a: Self, b: Self) -> Self = _mm256_sub_ps(a, b);
        mul(a: Self, b: Self) -> Self = _mm256_mul_ps(a, b);
        div(a: Self, b: Self) -> Self = _mm256_div_ps(a, b);
        mul_add(a: Self, b: Self, c: Self) -> Self = _mm256_fmadd_ps(a, b, c);
        sqrt(a: Self) -> Self = _mm256_sqrt_ps(a);
        neg(a: Self) -> Self = _mm256_xor_ps(a, _mm256_set1_ps(-0.0));
        min(a: Self, b: Self) -> Self = _mm256_min_ps(a, b);
        max(a: Self, b: Self) -> Self = _mm256_max_ps(a, b);
        in_order(a: Self) -> Self = in_order(a);

        and(a: Self, b: Self) -> Self = _mm256_and_ps(a, b);
        or(a: Self, b: Self) -> Self = _mm256_or_ps(a, b);
        xor(a: Self, b: Self) -> Self = _mm256_xor_ps(a, b);
        int_add(a: Self, b: Self) -> Self = cast(_mm256_add_epi32(cast(a), cast(b)));
        int_sub(a: Self, b: Self) -> Self = cast(_mm256_sub_epi32(cast(a), cast(b)));
        shl(a: Self, count: u32) -> Self = cast(_mm256_sll_epi32(cast(a), shift_count(count)));
        shr(a: Self, count: u32) -> Self = cast(_mm256_srl_epi32(cast(a), shift_count(count)));

        lt(a: Self, b: Self) -> Self = _mm256_cmp_ps::<_CMP_LT_OQ>(a, b);
        le(a: Self, b: Self) -> Self = _mm256_cmp_ps::<_CMP_LE_OQ>(a, b);
        eq(a: Self, b: Self) -> Self = _mm256_cmp_ps::<_CMP_EQ_OQ>(a, b);
        same_bits(a: Self, b: Self) -> Self = cast(_mm256_cmpeq_epi32(cast(a), cast(b)));
        select(mask: Self, a: Self, b: Self) -> Self = _mm256_blendv_ps(b, a, mask);
        keep(mask: Self, a: Self) -> Self = _mm256_and_ps(mask, a);

        mask_full() -> Self = cast(_mm256_set1_epi32(-1));
        mask_and(a: Self, b: Self) -> Self = _mm256_and_ps(a, b);
        mask_or(a: Self, b: Self) -> Self = _mm256_or_ps(a, b);
        mask_not(a: Self) -> Self = _mm256_xor_ps(a, Self::mask_full());
        mask_bits(a: Self) -> u64 = _mm256_movemask_ps(a) as u64;
    }
}

impl Doubles for __m256d {
    type Offsets = [usize; 4];

    operations! {
        offsets(a: &Self, rows: Rows) -> [usize; 4] = {
            let [i, j, k, l]: &[u64; 4] = cast(a);
            [rows.offset_at(i), rows.offset_at(j), rows.offset_at(k), rows.offset_at(l)]
        };
    }

    // Four loads and a transposition are faster than two gather instructions.
    #[inline(always)]
    unsafe fn load_twos(base: *const f64, [i, j, k, l]: [usize; 4]) -> (Self, Self) {
        // SAFETY: the caller vouches for two elements at each offset.
        unsafe {
            let even = _mm256_loadu2_m128d(base.add(k), base.add(i));
            let odd = _mm256_loadu2_m128d(base.add(l), base.add(j));
            (_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd))
        }
    }
}

impl Singles for __m256 {
    type Wide = Pair<__m256d>;

    #[inline(always)]
    fn look_up<const ROWS: usize>(column: &[f32; ROWS], index: Self) -> Self {
        assert!(ROWS == 8);
        // SAFETY: the CPU has this backend's features, and the column has eight elements.
        unsafe { _mm256_permutevar8x32_ps(_mm256_loadu_ps(column.as_ptr()), cast(index)) }
    }

    operations! {
        widen(a: Self) -> Self::Wide = {
            let (low, high) = (_mm256_castps256_ps128(a), _mm256_extractf128_ps::<1>(a));
            Pair(_mm256_cvtps_pd(low), _mm256_cvtps_pd(high))
        };
        widen_int(a: Self) -> Self::Wide = {
            let low = _mm256_castsi256_si128(cast(a));
            let high = _mm256_extracti128_si256::<1>(cast(a));
            Pair(_mm256_cvtepi32_pd(low), _mm256_cvtepi32_pd(high))
        };
        narrow(a: Self::Wide) -> Self = _mm256_set_m128(_mm256_cvtpd_ps(a.1), _mm256_cvtpd_ps(a.0));
        low_words(a: Self::Wide) -> Self = _mm256_shuffle_ps::<0b10_00_10_00>(cast(a.0), cast(a.1));
        shr_signed(a: Self, count: u32) -> Self =
            cast(_mm256_sra_epi32(cast(a), shift_count(count)));
        small_int_value(a: Self) -> Self = _mm256_cvtepi32_ps(cast(a));
        int_lt(a: Self, b: Self) -> Self = cast(_mm256_cmpgt_epi32(cast(b), cast(a)));
    }
}
