//! Roots.
//!
//! A float's bits are nearly its logarithm, so dividing them by n gives an n-th root y to within
//! 4%. The residual t then says exactly what is missing: the root is y·(1 − t)^(−1/n). AVX-512
//! has an instruction for a closer inverse square root.

mod cbrt;
mod hypot;
mod rsqrt;

pub use cbrt::Cbrt;
pub use hypot::Hypot;
pub use rsqrt::Rsqrt;

use crate::fast_kernels::support::*;

/// `|x|`, and where the mask is set, times 2^1074 or 2^150. Both powers are squares and cubes.
#[inline(always)]
fn scaled_if_subnormal<L: Lanes>(x: Vector<L>) -> (Vector<L>, Mask<L>) {
    let Normalized { value, was_subnormal } = Normalized::of(x.abs());
    (if L::Float::IS_DOUBLE { value } else { value + was_subnormal.keep(value) }, was_subnormal)
}
