//! The `libm` crate's functions, free and as those of [`Libm`].

use core::marker::PhantomData;

/// The functions of one float type, under their `f64` names: `Libm::<f32>::cos` is [`cosf`].
pub struct Libm<T>(PhantomData<T>);

macro_rules! associated {
    ($name:ident = $function:ident, ($($argument:ident: $type:ty),*) -> $result:ty) => {
        #[doc = concat!("The same as [`", stringify!($function), "`].")]
        #[inline]
        pub fn $name($($argument: $type),*) -> $result {
            halfulp_kernels::$function($($argument),*)
        }
    };
}

macro_rules! functions {
    ($($arguments:tt -> $result:ty: $($name:ident $namef:ident),*;)*) => {
        pub use halfulp_kernels::{$($($name, $namef,)*)*};

        const _: () = {
            type T = f64;
            impl Libm<f64> {
                $($(associated!($name = $name, $arguments -> $result);)*)*
            }
        };
        const _: () = {
            type T = f32;
            impl Libm<f32> {
                $($(associated!($name = $namef, $arguments -> $result);)*)*
            }
        };
    };
}

functions! {
    (x: T) -> T:
        acos acosf, acosh acoshf, asin asinf, asinh asinhf, atan atanf, atanh atanhf, cbrt cbrtf,
        ceil ceilf, cos cosf, cosh coshf, erf erff, erfc erfcf, exp expf, exp10 exp10f, exp2 exp2f,
        expm1 expm1f, fabs fabsf, floor floorf, j0 j0f, j1 j1f, lgamma lgammaf, log logf,
        log10 log10f, log1p log1pf, log2 log2f, rint rintf, round roundf, roundeven roundevenf,
        sin sinf, sinh sinhf, sqrt sqrtf, tan tanf, tanh tanhf, tgamma tgammaf, trunc truncf,
        y0 y0f, y1 y1f;
    (x: T, y: T) -> T:
        copysign copysignf, fdim fdimf, fmax fmaxf, fmaximum fmaximumf, fmaximum_num fmaximum_numf,
        fmin fminf, fminimum fminimumf, fminimum_num fminimum_numf, fmod fmodf, hypot hypotf,
        nextafter nextafterf, pow powf, remainder remainderf;
    (y: T, x: T) -> T:
        atan2 atan2f;
    (x: T, y: T, z: T) -> T:
        fma fmaf;
    (x: T, n: i32) -> T:
        ldexp ldexpf, scalbn scalbnf;
    (n: i32, x: T) -> T:
        jn jnf, yn ynf;
    (x: T) -> i32:
        ilogb ilogbf;
    (x: T) -> (T, T):
        modf modff, sincos sincosf;
    (x: T) -> (T, i32):
        frexp frexpf, lgamma_r lgammaf_r;
    (x: T, y: T) -> (T, i32):
        remquo remquof;
}

// The `libm` crate has these four `f32` functions under `Libm<f64>`.
impl Libm<f64> {
    associated!(fmaximumf = fmaximumf, (x: f32, y: f32) -> f32);
    associated!(fmaximum_numf = fmaximum_numf, (x: f32, y: f32) -> f32);
    associated!(fminimumf = fminimumf, (x: f32, y: f32) -> f32);
    associated!(fminimum_numf = fminimum_numf, (x: f32, y: f32) -> f32);
}
