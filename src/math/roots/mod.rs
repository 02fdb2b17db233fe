//! Roots. In both widths they work in pairs of that width's floats.

pub mod cbrt;
pub mod hypot;
pub mod rsqrt;

pub mod sqrt {
    use crate::math::support::*;

    single_operation! {
        pub struct Double = |x| x.sqrt();
    }

    pub use Double as Single;
}
