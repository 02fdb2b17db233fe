//! The names of glibc's libmvec, which compilers call from vectorized loops, and the plain names
//! that they call for a loop's remainder.
//!
//! In `_ZGVdN4vv_pow`, `d` is the caller's instruction set (`b` SSE2, `c` AVX, `d` AVX2,
//! `e` AVX-512F), `4` counts the lanes, and each `v` is an argument. None of those sets promises
//! all that halfulp's register forms need, so each call checks the backend.

#![allow(improper_ctypes_definitions, reason = "the vector types are passed as C passes them")]

use halfulp::Backend;
use std::arch::x86_64::*;
use std::mem::transmute;

#[inline(always)]
fn has_avx2_and_fma() -> bool {
    matches!(Backend::active(), Backend::Avx2 | Backend::Avx512)
}

#[inline(always)]
fn has_avx512() -> bool {
    Backend::active() == Backend::Avx512
}

/// Exports one vector name. It runs `$direct` if `$usable()`, and otherwise the slice form.
macro_rules! export {
    ($prefix:literal, $features:literal, $Register:ty, $usable:ident, $direct:ident,
        $base:ident, $name:ident, $float:ty, $v:literal, ($($arg:ident),*)) => {
        const _: () = {
            type Lanes = [$float; size_of::<$Register>() / size_of::<$float>()];

            #[target_feature(enable = $features)]
            #[inline(never)]
            extern "C" fn as_slices($($arg: $Register),*) -> $Register {
                let mut out = Lanes::default();
                // SAFETY: a register is an array of its lanes.
                unsafe {
                    halfulp::slice::$base($(&transmute::<$Register, Lanes>($arg),)* &mut out);
                    transmute::<Lanes, $Register>(out)
                }
            }

            #[unsafe(export_name = concat!($prefix, $v, "_", stringify!($name)))]
            #[target_feature(enable = $features)]
            extern "C" fn exported($($arg: $Register),*) -> $Register {
                if !$usable() {
                    return as_slices($($arg),*);
                }
                // SAFETY: the CPU has the active backend's features.
                unsafe { $direct($($arg),*) }
            }
        };
    };
}

macro_rules! vector_abi {
    ($base:ident, $name:ident, f64, $v:literal, $args:tt) => {
        vector_abi!($base, $name, f64, $v, $args, __m128d, __m256d, __m512d,
            _mm256_set_m128d, _mm256_castpd256_pd128, "_ZGVbN2", "_ZGVcN4", "_ZGVdN4", "_ZGVeN8");
    };
    ($base:ident, $name:ident, f32, $v:literal, $args:tt) => {
        vector_abi!($base, $name, f32, $v, $args, __m128, __m256, __m512,
            _mm256_set_m128, _mm256_castps256_ps128, "_ZGVbN4", "_ZGVcN8", "_ZGVdN8", "_ZGVeN16");
    };
    ($base:ident, $name:ident, $float:ty, $v:literal, ($($arg:ident),*), $Xmm:ty, $Ymm:ty, $Zmm:ty,
        $join:ident, $low_half:ident, $b:literal, $c:literal, $d:literal, $e:literal) => {
        const _: () = {
            #[unsafe(export_name = stringify!($name))]
            extern "C" fn scalar($($arg: $float),*) -> $float {
                halfulp::$name($($arg),*)
            }

            #[target_feature(enable = "avx2,fma")]
            extern "C" fn xmm($($arg: $Xmm),*) -> $Xmm {
                $low_half(ymm($($join($arg, $arg)),*))
            }

            #[target_feature(enable = "avx2,fma")]
            #[inline(never)]
            extern "C" fn ymm($($arg: $Ymm),*) -> $Ymm {
                // SAFETY: this function has the register's features.
                unsafe { halfulp::register::$base($($arg),*) }
            }

            #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
            extern "C" fn zmm($($arg: $Zmm),*) -> $Zmm {
                // SAFETY: this function has the register's features.
                unsafe { halfulp::register::$base($($arg),*) }
            }

            export!($b, "sse2", $Xmm, has_avx2_and_fma, xmm, $base, $name, $float, $v, ($($arg),*));
            export!($c, "avx", $Ymm, has_avx2_and_fma, ymm, $base, $name, $float, $v, ($($arg),*));
            export!($d, "avx2", $Ymm, has_avx2_and_fma, ymm, $base, $name, $float, $v, ($($arg),*));
            export!($e, "avx512f", $Zmm, has_avx512, zmm, $base, $name, $float, $v, ($($arg),*));
        };
    };
}

/// `sincos` takes a pointer for each lane of each output, in as many registers as those fill.
#[allow(unused_macros)]
macro_rules! sincos_abi {
    (f64) => {
        sincos_abi!(sincos, f64,
            "_ZGVbN2" "sse2" __m128d __m128i [s0] [c0];
            "_ZGVcN4" "avx" __m256d __m128i [s0 s1] [c0 c1];
            "_ZGVdN4" "avx2" __m256d __m256i [s0] [c0];
            "_ZGVeN8" "avx512f" __m512d __m512i [s0] [c0];
        );
    };
    (f32) => {
        sincos_abi!(sincosf, f32,
            "_ZGVbN4" "sse2" __m128 __m128i [s0 s1] [c0 c1];
            "_ZGVcN8" "avx" __m256 __m128i [s0 s1 s2 s3] [c0 c1 c2 c3];
            "_ZGVdN8" "avx2" __m256 __m256i [s0 s1] [c0 c1];
            "_ZGVeN16" "avx512f" __m512 __m512i [s0 s1] [c0 c1];
        );
    };
    ($name:ident, $float:ty,
        $($prefix:literal $features:literal $Register:ident $Pointers:ident [$($sin:ident)*] [$($cos:ident)*];)*) => {
        const _: () = {
            #[unsafe(export_name = stringify!($name))]
            unsafe extern "C" fn scalar(x: $float, sin: *mut $float, cos: *mut $float) {
                store!(halfulp::$name(x) => sin, cos)
            }
        };
        $(const _: () = {
            const LANES: usize = size_of::<$Register>() / size_of::<$float>();

            #[unsafe(export_name = concat!($prefix, "vvv_", stringify!($name)))]
            #[target_feature(enable = $features)]
            #[allow(clippy::missing_transmute_annotations)]
            unsafe extern "C" fn exported(x: $Register, $($sin: $Pointers,)* $($cos: $Pointers),*) {
                let (xs, [sin_at, cos_at]): ([$float; LANES], [[usize; LANES]; 2]) =
                    // SAFETY: a register is an array of its lanes.
                    unsafe { (transmute(x), transmute([$($sin,)* $($cos),*])) };
                let (sines, cosines) = halfulp::array::sincos(xs);
                for lane in 0..LANES {
                    let [sin, cos] = [sin_at, cos_at].map(|at| std::ptr::with_exposed_provenance_mut::<$float>(at[lane]));
                    store!((sines[lane], cosines[lane]) => sin, cos);
                }
            }
        };)*
    };
}

include!(concat!(env!("OUT_DIR"), "/vector_abi.rs"));
