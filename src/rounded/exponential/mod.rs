//! Exponentials. Start at `exp`, which has the kernels of e^x, 2^x and 10^x, and at `expm1`. Each
//! path of those is one of these methods, of which the public ones serve other families too:
//!
//! | File | Result | Method |
//! |---|---|---|
//! | `f64` | `f64` | A table of 256 powers, and double-double |
//! | `f64_scalar` | `f64`, scalars with FMA | The same table, with fewer steps and a looser bound |
//! | `f64_avx512` | `f64`, AVX-512 | A table of 16 powers in registers |
//! | `f32_widened` | `f32` | One polynomial, in `f64` lanes |
//! | `f32_scalar` | `f32`, scalars with FMA | The table of `f64.rs`, in one `f64` lane |
//! | `f32_vector` | `f32`, AVX2 and NEON | A table of 8 rows in a register, and double-float |
//! | `f32_avx512` | `f32`, AVX-512 | A table of 32 rows in registers, and double-float |

mod base;
mod exp;
mod expm1;
pub mod f32_avx512;
pub mod f32_scalar;
mod f32_vector;
pub mod f32_widened;
pub mod f64;
pub mod f64_avx512;
mod f64_scalar;
#[cfg(feature = "c23")]
mod minus_one;

pub use exp::{Exp, Exp2, Exp10};
pub use expm1::Expm1;
#[cfg(feature = "c23")]
pub use minus_one::{Exp2m1, Exp10m1};
