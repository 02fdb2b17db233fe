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

/// A [`Truth`] from both its forms. `$bits` is dropped on the targets that have no such field.
macro_rules! truth {
    ($value:expr, $bits:expr) => {
        Truth {
            value: $value,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri), not(unoptimized)))]
            #[allow(unused_unsafe)]
            // SAFETY: this target has SSE2.
            bits: unsafe { $bits },
        }
    };
}

cfg_if::cfg_if! {
    if #[cfg(all(
        target_arch = "x86_64", target_feature = "sse2", not(miri), not(unoptimized),
    ))] {
        use core::arch::x86_64::*;

        /// The mask of `a < b`, `a ≤ b` or `a = b`: true where `a` is `LESS`, or is `EQUAL`.
        #[inline(always)]
        fn compare<T: Format, const LESS: bool, const EQUAL: bool>(a: T, b: T) -> __m128 {
            let (a, b) = (register(a), register(b));
            // SAFETY: this target has SSE2.
            unsafe {
                let (x, y) = (_mm_castps_pd(a), _mm_castps_pd(b));
                match (T::IS_DOUBLE, LESS, EQUAL) {
                    (true, true, false) => _mm_castpd_ps(_mm_cmplt_sd(x, y)),
                    (true, true, true) => _mm_castpd_ps(_mm_cmple_sd(x, y)),
                    (true, false, _) => _mm_castpd_ps(_mm_cmpeq_sd(x, y)),
                    (false, true, false) => _mm_cmplt_ss(a, b),
                    (false, true, true) => _mm_cmple_ss(a, b),
                    (false, false, _) => _mm_cmpeq_ss(a, b),
                }
            }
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
        truth!(a < b, compare::<T, true, false>(a, b))
    }

    #[inline(always)]
    pub fn le<T: Format>(a: T, b: T) -> Self {
        truth!(a <= b, compare::<T, true, true>(a, b))
    }

    #[inline(always)]
    pub fn eq<T: Format>(a: T, b: T) -> Self {
        truth!(a == b, compare::<T, false, true>(a, b))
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
