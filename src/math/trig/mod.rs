//! Trigonometric functions, of radians and of half turns.

pub mod angle;
mod double;
mod half_turns;
mod radians;
pub mod single;

pub use half_turns::{cospi, sinpi, tanpi};
pub use radians::{cos, sin, sincos, tan};
