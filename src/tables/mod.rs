//! Generated tables and coefficients. `tools/tables` writes every module here.

#![allow(clippy::approx_constant, clippy::excessive_precision)]

use crate::math::support::Polynomial;

#[rustfmt::skip]
pub mod roots;
