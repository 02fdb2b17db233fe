//! The accurate path: any function to any precision needed, in integer arithmetic.
//!
//! Formulas are evaluated on [`Ball`]s, which carry their own error bound, so a result is either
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

mod ball;
mod dyadic;
mod limbs;
mod multiply_add;
mod roots;

pub use ball::Ball;
pub use multiply_add::fma;
pub use roots::cbrt;

pub const MOST_LIMBS: usize = 8;
