//! The exact operations, under the names of the `libm` crate, so that `use halfulp as libm;` works.

use crate::exact;
use crate::format::Format;

/// Defines both widths of each function, from the generic one that does the work.
macro_rules! both_widths {
    ($(
        $(#[$doc:meta])*
        $name:ident, $namef:ident: $args:tt -> $results:tt = $generic:path;
    )*) => {$(
        both_widths!($(#[$doc])* $name, f64, $args -> $results = $generic);
        both_widths!($(#[$doc])* $namef, f32, $args -> $results = $generic);
    )*};
    (
        $(#[$doc:meta])* $name:ident, $float:ty,
        ($($arg:ident: $type:ident),*) -> ($($result:ident),*) = $generic:path
    ) => {
        $(#[$doc])*
        #[inline]
        #[allow(unused_parens)]
        pub fn $name(
            $($arg: operand_type!($type, $float, i32)),*
        ) -> ($(operand_type!($result, $float, i32)),*) {
            $generic($($arg),*)
        }
    };
}

both_widths! {
    /// The magnitude of `x`.
    fabs, fabsf: (x: T) -> (T) = Format::magnitude;
    /// The magnitude of `x`, with the sign of `y`.
    copysign, copysignf: (x: T, y: T) -> (T) = Format::with_sign_of;

    /// The least integer that is not under `x`.
    ceil, ceilf: (x: T) -> (T) = exact::ceil;
    /// The greatest integer that is not over `x`.
    floor, floorf: (x: T) -> (T) = exact::floor;
    /// The integer part of `x`.
    trunc, truncf: (x: T) -> (T) = exact::trunc;
    /// The integer nearest `x`, with ties away from zero.
    round, roundf: (x: T) -> (T) = exact::round;
    /// The integer nearest `x`, with ties to even.
    rint, rintf: (x: T) -> (T) = exact::roundeven;
    /// The integer nearest `x`, with ties to even.
    roundeven, roundevenf: (x: T) -> (T) = exact::roundeven;
    /// The fraction and the integer part of `x`, each with its sign. An infinity's fraction is 0.
    modf, modff: (x: T) -> (T, T) = exact::modf;

    /// `x − n·y`, where `n` is the integer part of `x/y`. It has the sign of `x`, and is NaN for an
    /// infinite `x` or a zero `y`.
    fmod, fmodf: (x: T, y: T) -> (T) = exact::fmod;
    /// `x − n·y`, where `n` is the integer nearest `x/y`, with ties to even. It is NaN for an
    /// infinite `x` or a zero `y`.
    remainder, remainderf: (x: T, y: T) -> (T) = exact::remainder;
    /// The [`remainder`], and an integer with the sign and the 31 lowest bits of its `n`.
    remquo, remquof: (x: T, y: T) -> (T, i32) = exact::remquo;

    /// The `m` and `e` of `x = m·2^e`, with `|m|` at least 1/2 and under 1. Zero, an infinity and a
    /// NaN give themselves and 0.
    frexp, frexpf: (x: T) -> (T, i32) = exact::frexp;
    /// The floor of `log2(|x|)`. An infinity gives `i32::MAX`, and zero and NaN give `i32::MIN`.
    ilogb, ilogbf: (x: T) -> (i32) = exact::ilogb;
    /// `x·2^n`, rounded once.
    ldexp, ldexpf: (x: T, n: i32) -> (T) = exact::scalbn;
    /// `x·2^n`, rounded once.
    scalbn, scalbnf: (x: T, n: i32) -> (T) = exact::scalbn;
    /// The float next to `x` in the direction of `y`, or `y` if they are equal.
    nextafter, nextafterf: (x: T, y: T) -> (T) = exact::nextafter;

    /// `x − y` if that is positive, and otherwise +0. A NaN gives NaN.
    fdim, fdimf: (x: T, y: T) -> (T) = exact::fdim;
    /// The greater argument, or the one that is not NaN. Of +0 and −0, it may be either.
    fmax, fmaxf: (x: T, y: T) -> (T) = exact::fmax;
    /// The lesser argument, or the one that is not NaN. Of +0 and −0, it may be either.
    fmin, fminf: (x: T, y: T) -> (T) = exact::fmin;
    /// The greater argument, where +0 is over −0. A NaN gives NaN.
    fmaximum, fmaximumf: (x: T, y: T) -> (T) = exact::fmaximum;
    /// The lesser argument, where −0 is under +0. A NaN gives NaN.
    fminimum, fminimumf: (x: T, y: T) -> (T) = exact::fminimum;
    /// The greater argument, where +0 is over −0, or the one that is not NaN.
    fmaximum_num, fmaximum_numf: (x: T, y: T) -> (T) = exact::fmaximum_num;
    /// The lesser argument, where −0 is under +0, or the one that is not NaN.
    fminimum_num, fminimum_numf: (x: T, y: T) -> (T) = exact::fminimum_num;
}
