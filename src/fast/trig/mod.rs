//! The trigonometric functions, of radians and of half turns.

mod half_turns;
mod huge_angle;
mod radians;

pub use half_turns::{Cospi, Sinpi, Tanpi};
pub use radians::{Cos, Sin, Sincos, Tan};
