//! Logarithms. Start at `log`, which has the kernels for the bases e, 2 and 10, and at `log1p`.
//! Each path of those is one of these methods, of which the public ones serve other families too:
//!
//! | File | Result | Method |
//! |---|---|---|
//! | `f64` | `f64` | A table of 256 short inverses, and double-double |
//! | `f64_avx512` | `f64`, AVX-512 | A table of 16 short inverses in registers |
//! | `f32_widened` | `f32` | A division and one polynomial, in `f64` lanes |
//! | `f32_scalar` | `f32`, scalars with FMA | A table of 256 inverses, in one `f64` lane |
//! | `f32_vector` | `f32`, AVX2 and NEON | A division, 8 rows in a register, and double-float |
//! | `f32_avx512` | `f32`, AVX-512 | A table of 32 rows in registers, and double-float |

mod base;
pub mod f32_avx512;
pub mod f32_scalar;
mod f32_vector;
pub mod f32_widened;
pub mod f64;
pub mod f64_avx512;
mod log;
pub mod log1p;
#[cfg(feature = "c23")]
mod plus_one;
#[cfg(feature = "stats")]
mod short_product;
#[cfg(feature = "stats")]
mod times_log;

pub use log::{Log, Log2, Log10};
pub use log1p::Log1p;
#[cfg(feature = "c23")]
pub use plus_one::{Log2p1, Log10p1};
#[cfg(feature = "stats")]
pub use times_log::{Xlog1py, Xlogy};

use crate::numeric::*;

/// The logarithm of an argument that is not positive and finite: −inf, +inf or NaN.
#[inline(always)]
pub fn of_special<L: Lanes>(x: Vector<L>) -> Vector<L> {
    x.eq(0.0).select(f64::NEG_INFINITY, x | x.lt(0.0).keep(f64::NAN))
}

/// ln(1 + t) as a second stage. Only the natural logarithm has a series with rational terms.
#[inline(always)]
pub fn near_one<L: Lanes>(t: Vector<L>) -> Attempt<L> {
    let Some(small) = Small::of(t) else { return Attempt::undone() };
    small.linear(t, -0.5, [1.0 / 3.0, -0.25, 0.2])
}
