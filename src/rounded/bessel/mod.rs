//! The Bessel functions. Start at `kernels`, which has the orders 0 and 1, and at `any_order`.
//!
//! | File | Arguments | Method |
//! |---|---|---|
//! | `rows` | Up to 64; for Y, from 1/64 | Piecewise polynomials, centred on any nearby zero |
//! | `small` | Y below 1/64 | The series with a logarithm |
//! | `large` | From 64 | A modulus times the sine of a phase |
//! | `near_zero` | From 64, beside a zero | That phase, in double-double |
//!
//! In all of them, `Y` chooses the second kind, and `N` is the order.

mod any_order;
mod double_double;
mod kernels;
mod large;
mod near_zero;
mod rows;
mod small;

pub use any_order::of_higher_order;
pub use kernels::{J0, J1, Y0, Y1};

use crate::tables::bessel::RANGE;

const SMALL: f64 = RANGE[0];
const LARGE: f64 = RANGE[1];

/// What each function's phase adds to x, apart from its series, in half turns.
const fn phase_offset(second_kind: bool, order: usize) -> f64 {
    0.25 - 0.5 * (order + second_kind as usize) as f64
}
