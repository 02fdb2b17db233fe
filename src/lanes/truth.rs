//! The mask of one lane.
//!
//! A mask either decides a branch or chooses between floats. x86-64 has no conditional move for
//! floats, so choosing by a `bool` becomes a branch, which random data mispredicts. There a mask
//! is also computed as a register of bits, and the compiler drops whichever form is unused. An
//! unoptimized build would drop neither, so it has the `bool` alone.

use crate::format::Format;

#[derive(Clone, Copy)]
pub struct Truth {
    pub value: bool,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri), not(unoptimized)))]
    bits: core::arch::x86_64::__m128,
}

cfg_if::cfg_if! {
    if #[cfg(all(
        target_arch = "x86_64", target_feature = "sse2", not(miri), not(unoptimized),
    ))] {
        use core::arch::x86_64::*;

        macro_rules! truth {
            ($value:expr, $bits:expr) => {
                // SAFETY: this target has SSE2.
                Truth { value: $value, bits: unsafe { $bits } }
            };
        }

        macro_rules! compare {
            ($double:ident, $single:ident, $a:ident, $b:ident) => {
                if T::IS_DOUBLE {
                    _mm_castpd_ps($double(_mm_castps_pd(register($a)), _mm_castps_pd(register($b))))
                } else {
                    $single(register($a), register($b))
                }
            };
        }

        /// Only the low lane matters.
        #[inline(always)]
        fn register<T: Format>(x: T) -> __m128 {
            // SAFETY: this target has SSE2.
            unsafe {
                if T::IS_DOUBLE {
                    _mm_castpd_ps(_mm_set1_pd(x.to_f64()))
                } else {
                    _mm_set1_ps(f32::from_pattern(x.pattern()))
                }
            }
        }

        impl Truth {
            #[inline(always)]
            pub fn select<T: Format>(self, a: T, b: T) -> T {
                // SAFETY: this target has SSE2.
                unsafe {
                    let if_set = _mm_and_ps(self.bits, register(a));
                    let chosen = _mm_or_ps(if_set, _mm_andnot_ps(self.bits, register(b)));
                    if T::IS_DOUBLE {
                        T::from_f64(_mm_cvtsd_f64(_mm_castps_pd(chosen)))
                    } else {
                        T::from_pattern(_mm_cvtss_f32(chosen).pattern())
                    }
                }
            }
        }
    } else {
        macro_rules! truth {
            ($value:expr, $bits:expr) => {
                Truth { value: $value }
            };
        }

        impl Truth {
            #[inline(always)]
            pub fn select<T: Format>(self, a: T, b: T) -> T {
                core::hint::select_unpredictable(self.value, a, b)
            }
        }
    }
}

impl Truth {
    #[inline(always)]
    pub fn of(value: bool) -> Self {
        truth!(value, _mm_castsi128_ps(_mm_set1_epi32(-i32::from(value))))
    }

    #[inline(always)]
    pub fn lt<T: Format>(a: T, b: T) -> Self {
        truth!(a < b, compare!(_mm_cmplt_sd, _mm_cmplt_ss, a, b))
    }

    #[inline(always)]
    pub fn le<T: Format>(a: T, b: T) -> Self {
        truth!(a <= b, compare!(_mm_cmple_sd, _mm_cmple_ss, a, b))
    }

    #[inline(always)]
    pub fn eq<T: Format>(a: T, b: T) -> Self {
        truth!(a == b, compare!(_mm_cmpeq_sd, _mm_cmpeq_ss, a, b))
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        truth!(self.value & other.value, _mm_and_ps(self.bits, other.bits))
    }

    #[inline(always)]
    pub fn or(self, other: Self) -> Self {
        truth!(self.value | other.value, _mm_or_ps(self.bits, other.bits))
    }

    #[inline(always)]
    pub fn inverse(self) -> Self {
        truth!(!self.value, _mm_xor_ps(self.bits, Self::of(true).bits))
    }
}
