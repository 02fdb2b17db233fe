//! Every function, under the feature that it needed.

functions!(one_float:
    acos acosf, acosh acoshf, asin asinf, asinh asinhf, atan atanf, atanh atanhf, cbrt cbrtf, cos cosf,
    cosh coshf, cospi cospif, erf erff, erfc erfcf, exp expf, exp10 exp10f, exp2 exp2f,
    expm1 expm1f as exp_m1, log logf as ln, log10 log10f, log1p log1pf as ln_1p, log2 log2f,
    rsqrt rsqrtf, sin sinf, sinh sinhf, sinpi sinpif, sqrt sqrtf, tan tanf, tanh tanhf, tanpi tanpif,
);
functions!(two_floats: atan2 atan2f, hypot hypotf, pow powf as powf);
functions!(three_floats: fma fmaf as mul_add, fms fmsf, fnma fnmaf, fnms fnmsf);
functions!(float_and_integer: powi powif);
functions!(two_results: sincos sincosf as sin_cos);

#[cfg(feature = "with-c23")]
mod c23 {
    functions!(one_float:
        acospi acospif, asinpi asinpif, atanpi atanpif, exp10m1 exp10m1f, exp2m1 exp2m1f,
        log10p1 log10p1f, log2p1 log2p1f,
    );
    functions!(two_floats: atan2pi atan2pif, powr powrf);
    functions!(float_and_integer: compoundn compoundnf, pown pownf, rootn rootnf);
}

#[cfg(feature = "with-degrees")]
functions!(one_float: cosd cosdf, sind sindf, tand tandf);

#[cfg(feature = "with-special")]
mod special {
    functions!(one_float: j0 j0f, j1 j1f, lgamma lgammaf, tgamma tgammaf, y0 y0f, y1 y1f);
    functions!(result_and_sign: lgamma_r lgammaf_r);
    functions!(order_and_float: jn jnf, yn ynf);
}

#[cfg(feature = "with-stats")]
mod stats {
    functions!(one_float:
        erfcinv erfcinvf, erfcx erfcxf, erfinv erfinvf, expit expitf, log_ndtr log_ndtrf,
        logit logitf, ndtr ndtrf, ndtri ndtrif, softplus softplusf,
    );
    functions!(two_floats: logaddexp logaddexpf);
}

macro_rules! exact_operations {
    ($($signature:ty: $($name:ident $namef:ident),*;)*) => {$($(
        const _: () = {
            type Function<T> = $signature;
            const _: (Function<f64>, Function<f32>) = (halfulp::$name, halfulp::$namef);
        };
    )*)*};
}

exact_operations! {
    fn(T) -> T:
        ceil ceilf, fabs fabsf, floor floorf, rint rintf, round roundf, roundeven roundevenf,
        trunc truncf;
    fn(T, T) -> T:
        copysign copysignf, fdim fdimf, fmax fmaxf, fmaximum fmaximumf, fmaximum_num fmaximum_numf,
        fmin fminf, fminimum fminimumf, fminimum_num fminimum_numf, fmod fmodf,
        nextafter nextafterf, remainder remainderf;
    fn(T, i32) -> T: ldexp ldexpf, scalbn scalbnf;
    fn(T) -> i32: ilogb ilogbf;
    fn(T) -> (T, T): modf modff;
    fn(T) -> (T, i32): frexp frexpf;
    fn(T, T) -> (T, i32): remquo remquof;
}
