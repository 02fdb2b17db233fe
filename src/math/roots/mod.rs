//! Roots. Each has one kernel for both widths, which works in pairs of that width's floats.

pub mod cbrt;
