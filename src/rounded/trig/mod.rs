//! Trigonometric functions, of radians, half turns and degrees. They share these methods:
//!
//! | File | Result | Method |
//! |---|---|---|
//! | `angle`, `f64` | `f64` | A reduction to 1024 points of the circle, and a table of those |
//! | `f64_avx512` | `f64`, AVX-512 | A reduction to 64 points, and a table of 16 in registers |
//! | `f32_widened` | `f32` | A reduction to half turns and one polynomial, in `f64` lanes |
//! | `f32_scalar` | `f32`, scalars with FMA | The table of `f64.rs`, in one `f64` lane |

pub mod angle;
mod cospi;
#[cfg(feature = "degrees")]
mod degrees;
mod f32_scalar;
pub mod f32_widened;
pub mod f64;
mod f64_avx512;
pub mod half_turns;
mod radians;
#[cfg(feature = "stats")]
mod sinc;
mod sincos;
mod sinpi;
mod tanpi;

pub use cospi::Cospi;
#[cfg(feature = "degrees")]
pub use degrees::{Cosd, Sind, Tand};
pub use radians::{Cos, Sin, Tan};
#[cfg(feature = "stats")]
pub use sinc::Sinc;
pub use sincos::Sincos;
pub use sinpi::Sinpi;
pub use tanpi::Tanpi;

use crate::numeric::*;

/// Infinities and NaN give NaN.
#[inline(always)]
fn or_nan<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    result.or_else(x.abs().lt(f64::INFINITY), f64::NAN)
}
