//! The form for one SIMD register, compiled into its caller.

// On a target with no such registers, nothing implements the traits.
#![allow(dead_code, unused_imports, unused_macros)]

use crate::driver;
use crate::kernel::Kernel;
use crate::lanes::{Pair, Quad, Vector};
use core::marker::PhantomData;
use core::mem::transmute;

/// A SIMD register of floats, or an array of 2 or 4 of them. An array is faster, because each step
/// goes to its registers in turn, which hides the step's latency.
///
/// | Registers | Their `Integers` | Target features needed |
/// |---|---|---|
/// | `__m256d`, `__m256` | `__m128i`, `__m256i` | `avx2,fma` |
/// | `__m512d`, `__m512` | `__m256i`, `__m512i` | `avx512f,avx512dq,avx512vl` |
/// | `float64x2_t`, `float32x4_t` | `int32x2_t`, `int32x4_t` | `neon` |
pub trait Register: SealedRegister {
    /// As many `i32` in as many registers, for the exponents of `powi`.
    type Integers: IntoLanes<Self>;
}

pub trait SealedRegister: Copy {
    /// # Safety
    /// The CPU must have the register's features.
    #[doc(hidden)]
    unsafe fn apply<
        D: OnDoubles<IN, OUT>,
        S: OnSingles<IN, OUT>,
        const IN: usize,
        const OUT: usize,
    >(
        kernels: Kernels<D, S, IN, OUT>,
        args: [Self; IN],
    ) -> [Self; OUT];
}

/// Integers, which a kernel takes in a register `R`.
pub trait IntoLanes<R>: Copy {
    /// # Safety
    /// The CPU must have the features of `R`.
    #[doc(hidden)]
    unsafe fn into_lanes(self) -> R;
}

/// A function's kernels for both widths, with their accurate paths, which are compiled already.
pub struct Kernels<D, S, const IN: usize, const OUT: usize> {
    pub double: fn([f64; IN]) -> [f64; OUT],
    pub single: fn([f32; IN]) -> [f32; OUT],
    pub differs_on_avx512: bool,
    pub types: PhantomData<(D, S)>,
}

/// The [`Kernels`] of a function.
macro_rules! kernels {
    ($tier:ident, $name:ident, $namef:ident) => {{
        use $crate::dispatch::$tier::{$name as double, $namef as single};
        let types = core::marker::PhantomData::<(double::K, single::K)>;
        $crate::api::register::Kernels {
            double: double::settle,
            single: single::settle,
            differs_on_avx512: double::DIFFERS_ON_AVX512,
            types,
        }
    }};
}

/// The same values as another type, without the closure that `map` would not inline.
macro_rules! convert_each {
    ($values:expr, $count:ident, |$value:ident| $convert:expr) => {{
        let values = $values;
        let $value = values[0];
        let (mut converted, mut which) = ([$convert; $count], 1);
        while which < $count {
            let $value = values[which];
            converted[which] = $convert;
            which += 1;
        }
        converted
    }};
}

