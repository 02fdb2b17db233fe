//! The `libm` crate's exact operations, so that `use halfulp as libm;` works.
//!
//! Its gamma and Bessel functions are not correctly rounded, so they are left out.

// Rounding to an integer.
pub use libm::{
    ceil, ceilf, floor, floorf, modf, modff, rint, rintf, round, roundeven, roundevenf, roundf,
    trunc, truncf,
};

// Remainders.
pub use libm::{fmod, fmodf, remainder, remainderf, remquo, remquof};

// The parts of a float.
pub use libm::{
    copysign, copysignf, fabs, fabsf, frexp, frexpf, ilogb, ilogbf, ldexp, ldexpf, nextafter,
    nextafterf, scalbn, scalbnf,
};

// Comparisons.
pub use libm::{
    fdim, fdimf, fmax, fmaxf, fmaximum, fmaximum_num, fmaximum_numf, fmaximumf, fmin, fminf,
    fminimum, fminimum_num, fminimum_numf, fminimumf,
};
