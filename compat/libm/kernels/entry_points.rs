//! The machine code of each function. None of it is generic, so it is compiled once, with this
//! package's optimization level.

#![allow(unused_parens, reason = "a function of one result is written like the others")]

use crate::dispatch::{backend::Backend, bessel as any_order, narrowed::narrowed};
use crate::driver::register::finish;
use crate::format::Format;
use crate::kernel::Kernel;
use crate::lanes::{Fused, Lanes, Scalar, Unfused, Vector};
use crate::rounded::*;
use crate::{compact, short_ways};

/// Whether a call asks the CPU for FMA. Other targets have only `Fused`, which is `Unfused` where
/// they lack the instruction.
const DETECTS_FMA: bool = cfg!(all(target_arch = "x86_64", target_feature = "sse2"));

/// A kernel in one arithmetic: `$main` for ordinary arguments, and `$later` for what that leaves.
macro_rules! paths {
    ($main:ident, $later:ident, $Arithmetic:ty, $features:meta, ($($arg:ident),*), [$($short:path)?]) => {
        /// # Safety
        /// The CPU must have the instructions of this arithmetic.
        #[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), $features)]
        #[inline(never)]
        pub fn $main($($arg: T),*) -> Results {
            type L = Scalar<T, $Arithmetic>;
            let _args = [$($arg),*];
            $(if !L::FUSED && let Some(values) = $short(_args) {
                return results(values);
            })?
            let attempt = <K as Kernel<L, IN, OUT>>::main_path([$(Vector(L::splat($arg))),*]);
            if attempt.done.all() { of_lanes(attempt.values) } else { $later($($arg),*) }
        }

        #[cfg_attr(all(target_arch = "x86_64", target_feature = "sse2"), $features)]
        #[cold]
        #[inline(never)]
        fn $later($($arg: T),*) -> Results {
            type L = Scalar<T, $Arithmetic>;
            let settle = if const { cfg!(compact) && !L::FUSED } { settle_compactly } else { settle };
            of_lanes(finish::<K, L, IN, OUT>([$(Vector(L::splat($arg))),*], settle))
        }
    };
}

/// A module with the code of one function of one width. An `f32` one names its `f64` function.
macro_rules! code {
    (
        $name:ident, $float:ty, $Kernel:ty, ($($arg:ident),*) -> ($($out:ident),*),
        $short:tt, [$($compact:path)?] $(, $double:ident)?
    ) => {
        pub mod $name {
            use super::*;

            type K = $Kernel;
            type T = $float;
            type Results = ($(type_for!($out, T)),*);
            const IN: usize = [$(stringify!($arg)),*].len();
            const OUT: usize = [$(stringify!($out)),*].len();

            // Arrays would travel in integer registers, so the real calls take plain floats.
            #[inline(always)]
            pub(crate) fn scalar([$($arg),*]: [T; IN]) -> [T; OUT] {
                let ($($out),*) = if !DETECTS_FMA || Backend::active_is_known_to_fuse() {
                    // SAFETY: the CPU has FMA, or `Fused` needs no more than the target has.
                    #[allow(unused_unsafe)]
                    unsafe { fused($($arg),*) }
                } else {
                    choose($($arg),*)
                };
                [$($out),*]
            }

            #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
            use self::fused as choose;

            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            #[inline(never)]
            fn choose($($arg: T),*) -> Results {
                // SAFETY: the active backend has FMA.
                if Backend::active().fuses() { unsafe { fused($($arg),*) } } else { unfused($($arg),*) }
            }

            paths!(fused, later_fused, Fused, target_feature(enable = "avx2,fma"), ($($arg),*), $short);
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            paths!(unfused, later_unfused, Unfused, doc = "Every x86-64 CPU has them.", ($($arg),*), $short);

            #[inline(always)]
            fn settle_compactly(args: [T; IN]) -> [T; OUT] {
                [$($compact as fn(_) -> _,)? settle][0](args)
            }

            /// An undecided `f32` first asks the `f64` function, as in halfulp.
            #[inline(never)]
            fn settle(args: [T; IN]) -> [T; OUT] {
                $(if let Some(results) = narrowed(super::$double::scalar(args.map(f64::from))) {
                    return results;
                })?
                <K as Kernel<Scalar<T, Unfused>, IN, OUT>>::accurate_path(args)
            }

            #[inline(always)]
            pub(crate) fn results([$($out),*]: [T; OUT]) -> Results {
                ($($out),*)
            }

            #[inline(always)]
            fn of_lanes<A>([$($out),*]: [Vector<Scalar<T, A>>; OUT]) -> Results {
                ($($out.0.0),*)
            }
        }
    };
}

macro_rules! function {
    ($name:ident, $float:ty, ($($arg:ident),*) -> ($($out:ident),*)) => {
        #[inline]
        #[must_use]
        pub fn $name($($arg: $float),*) -> ($(type_for!($out, $float)),*) {
            code::$name::results(code::$name::scalar([$($arg),*]))
        }
    };
}

