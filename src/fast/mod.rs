//! The kernels of the fast tier, with the families and names of [`rounded`](crate::rounded). Most
//! are the same code in the lanes of either width.
//!
//! The driver picks a path by what the other lanes hold. So wherever the main path finishes a lane,
//! the edge path must give the same bits: it runs the same steps, and only adds to them.
//!
//! A kernel may have a method of its own for `Style::Avx512`, which every form takes on that backend.
//! The other two fused styles share a backend, so they must take the same steps.
//!
//! The edge path finishes every lane but two rare kinds, which get the default tier's accurate
//! path: results of `pow`, `powi` and `hypot` next to the overflow threshold, and huge `f64` angles
//! that are all but multiples of π/2.

#![forbid(unsafe_code)]

pub mod rows;
pub mod support;

pub mod error_function;
pub mod exponential;
pub mod hyperbolic;
pub mod inverse_trig;
pub mod logarithm;
#[cfg(feature = "stats")]
pub mod logistic;
#[cfg(feature = "stats")]
pub mod normal;
pub mod power;
pub mod roots;
pub mod trig;
