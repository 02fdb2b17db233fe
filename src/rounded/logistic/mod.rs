//! The logistic function, its inverse, its integral, and the logarithm of a sum of exponentials.
//!
//! | File | Serves | Method |
//! |---|---|---|
//! | `log_one_plus` | `softplus`, `logaddexp` | ln(1 + e^d) for d ≤ 0, with a relative error bound |
//! | `near_unit_sum` | `logaddexp` in `f64` | e^x + e^y − 1 in triple-double, where it cancels |

mod expit;
mod log_one_plus;
mod logaddexp;
mod logit;
mod near_unit_sum;
mod scaled_sum;
mod silu;
mod softplus;

pub use expit::Expit;
pub use logaddexp::Logaddexp;
pub use logit::Logit;
pub use silu::Silu;
pub use softplus::Softplus;

/// Down to this argument, an `f32` near e^x is a normal number.
const NORMAL_SINGLE: f64 = -87.0;
/// From this argument down, an `f32` near e^x is zero.
const ZERO_SINGLE: f64 = -110.0;
/// From this argument up, e^−x is lost beside 1 and beside x.
const SATURATED: f64 = 40.0;
