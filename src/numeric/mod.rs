//! What kernels share: pairs of floats, error budgets, rounding tests and polynomials.

#![forbid(unsafe_code)]

mod budget;
mod estimate;
mod guard;
mod piecewise;
mod polynomial;
mod rotation;
mod scaling;
mod subnormal;
mod sum;

pub use crate::format::{Format, pow2};
pub use crate::kernel::{Attempt, Kernel};
pub use crate::lanes::{Doubles, Fma, Lanes, Mask, Singles, Splat, Style, Vector};
pub use crate::tables::{Grid, Polynomial, Rational, Table};
pub use budget::{Budget, NeedsFma};
pub use core::marker::PhantomData;
pub use estimate::{Estimate, WideEstimate, round_corrected};
pub use guard::Guard;
pub use piecewise::{GridPoint, PIECEWISE_TAIL_ERROR};
pub use rotation::{ROTATION_ROUNDINGS, Rotation, WithTail};
pub use scaling::ScaledPair;
pub use subnormal::Normalized;
pub use sum::{Sum, cancelling_mul_add, short_mul_add};
