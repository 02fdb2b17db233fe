//! Chooses, per function and at run time, the code for the active backend.

#[macro_use]
mod entry_points;
#[macro_use]
mod shortcut;
mod single_exponent;

cfg_if::cfg_if! {
    if #[cfg(all(
        any(
            all(target_arch = "x86_64", target_feature = "sse2"),
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        ),
        target_pointer_width = "64",
    ))] {
        #[doc(hidden)]
        pub mod assembly;
    } else {
        /// This target has no hand-written kernels.
        #[doc(hidden)]
        pub mod assembly {
            use super::shortcut::NoShortcut;

            pub type Cbrt = NoShortcut;
            pub type MultiplyAdd<const NEGATE_PRODUCT: bool, const NEGATE_ADDEND: bool> = NoShortcut;
        }
    }
}

use crate::driver::Job;
use crate::lanes::{Pair, Triple};

/// One function of one width, on the active backend.
#[derive(Clone, Copy)]
pub struct Entry<T, const IN: usize, const OUT: usize> {
    pub scalar: fn([T; IN]) -> [T; OUT],
    /// The job must be valid.
    pub slice: unsafe fn(&Job<T, IN, OUT>),
}

/// Picks between a type for `f64` and one for `f32`.
pub trait Width {
    type Of<Double, Single>;
}

impl Width for f64 {
    type Of<Double, Single> = Double;
}

impl Width for f32 {
    type Of<Double, Single> = Single;
}

/// Turns a count of registers into the type that holds them.
pub trait Interleaved {
    type Of<L>;
}

pub struct Registers<const COUNT: usize>;

impl Interleaved for Registers<1> {
    type Of<L> = L;
}

impl Interleaved for Registers<2> {
    type Of<L> = Pair<L>;
}

impl Interleaved for Registers<3> {
    type Of<L> = Triple<L>;
}

impl Interleaved for Registers<4> {
    type Of<L> = Pair<Pair<L>>;
}

/// What the code from `entry_points!` refers to.
mod prelude {
    pub use super::shortcut::Shortcut;
    pub use super::{Entry, Interleaved, Registers, Width};
    pub use crate::Backend;
    pub(crate) use crate::driver::{self, Job, Loops};
    pub use crate::kernel::Kernel;
    pub use crate::lanes::{Fused, Lanes, Scalar, Unfused, Vector};
}

/// Both widths of a function, from the kernels `Double` and `Single` of its module in `$math`.
macro_rules! both_widths {
    ([$math:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> $outputs:tt) => {
        entry_points!($name, crate::$math::$name::Double, f64, shortcut_of!($name), ($first $(, $arg)*) -> $outputs);
        entry_points!($namef, crate::$math::$name::Single, f32, shortcut_of!($name), ($first $(, $arg)*) -> $outputs);
    };
}

/// The correctly rounded tier: one module for each function and width.
pub mod exact {
    for_each_function!(both_widths math);
}

/// Both widths of a function of the fast tier. Where one instruction gives the correctly rounded
/// result, nothing is faster, so the modules are the default tier's.
macro_rules! fast_widths {
    ([] $(#[$doc:meta])* $name:ident, $namef:ident: $($signature:tt)*) => {
        fast_widths!($name, $name, $namef: $($signature)*);
    };
    (fma, $($function:tt)*) => { fast_widths!(@shared $($function)*); };
    (fms, $($function:tt)*) => { fast_widths!(@shared $($function)*); };
    (fnma, $($function:tt)*) => { fast_widths!(@shared $($function)*); };
    (fnms, $($function:tt)*) => { fast_widths!(@shared $($function)*); };
    (sqrt, $($function:tt)*) => { fast_widths!(@shared $($function)*); };
    (@shared $name:ident, $namef:ident: $($signature:tt)*) => {
        pub use super::exact::{$name, $namef};
    };
    // The shortcuts give the default tier's bits, so they cannot stand in for these kernels.
    ($other:ident, $name:ident, $namef:ident: ($first:ident $(, $arg:ident: $type:ident)*) -> $outputs:tt) => {
        entry_points!($name, crate::fast_math::$name::Double, f64, crate::dispatch::shortcut::NoShortcut, ($first $(, $arg)*) -> $outputs);
        entry_points!($namef, crate::fast_math::$name::Single, f32, crate::dispatch::shortcut::NoShortcut, ($first $(, $arg)*) -> $outputs);
    };
}

/// The 3-ulp tier, laid out like [`exact`].
pub mod fast {
    for_each_function!(fast_widths);
}
