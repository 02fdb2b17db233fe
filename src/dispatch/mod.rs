//! Chooses, per function and at run time, the code for the active backend.

#[macro_use]
mod entry_points;
pub mod backend;
#[cfg(feature = "special")]
pub mod bessel;
mod shortcut;
mod single_exponent;

cfg_if::cfg_if! {
    if #[cfg(all(
        any(
            all(target_arch = "x86_64", target_feature = "sse2"),
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
        ),
        target_pointer_width = "64",
        not(miri),
    ))] {
        #[doc(hidden)]
        pub mod assembly;
    } else {
        /// This target has no hand-written kernels.
        #[doc(hidden)]
        pub mod assembly {
            use super::shortcut::NoShortcut;

            pub type Cbrt = NoShortcut;
            pub type MultiplyAdd<const NEGATE_PRODUCT: bool, const NEGATE_ADDEND: bool> =
                NoShortcut;
        }
    }
}

use crate::driver::Job;
use crate::lanes::{Pair, Triple};

/// One function of one width, on the active backend.
///
/// Only `entry_points!` makes one, so callers can rely on `slice` to write every output.
#[derive(Clone, Copy)]
pub struct Entry<T, const IN: usize, const OUT: usize> {
    scalar: fn([T; IN]) -> [T; OUT],
    slice: unsafe fn(&Job<T, IN, OUT>),
    shortest_job: usize,
}

impl<T, const IN: usize, const OUT: usize> Entry<T, IN, OUT> {
    #[inline(always)]
    pub fn scalar(self) -> fn([T; IN]) -> [T; OUT] {
        self.scalar
    }

    /// The job that it is given must be valid.
    #[inline(always)]
    pub fn slice(self) -> unsafe fn(&Job<T, IN, OUT>) {
        self.slice
    }

    /// A slice of fewer elements is fastest as scalar calls.
    #[inline(always)]
    pub fn shortest_job(self) -> usize {
        self.shortest_job
    }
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

/// The correctly rounded `f32` results, if the correctly rounded `f64` ones decide them. An exact
/// value lies between the neighbours of its `f64`, so it narrows as they do if they narrow alike.
fn narrowed<const OUT: usize>(wide: [f64; OUT]) -> Option<[f32; OUT]> {
    let is_decided = |result: &f64| result.next_down() as f32 == result.next_up() as f32;
    wide.iter().all(is_decided).then(|| wide.map(|result| result as f32))
}

/// The functions without a kernel, which a record names as `family::function`.
pub mod scalars {
    #[cfg(feature = "special")]
    pub use {super::bessel, crate::rounded::gamma};
}

mod recall {
    for_each_vector_backend!(recall_loop);
}

/// What the code from `entry_points!` refers to.
mod prelude {
    pub use super::assembly;
    pub use super::shortcut::{InlinedRoot, NoShortcut, Shortcut};
    pub use super::single_exponent::SingleExponent;
    pub use super::{Entry, Interleaved, Registers};
    pub(super) use super::{narrowed, recall};
    pub use crate::Backend;
    pub(crate) use crate::driver::{self, Job, Loops, Marks, Piece, Stages};
    pub use crate::format::Format;
    pub use crate::kernel::Kernel;
    pub use crate::lanes::{Fused, Lanes, Pair, Scalar, Unfused, Vector};
}

/// The modules of both widths of a record, in one tier.
macro_rules! both_widths {
    (
        [$tier:ident] $(#[$summary:meta])* $name:ident, $namef:ident: $args:tt -> $results:tt,
        code $code:tt, fast: $fast:ident, page $page:tt
    ) => {
        both_widths!($tier, $fast, $code, $name, $namef, $args -> $results);
    };
    ($tier:ident, $fast:ident, { scalars $($code:tt)* }, $($function:tt)*) => {};
    // A second name for a function needs no code of its own.
    (
        $tier:ident, $fast:ident, { kernel of $same:ident, $samef:ident },
        $name:ident, $namef:ident, $($signature:tt)*
    ) => {
        pub use self::{$same as $name, $samef as $namef};
    };
    (rounded, $fast:ident, { kernel: $family:ident::$Kernel:ident }, $($function:tt)*) => {
        both_widths!(
            rounded, $fast, { kernel: $family::$Kernel, shortcut: NoShortcut }, $($function)*
        );
    };
    (
        rounded, $fast:ident, { kernel: $family:ident::$Kernel:ident, shortcut: $Shortcut:ty },
        $name:ident, $namef:ident, ($($arg:ident: $type:ident),*) -> ($($out:ident: T),*)
    ) => {
        entry_points!(
            $name, crate::rounded::$family::$Kernel<f64>, f64, $Shortcut,
            ($($arg),*) -> ($($out),*)
        );
        entry_points!(
            $namef, crate::rounded::$family::$Kernel<f32>, f32, $Shortcut,
            ($($arg),*) -> ($($out),*), double: $name($($arg: $type),*)
        );
    };
    // A shortcut gives the default tier's bits, so it cannot stand in for a fast kernel.
    (
        fast, own, { kernel: $family:ident::$Kernel:ident $(, $($code:tt)*)? },
        $name:ident, $namef:ident, ($($arg:ident: $type:ident),*) -> ($($out:ident: T),*)
    ) => {
        entry_points!(
            $name, crate::fast_kernels::$family::$Kernel<f64>, f64, NoShortcut,
            ($($arg),*) -> ($($out),*)
        );
        entry_points!(
            $namef, crate::fast_kernels::$family::$Kernel<f32>, f32, NoShortcut,
            ($($arg),*) -> ($($out),*)
        );
    };
    (fast, rounded, $code:tt, $name:ident, $namef:ident, $($signature:tt)*) => {
        pub use super::rounded::{$name, $namef};
    };
}

/// The correctly rounded tier: one module for each function and width.
pub mod rounded {
    for_each_record!(both_widths rounded);
}

/// The 3-ulp tier, laid out like [`rounded`].
pub mod fast {
    for_each_record!(both_widths fast);
}
