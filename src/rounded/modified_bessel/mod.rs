//! The scaled modified Bessel functions e^−|x|·I0(x) and e^−|x|·I1(x).
//!
//! Up to 62 they come from tables, in which that of order 1 is divided by x. Beyond, they come from
//! the series of `asymptote`.

mod asymptote;
mod kernels;

pub use kernels::{I0e, I1e};
