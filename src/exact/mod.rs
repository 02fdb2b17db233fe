//! The operations that need no approximation, such as `floor` and `fmod`, for both formats.

mod comparison;
mod integer;
mod parts;
mod remainder;
mod square_root;

pub use comparison::*;
pub use integer::{ceil, floor, modf, round, roundeven, trunc};
pub use parts::{frexp, ilogb, nextafter, scalbn};
pub use remainder::{fmod, remainder, remquo};
#[cfg(feature = "__internals")]
pub use square_root::in_integers as sqrt_in_integers;
pub use square_root::{sqrt, sqrtf};

use crate::format::Format;

/// The bits of `|x|`. They are ordered as the sizes are, with every NaN above infinity.
#[inline(always)]
fn size_bits<T: Format>(x: T) -> u64 {
    x.pattern() & !T::SIGN_BIT
}

#[inline(always)]
fn is_nan<T: Format>(x: T) -> bool {
    x.partial_cmp(&x).is_none()
}

/// Whether these are the [`size_bits`] of a finite number other than zero.
#[inline(always)]
fn is_ordinary<T: Format>(size: u64) -> bool {
    size.wrapping_sub(1) < T::EXPONENT_MASK - 1
}

/// From the [`size_bits`] of an ordinary number, its significand with the leading bit in the place
/// of a normal number's, and its biased exponent, which is under 1 for a subnormal.
#[inline(always)]
fn normalized<T: Format>(size: u64) -> (u64, i32) {
    match (size >> T::FRACTION_BITS) as i32 {
        0 => {
            let shift = size.leading_zeros() + T::FRACTION_BITS - 63;
            (size << shift, 1 - shift as i32)
        }
        exponent => (size & T::FRACTION_MASK | 1 << T::FRACTION_BITS, exponent),
    }
}
