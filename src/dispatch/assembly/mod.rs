//! The glue for the hand-written kernels in `asm/`.
//!
//! They are naked functions, so rustc names their symbols and handles the object format, and two
//! versions of this crate can be linked together.

/// The body of a naked function: files from `asm/`, and the constants that they may name in braces.
macro_rules! assemble {
    ($float:ty, $inputs:literal, [$($file:literal),*], [$($operand:tt)*], [$($more:tt)*]) => {
        assemble!(@ [$($file),*]
            size = const size_of::<$float>(),
            job_len = const core::mem::offset_of!(Job<$float, $inputs, 1>, len),
            job_outputs = const core::mem::offset_of!(Job<$float, $inputs, 1>, outputs),
            job_inputs = const core::mem::offset_of!(Job<$float, $inputs, 1>, inputs),
            job_strides = const core::mem::offset_of!(Job<$float, $inputs, 1>, strides),
            $($operand)* $($more)*
        )
    };
    (@ [$($file:literal),*] $($name:ident = $kind:tt $value:expr,)*) => {
        core::arch::naked_asm!(
            // An operand must be mentioned somewhere, and no kernel needs them all.
            concat!("//", $(" {", stringify!($name), "}"),*),
            $(include_str!(concat!("../../../asm/", $file)),)*
            $($name = $kind $value,)*
        )
    };
}

#[macro_use]
mod pool;

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
#[macro_use]
mod architecture;

#[cfg(feature = "__internals")]
pub use pool::HALLEY_REACH;
pub use pool::Pool;

use super::shortcut::Shortcut;
use crate::Backend;
use crate::driver::{Job, Loops};

/// The shortcut of `cbrt`.
pub struct Cbrt;

/// The shortcut of `fma` and its signed forms.
pub struct MultiplyAdd<const NEGATE_PRODUCT: bool, const NEGATE_ADDEND: bool>;

/// What a slice kernel of `cbrt` leaves to its caller: a block with an undecided lane, or a tail.
/// Everything before it is stored. At the end of the job it is empty.
#[repr(C)]
pub struct Undone {
    pub first: usize,
    pub end: usize,
}

/// The most registers in a block of a slice kernel of `cbrt`.
const CBRT_REGISTERS: usize = 4;

// A module for each function and width, with one naked function for each backend.
cbrt_kernels!(cbrt, f64);
cbrt_kernels!(cbrtf, f32);
fma_kernels!(fma, f64, false, false);
fma_kernels!(fmaf, f32, false, false);
fma_kernels!(fms, f64, false, true);
fma_kernels!(fmsf, f32, false, true);
fma_kernels!(fnma, f64, true, false);
fma_kernels!(fnmaf, f32, true, false);
fma_kernels!(fnms, f64, true, true);
fma_kernels!(fnmsf, f32, true, true);
