//! Exponentials. Start at `exp`, which has the kernels of e^x, 2^x and 10^x, and at `expm1`. Each
//! path of those is one of these methods, of which the public ones serve other families too:
//!
//! | File | Result | Method |
//! |---|---|---|
//! | `double` | `f64` | A table of 256 powers, and a pair of floats |
//! | `double_scalar` | `f64`, fused scalars | The same table, with fewer steps and a looser bound |
//! | `sieve` | `f64`, `avx512` | A table of 16 powers in registers |
//! | `single_series` | `f32` | One polynomial, in `f64` lanes |
//! | `single_table` | `f32`, fused scalars | The table of `double`, in one `f64` lane |
//! | `single_pairs` | `f32`, fused registers | A table of 8 rows in a register, and pairs of `f32` |
//! | `single_fine` | `f32`, wide tables | A table of 32 rows in registers, and pairs of `f32` |

mod base;
pub mod double;
mod double_scalar;
mod exp;
mod expm1;
#[cfg(feature = "c23")]
mod minus_one;
pub mod sieve;
pub mod single_fine;
mod single_pairs;
pub mod single_series;
pub mod single_table;

pub use exp::{Exp, Exp2, Exp10};
pub use expm1::Expm1;
#[cfg(feature = "c23")]
pub use minus_one::{Exp2m1, Exp10m1};
