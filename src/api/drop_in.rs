//! The `libm` crate's exact operations, so that `use halfulp as libm;` works.
//!
//! Its gamma and Bessel functions are not correctly rounded, so they are left out.

/// Defines functions as std's methods, which the compiler inlines and vectorizes in the caller's
/// loop. Without `std`, those that `core` lacks are the `libm` crate's.
macro_rules! inlined {
    ($($(#[$doc:meta])* $name:ident, $namef:ident = $method:ident($($y:ident)?)
        if $has:meta;)*) => {$(
        inlined!($(#[$doc])* $name, f64, $method, $has $(, $y)?);
        inlined!($(#[$doc])* $namef, f32, $method, $has $(, $y)?);
    )*};
    ($(#[$doc:meta])* $name:ident, $float:ty, $method:ident, $has:meta $(, $y:ident)?) => {
        $(#[$doc])*
        #[cfg($has)]
        #[inline]
        pub fn $name(x: $float $(, $y: $float)?) -> $float {
            x.$method($($y)?)
        }

        #[cfg(not($has))]
        pub use libm::$name;
    };
}

inlined! {
    /// The magnitude of `x`.
    fabs, fabsf = abs() if all();
    /// The magnitude of `x`, with the sign of `y`.
    copysign, copysignf = copysign(y) if all();
    /// The least integer that is not under `x`.
    ceil, ceilf = ceil() if feature = "std";
    /// The greatest integer that is not over `x`.
    floor, floorf = floor() if feature = "std";
    /// The integer part of `x`.
    trunc, truncf = trunc() if feature = "std";
    /// The integer nearest `x`, with ties away from zero.
    round, roundf = round() if feature = "std";
    /// The integer nearest `x`, with ties to even.
    rint, rintf = round_ties_even() if feature = "std";
    /// The integer nearest `x`, with ties to even.
    roundeven, roundevenf = round_ties_even() if feature = "std";
}

// Remainders.
pub use libm::{fmod, fmodf, remainder, remainderf, remquo, remquof};

// The parts of a float.
pub use libm::{
    frexp, frexpf, ilogb, ilogbf, ldexp, ldexpf, modf, modff, nextafter, nextafterf, scalbn,
    scalbnf,
};

// Comparisons.
pub use libm::{
    fdim, fdimf, fmax, fmaxf, fmaximum, fmaximum_num, fmaximum_numf, fmaximumf, fmin, fminf,
    fminimum, fminimum_num, fminimum_numf, fminimumf,
};