/// Lets the functions take `$Public`, which the kernels see as `$Lanes`.
macro_rules! takes {
    ($features:literal, $K:ident: $accurate:ident, $Public:ty, $Lanes:ty, $Integers:ty) => {
        impl Register for $Public {
            type Integers = $Integers;
        }

        impl SealedRegister for $Public {
            #[inline(always)]
            unsafe fn apply<
                D: OnDoubles<IN, OUT>,
                S: OnSingles<IN, OUT>,
                const IN: usize,
                const OUT: usize,
            >(
                kernels: Kernels<D, S, IN, OUT>,
                args: [Self; IN],
            ) -> [Self; OUT] {
                type T = <$Lanes as crate::lanes::Lanes>::Float;

                #[target_feature(enable = $features)]
                #[cold]
                #[inline(never)]
                fn finish<K: Kernel<$Lanes, IN, OUT>, const IN: usize, const OUT: usize>(
                    args: [Vector<$Lanes>; IN],
                    accurate: fn([T; IN]) -> [T; OUT],
                ) -> [Vector<$Lanes>; OUT] {
                    driver::finish::<K, $Lanes, IN, OUT>(args, accurate)
                }

                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                if const { !<$Lanes as crate::lanes::Lanes>::STYLE.has_sieves() }
                    && kernels.differs_on_avx512
                    && crate::Backend::active() == crate::Backend::Avx512
                {
                    // SAFETY: the CPU has the active backend, and these are 256-bit registers of `T`.
                    return unsafe { as_avx512::<T, _, _, _, IN, OUT>(kernels, args) };
                }

                // SAFETY: both types are the same registers in a row, and the caller vouches for
                // the CPU.
                unsafe {
                    let lanes =
                        convert_each!(args, IN, |arg| transmute::<Self, Vector<$Lanes>>(arg));
                    let attempt = <$K as Kernel<$Lanes, IN, OUT>>::main_path(lanes);
                    let values = if attempt.done.all() {
                        attempt.values
                    } else {
                        // A copy of its own keeps the arguments out of memory on the main path.
                        finish::<$K, IN, OUT>(
                            convert_each!(lanes, IN, |arg| arg),
                            kernels.$accurate,
                        )
                    };
                    convert_each!(values, OUT, |value| transmute::<Vector<$Lanes>, Self>(value))
                }
            }
        }
    };
}

macro_rules! register {
    ($features:literal, $K:ident: $accurate:ident,
        $Register:ident, $Integers:ident, $from_integers:ident) => {
        takes!($features, $K: $accurate, $Register, $Register, $Integers);
        takes!($features, $K: $accurate, [$Register; 2], Pair<$Register>, [$Integers; 2]);
        takes!($features, $K: $accurate, [$Register; 4], Quad<$Register>, [$Integers; 4]);

        impl IntoLanes<$Register> for $Integers {
            #[inline(always)]
            unsafe fn into_lanes(self) -> $Register {
                // SAFETY: passed on to the caller.
                unsafe { $from_integers(self) }
            }
        }
    };
}

impl<R: Copy, I: IntoLanes<R>, const N: usize> IntoLanes<[R; N]> for [I; N] {
    #[inline(always)]
    unsafe fn into_lanes(self) -> [R; N] {
        // SAFETY: passed on to the caller.
        unsafe { convert_each!(self, N, |integers| integers.into_lanes()) }
    }
}

/// Defines the bound on a kernel that runs on each of these registers, alone and interleaved.
macro_rules! kernel_bound {
    ($Bound:ident: $($Register:ident)*) => {
        kernel_bound!(@all $Bound: $($Register, Pair<$Register>, Quad<$Register>,)*);
    };
    (@all $Bound:ident: $($Lanes:ty,)*) => {
        pub trait $Bound<const IN: usize, const OUT: usize>: Sized $(+ Kernel<$Lanes, IN, OUT>)* {}

        impl<K: Sized $(+ Kernel<$Lanes, IN, OUT>)*, const IN: usize, const OUT: usize>
            $Bound<IN, OUT> for K {}
    };
}

