// The workspace's other crates `include!` this file, so it holds nothing but the macro.

/// Calls `$callback!` once for each function, with any extra tokens in brackets first:
///
/// ```text
/// [extra] #[doc] f64_name, f32_name: (first, other: T or i32, ..) -> (output, ..)
/// ```
///
/// The API, dispatch, tests, benchmarks and rules on generated code all follow from this list.
macro_rules! for_each_function {
    ($callback:ident $($extra:tt)*) => {
        for_each_function! { @each $callback [$($extra)*]
            { /** The cube root of `x`. */ cbrt, cbrtf: (x) -> (out) }
            { /** `a·b + c`, rounded once. */ fma, fmaf: (a, b: T, c: T) -> (out) }
            { /** `a·b − c`, rounded once. */ fms, fmsf: (a, b: T, c: T) -> (out) }
            { /** `−a·b + c`, rounded once. */ fnma, fnmaf: (a, b: T, c: T) -> (out) }
            { /** `−a·b − c`, rounded once. */ fnms, fnmsf: (a, b: T, c: T) -> (out) }

            { /** `e^x`. */ exp, expf: (x) -> (out) }
            { /** `2^x`. */ exp2, exp2f: (x) -> (out) }
            { /** `10^x`. */ exp10, exp10f: (x) -> (out) }
            { /** `e^x − 1`. */ expm1, expm1f: (x) -> (out) }
            { /** The natural logarithm of `x`. */ log, logf: (x) -> (out) }
            { /** The base-2 logarithm of `x`. */ log2, log2f: (x) -> (out) }
            { /** The base-10 logarithm of `x`. */ log10, log10f: (x) -> (out) }
            { /** The natural logarithm of `1 + x`. */ log1p, log1pf: (x) -> (out) }
            { /** `x` to the power `y`. */ pow, powf: (x, y: T) -> (out) }
            { /** `x` to the integer power `n`. */ powi, powif: (x, n: i32) -> (out) }

            { /** The sine of `x` radians. */ sin, sinf: (x) -> (out) }
            { /** The cosine of `x` radians. */ cos, cosf: (x) -> (out) }
            { /** The sine and the cosine of `x` radians. */ sincos, sincosf: (x) -> (sin, cos) }
            { /** The tangent of `x` radians. */ tan, tanf: (x) -> (out) }
            { /** `sin(π·x)`. */ sinpi, sinpif: (x) -> (out) }
            { /** `cos(π·x)`. */ cospi, cospif: (x) -> (out) }
            { /** `tan(π·x)`. */ tanpi, tanpif: (x) -> (out) }
            { /** The arcsine of `x`, in radians. */ asin, asinf: (x) -> (out) }
            { /** The arccosine of `x`, in radians. */ acos, acosf: (x) -> (out) }
            { /** The arctangent of `x`, in radians. */ atan, atanf: (x) -> (out) }
            { /** The angle of the point `(x, y)`, in radians from −π to π. */ atan2, atan2f: (y, x: T) -> (out) }

            { /** The hyperbolic sine of `x`. */ sinh, sinhf: (x) -> (out) }
            { /** The hyperbolic cosine of `x`. */ cosh, coshf: (x) -> (out) }
            { /** The hyperbolic tangent of `x`. */ tanh, tanhf: (x) -> (out) }
            { /** The inverse hyperbolic sine of `x`. */ asinh, asinhf: (x) -> (out) }
            { /** The inverse hyperbolic cosine of `x`. */ acosh, acoshf: (x) -> (out) }
            { /** The inverse hyperbolic tangent of `x`. */ atanh, atanhf: (x) -> (out) }
            { /** The error function of `x`. */ erf, erff: (x) -> (out) }
            { /** The complementary error function, `1 − erf(x)`. */ erfc, erfcf: (x) -> (out) }
            { /** `sqrt(x² + y²)`, with no overflow or underflow on the way. */ hypot, hypotf: (x, y: T) -> (out) }
            { /** `1/sqrt(x)`. */ rsqrt, rsqrtf: (x) -> (out) }
            { /** The square root of `x`. */ sqrt, sqrtf: (x) -> (out) }
        }
    };
    (@each $callback:ident $extra:tt $({ $($function:tt)* })*) => {
        $($callback! { $extra $($function)* })*
    };
}
