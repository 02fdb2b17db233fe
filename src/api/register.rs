//! The form for one SIMD register, compiled into its caller.

// On a target with no such registers, nothing implements the traits.
#![allow(dead_code, unused_imports, unused_macros)]

use crate::driver;
use crate::kernel::Kernel;
use crate::lanes::Vector;
use core::marker::PhantomData;

/// A SIMD register of floats.
///
/// | Registers | Their `Integers` | Target features needed |
/// |---|---|---|
/// | `__m256d`, `__m256` | `__m128i`, `__m256i` | `avx2,fma` |
/// | `__m512d`, `__m512` | `__m256i`, `__m512i` | `avx512f,avx512dq,avx512vl` |
/// | `float64x2_t`, `float32x4_t` | `int32x2_t`, `int32x4_t` | `neon` |
pub trait Register: SealedRegister {
    /// The register of as many `i32`, for the exponents of `powi`.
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
    pub types: PhantomData<(D, S)>,
}

/// The [`Kernels`] of a function.
macro_rules! kernels {
    ($tier:ident, $name:ident, $namef:ident) => {{
        use $crate::dispatch::$tier::{$name as double, $namef as single};
        let types = core::marker::PhantomData::<(double::K, single::K)>;
        $crate::api::register::Kernels { double: double::accurate, single: single::accurate, types }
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

macro_rules! register {
    ($features:literal, $K:ident: $accurate:ident, $Register:ident, $Integers:ident, $from_integers:ident) => {
        impl Register for $Register {
            type Integers = $Integers;
        }

        impl IntoLanes<$Register> for $Integers {
            #[inline(always)]
            unsafe fn into_lanes(self) -> $Register {
                // SAFETY: passed on to the caller.
                unsafe { $from_integers(self) }
            }
        }

        impl SealedRegister for $Register {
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
                type T = <$Register as crate::lanes::Lanes>::Float;

                #[target_feature(enable = $features)]
                #[cold]
                #[inline(never)]
                fn finish<K: Kernel<$Register, IN, OUT>, const IN: usize, const OUT: usize>(
                    args: [Vector<$Register>; IN],
                    accurate: fn([T; IN]) -> [T; OUT],
                ) -> [Vector<$Register>; OUT] {
                    driver::finish::<K, $Register, IN, OUT>(args, accurate)
                }

                let attempt = <$K as Kernel<Self, IN, OUT>>::main_path(convert_each!(
                    args,
                    IN,
                    |arg| Vector(arg)
                ));
                if attempt.done.all() {
                    return convert_each!(attempt.values, OUT, |value| value.0);
                }
                let args = convert_each!(args, IN, |arg| Vector(arg));
                // SAFETY: passed on to the caller.
                let values = unsafe { finish::<$K, IN, OUT>(args, kernels.$accurate) };
                convert_each!(values, OUT, |value| value.0)
            }
        }
    };
}

/// Takes, for each instruction set, its features and then the register of `f64` and that of `f32`,
/// each with its integers and the intrinsic that hands those to a kernel.
macro_rules! registers {
    ($($features:literal: $Double:ident ($($doubles:tt)*), $Single:ident ($($singles:tt)*);)*) => {
        /// A kernel that runs on every register of `f64`.
        pub trait OnDoubles<const IN: usize, const OUT: usize>: Sized $(+ Kernel<$Double, IN, OUT>)* {}
        impl<K: Sized $(+ Kernel<$Double, IN, OUT>)*, const IN: usize, const OUT: usize> OnDoubles<IN, OUT> for K {}

        /// A kernel that runs on every register of `f32`.
        pub trait OnSingles<const IN: usize, const OUT: usize>: Sized $(+ Kernel<$Single, IN, OUT>)* {}
        impl<K: Sized $(+ Kernel<$Single, IN, OUT>)*, const IN: usize, const OUT: usize> OnSingles<IN, OUT> for K {}

        $(register!($features, D: double, $Double, $($doubles)*);
          register!($features, S: single, $Single, $($singles)*);)*
    };
}

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        use core::arch::x86_64::*;

        registers! {
            "avx2,fma": __m256d (__m128i, _mm256_cvtepi32_pd), __m256 (__m256i, _mm256_castsi256_ps);
            "avx512f,avx512dq,avx512vl": __m512d (__m256i, _mm512_cvtepi32_pd), __m512 (__m512i, _mm512_castsi512_ps);
        }
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] {
        use core::arch::aarch64::*;

        #[inline]
        #[target_feature(enable = "neon")]
        fn to_doubles(integers: int32x2_t) -> float64x2_t {
            vcvtq_f64_s64(vmovl_s32(integers))
        }

        registers! {
            "neon": float64x2_t (int32x2_t, to_doubles), float32x4_t (int32x4_t, vreinterpretq_f32_s32);
        }
    } else {
        registers! {}
    }
}

macro_rules! register_form {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> ($($out:ident),*)) => {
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
                let args = [$first $(, by_kind!($type, $arg, $crate::api::register::IntoLanes::into_lanes($arg)))*];
                R::apply(kernels!($tier, $name, $namef), args)
            };
            ($($out),*)
        }
    };
}