/// Both widths of each function. `first` and `last` name the modules that have other ways to begin
/// and to end the `f32` one, under the `f64` one's name.
macro_rules! functions {
    ($(
        $name:ident, $namef:ident: $args:tt -> $results:tt =
            $family:ident::$Kernel:ident $(, first: $short:ident)? $(, last: $compact:ident)?;
    )*) => {
        $(
            function!($name, f64, $args -> $results);
            function!($namef, f32, $args -> $results);
        )*

        /// These stand apart from the functions, or `use libm::log` would import a module too.
        pub mod code {
            use super::*;

            #[inline(never)]
            pub fn sqrtf_by_series(x: f32) -> f32 {
                short_ways::sqrt([x]).map_or_else(|| x.square_root(), |[root]| root)
            }

            $(
                code!($name, f64, $family::$Kernel<f64>, $args -> $results, [], []);
                code!(
                    $namef, f32, $family::$Kernel<f32>, $args -> $results,
                    [$($short::$name)?], [$($compact::$name)?], $name
                );
            )*
        }
    };
}

functions! {
    acos, acosf: (x) -> (out) = inverse_trig::Acos, first: short_ways, last: compact;
    acosh, acoshf: (x) -> (out) = hyperbolic::Acosh, last: compact;
    asin, asinf: (x) -> (out) = inverse_trig::Asin, first: short_ways, last: compact;
    asinh, asinhf: (x) -> (out) = hyperbolic::Asinh, last: compact;
    atan, atanf: (x) -> (out) = inverse_trig::Atan, first: short_ways, last: compact;
    atan2, atan2f: (y, x) -> (out) = inverse_trig::Atan2, last: compact;
    atanh, atanhf: (x) -> (out) = hyperbolic::Atanh, last: compact;
    cbrt, cbrtf: (x) -> (out) = roots::Cbrt, first: short_ways, last: compact;
    cos, cosf: (x) -> (out) = trig::Cos, first: short_ways, last: compact;
    cosh, coshf: (x) -> (out) = hyperbolic::Cosh, last: compact;
    erf, erff: (x) -> (out) = error_function::Erf, last: compact;
    erfc, erfcf: (x) -> (out) = error_function::Erfc, last: compact;
    exp, expf: (x) -> (out) = exponential::Exp, first: short_ways, last: compact;
    exp10, exp10f: (x) -> (out) = exponential::Exp10, first: short_ways, last: compact;
    exp2, exp2f: (x) -> (out) = exponential::Exp2, first: short_ways, last: compact;
    expm1, expm1f: (x) -> (out) = exponential::Expm1, first: short_ways, last: compact;
    fma, fmaf: (x, y, z) -> (out) = multiply_add::Fma;
    hypot, hypotf: (x, y) -> (out) = roots::Hypot, first: short_ways;
    j0, j0f: (x) -> (out) = bessel::J0;
    j1, j1f: (x) -> (out) = bessel::J1;
    lgamma, lgammaf: (x) -> (out) = gamma::Lgamma;
    log, logf: (x) -> (out) = logarithm::Log, first: short_ways, last: compact;
    log10, log10f: (x) -> (out) = logarithm::Log10, first: short_ways, last: compact;
    log1p, log1pf: (x) -> (out) = logarithm::Log1p, first: short_ways, last: compact;
    log2, log2f: (x) -> (out) = logarithm::Log2, first: short_ways, last: compact;
    pow, powf: (x, y) -> (out) = power::Pow, first: short_ways, last: compact;
    sin, sinf: (x) -> (out) = trig::Sin, first: short_ways, last: compact;
    sincos, sincosf: (x) -> (sin, cos) = trig::Sincos, first: short_ways, last: compact;
    sinh, sinhf: (x) -> (out) = hyperbolic::Sinh, last: compact;
    tan, tanf: (x) -> (out) = trig::Tan, first: short_ways, last: compact;
    tanh, tanhf: (x) -> (out) = hyperbolic::Tanh, last: compact;
    tgamma, tgammaf: (x) -> (out) = gamma::Tgamma;
    y0, y0f: (x) -> (out) = bessel::Y0;
    y1, y1f: (x) -> (out) = bessel::Y1;
}

#[inline]
#[must_use]
pub fn sqrt(x: f64) -> f64 {
    x.square_root()
}

/// Other targets have the instruction, or may well compute `f64` in software.
#[inline]
#[must_use]
pub fn sqrtf(x: f32) -> f32 {
    if cfg!(target_family = "wasm") { code::sqrtf_by_series(x) } else { x.square_root() }
}

/// The functions that need no kernel of their own.
macro_rules! derived {
    ($T:ty, $jn:ident, $yn:ident, $lgamma_r:ident = $lgamma:ident) => {
        #[must_use]
        pub fn $jn(n: i32, x: $T) -> $T {
            any_order::jn(n, x)
        }

        #[must_use]
        pub fn $yn(n: i32, x: $T) -> $T {
            any_order::yn(n, x)
        }

        #[inline]
        #[must_use]
        pub fn $lgamma_r(x: $T) -> ($T, i32) {
            ($lgamma(x), gamma::sign::sign(Vector(Scalar::<$T, Unfused>::splat(x))).0.0 as i32)
        }
    };
}

derived!(f64, jn, yn, lgamma_r = lgamma);
derived!(f32, jnf, ynf, lgammaf_r = lgammaf);
