//! The accurate path: any function to any precision needed, in integer arithmetic.
//!
//! Formulas are evaluated on `Ball`s, which carry their own error bound, so a result is either
//! certain or visibly undecided. A result that could be an exact tie is recognised first, because
//! no precision would decide it.
//!
//! Arguments are those that the edge paths do not settle: finite, and inside the domain. Others
//! give an unspecified result, but never a panic or an endless loop.

#![forbid(unsafe_code)]

/// Rounds `$formula`, which is generic over the number of limbs, with 128 bits, then 256, then 512.
///
/// The hardest case known for any function needs about 160 bits. Were 512 undecided too, the
/// result would be the rounded centre.
macro_rules! widening {
    ($formula:ident($($arg:expr),*)) => {
        $formula::<2>($($arg),*)
            .round()
            .or_else(|| $formula::<4>($($arg),*).round())
            .unwrap_or_else(|| $formula::<{ $crate::accurate::MOST_LIMBS }>($($arg),*).round_centre())
    };
}

/// Defines correctly rounded functions of one argument, each from a formula on its ball.
macro_rules! rounded {
    ($($name:ident($x:ident) = $formula:expr;)*) => {$(
        pub fn $name<T: Format>(x: f64) -> T {
            fn formula<const N: usize>(x: f64) -> Ball<N> {
                let $x = Ball::<N>::of(x);
                $formula
            }
            widening!(formula(x))
        }
    )*};
}

mod ball;
mod circular;
mod dyadic;
mod error_function;
mod exponential;
mod hyperbolic;
mod limbs;
mod multiply_add;
mod power;
mod roots;
mod series;

pub use circular::{acos, asin, atan, atan2, cos, cospi, sin, sincos, sinpi, tan, tanpi};
pub use error_function::{erf, erfc};
pub use exponential::{exp, expm1, log, log1p, log2, log10};
pub use hyperbolic::{acosh, asinh, atanh, cosh, sinh, tanh};
pub use multiply_add::fma;
pub use power::{exp2, exp10, pow};
pub use roots::{cbrt, hypot, rsqrt};
#[cfg(feature = "__internals")]
pub use {ball::Ball, circular::Angle};

pub const MOST_LIMBS: usize = 8;
