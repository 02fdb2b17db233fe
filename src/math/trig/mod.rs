//! Trigonometric functions, of radians and of half turns.

pub mod angle;
mod double;
mod half_turns;
mod radians;
pub mod sincos;
pub mod single;
mod tabled;

pub use half_turns::{cospi, sinpi, tanpi};
pub use radians::{cos, sin, tan};

use crate::math::support::*;

/// Infinities and NaN give NaN.
#[inline(always)]
fn or_nan<L: Lanes>(result: Attempt<L>, x: Vector<L>) -> Attempt<L> {
    result.or_else(x.abs().lt(f64::INFINITY), f64::NAN)
}
