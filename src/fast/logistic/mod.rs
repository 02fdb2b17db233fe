//! The logistic function, its integral, and its product with x.

mod expit;
mod silu;
mod softplus;

pub use expit::Expit;
pub use silu::Silu;
pub use softplus::Softplus;