/// Takes, for each instruction set, its features and then the register of `f64` and that of `f32`,
/// each with its integers and the intrinsic that hands those to a kernel.
macro_rules! registers {
    ($($features:literal: $Double:ident ($($doubles:tt)*), $Single:ident ($($singles:tt)*);)*) => {
        kernel_bound!(OnDoubles: $($Double)*);
        kernel_bound!(OnSingles: $($Single)*);
        $(register!($features, D: double, $Double, $($doubles)*);
          register!($features, S: single, $Single, $($singles)*);)*
    };
}

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        use core::arch::x86_64::*;

        /// Gives narrower registers the bits of the 512-bit ones.
        ///
        /// # Safety
        /// `R` must be 256-bit registers of `T`, and the CPU must have the features of `avx512`.
        #[inline(always)]
        unsafe fn as_avx512<
            T,
            R: Copy,
            D: OnDoubles<IN, OUT>,
            S: OnSingles<IN, OUT>,
            const IN: usize,
            const OUT: usize,
        >(
            kernels: Kernels<D, S, IN, OUT>,
            args: [R; IN],
        ) -> [R; OUT] {
            /// Computes each register in both halves of a wide one.
            #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
            #[inline(never)]
            fn doubled<
                T,
                D: OnDoubles<IN, OUT>,
                S: OnSingles<IN, OUT>,
                const IN: usize,
                const OUT: usize,
            >(
                kernels: Kernels<D, S, IN, OUT>,
                args: [__m256; IN],
            ) -> [__m256; OUT] {
                let args = convert_each!(args, IN, |arg| _mm512_broadcast_f32x8(arg));
                // SAFETY: this function has the features.
                let results = unsafe {
                    if const { size_of::<T>() == size_of::<f64>() } {
                        let args = convert_each!(args, IN, |arg| _mm512_castps_pd(arg));
                        convert_each!(__m512d::apply(kernels, args), OUT, |y| _mm512_castpd_ps(y))
                    } else {
                        __m512::apply(kernels, args)
                    }
                };
                convert_each!(results, OUT, |result| _mm512_castps512_ps256(result))
            }

            let mut results = [args[0]; OUT];
            for index in 0..size_of::<R>() / size_of::<__m256>() {
                // SAFETY: each `R` has that register, and the caller vouches for the CPU.
                unsafe {
                    let part =
                        convert_each!(args, IN, |arg| *(&raw const arg).cast::<__m256>().add(index));
                    let values = doubled::<T, D, S, IN, OUT>(Kernels { ..kernels }, part);
                    for (result, value) in results.iter_mut().zip(values) {
                        *(&raw mut *result).cast::<__m256>().add(index) = value;
                    }
                }
            }
            results
        }

        registers! {
            "avx2,fma": __m256d (__m128i, _mm256_cvtepi32_pd),
                __m256 (__m256i, _mm256_castsi256_ps);
            "avx512f,avx512dq,avx512vl": __m512d (__m256i, _mm512_cvtepi32_pd),
                __m512 (__m512i, _mm512_castsi512_ps);
        }
    } else if #[cfg(all(
        target_arch = "aarch64", target_feature = "neon", target_endian = "little",
    ))] {
        use core::arch::aarch64::*;

        #[inline]
        #[target_feature(enable = "neon")]
        fn to_doubles(integers: int32x2_t) -> float64x2_t {
            vcvtq_f64_s64(vmovl_s32(integers))
        }

        registers! {
            "neon": float64x2_t (int32x2_t, to_doubles),
                float32x4_t (int32x4_t, vreinterpretq_f32_s32);
        }
    } else {
        registers! {}
    }
}

macro_rules! register_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident: T $(, $arg:ident: $type:ident)*) -> ($($out:ident: T),*)) => {
        $(#[$doc])*
        ///
        /// # Safety
        /// The CPU must have the target features that [`Register`] lists for `R`.
        #[inline(always)]
        #[must_use]
        #[allow(unused_parens)]
        pub unsafe fn $name<R: Register>(
            $first: R $(, $arg: operand_type!($type, R, R::Integers))*
        ) -> ($(type_for!($out, R)),*) {
            // SAFETY: passed on to the caller.
            let [$($out),*] = unsafe {
                #[allow(unused_imports)]
                use $crate::api::register::IntoLanes;
                let args = [$first $(, by_kind!($type, $arg, IntoLanes::into_lanes($arg)))*];
                R::apply(kernels!($tier, $name, $namef), args)
            };
            ($($out),*)
        }
    };
    // An integer result has no form here.
    ($($other:tt)*) => {};
}
