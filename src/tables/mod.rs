//! Generated tables and coefficients. `tools/tables` writes every module here but `shapes`.

#![allow(clippy::approx_constant, clippy::excessive_precision)]

mod shapes;

pub use shapes::*;

#[cfg(feature = "degrees")]
#[rustfmt::skip]
pub mod degrees;
#[cfg(feature = "special")]
#[rustfmt::skip]
pub mod bessel;
#[rustfmt::skip]
pub mod error_function;
#[cfg(feature = "special")]
#[rustfmt::skip]
pub mod expansions;
#[rustfmt::skip]
pub mod exponential;
#[rustfmt::skip]
pub mod fast_erf;
#[rustfmt::skip]
pub mod fast_exp;
#[rustfmt::skip]
pub mod fast_log;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod fast_logistic;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod fast_normal;
#[rustfmt::skip]
pub mod fast_roots;
#[rustfmt::skip]
pub mod fast_trig;
#[cfg(feature = "special")]
#[rustfmt::skip]
pub mod gamma;
#[rustfmt::skip]
pub mod hyperbolic;
#[rustfmt::skip]
pub mod inverse_trig;
#[rustfmt::skip]
pub mod logarithm;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod logistic;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod normal;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod normal_far_tail;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod normal_inverse;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod normal_inverse_f32;
#[cfg(feature = "stats")]
#[rustfmt::skip]
pub mod normal_log;
#[rustfmt::skip]
pub mod roots;
#[rustfmt::skip]
pub mod f64_avx512;
#[rustfmt::skip]
pub mod f32_avx512;
#[rustfmt::skip]
pub mod trig;
#[rustfmt::skip]
pub mod multiword;
