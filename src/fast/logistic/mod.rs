//! The logistic function and its integral.

mod expit;
mod softplus;

pub use expit::Expit;
pub use softplus::Softplus;
