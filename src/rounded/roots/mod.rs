//! Roots. In both widths they work in pairs of that width's floats.

mod cbrt;
mod hypot;
mod rsqrt;
mod sqrt;

pub use cbrt::Cbrt;
pub use hypot::Hypot;
pub use rsqrt::Rsqrt;
pub use sqrt::Sqrt;
