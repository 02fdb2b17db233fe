//! The ways of `sqrt` past its kernel, which is one instruction.

use super::prelude::*;

/// The slices of one width.
pub trait Width: Format {
    /// # Safety
    /// As for [`Shortcut::slice`].
    #[inline(always)]
    unsafe fn slice(_backend: Backend, _job: &Job<Self, 1, 1>) -> bool {
        false
    }
}

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri)))] {
        mod x86_64;
    } else {
        impl Width for f64 {}
        impl Width for f32 {}
    }
}

pub struct SquareRoot;

impl<T: Width> Shortcut<T, 1, 1> for SquareRoot {
    const SHORTEST_JOB: usize = 8;

    /// The compiler can vectorize this in the caller's loop.
    #[inline(always)]
    fn inlined_scalar([x]: [T; 1]) -> Option<[T; 1]> {
        Some([x.square_root()])
    }

    #[inline(always)]
    unsafe fn slice(backend: Backend, job: &Job<T, 1, 1>) -> bool {
        // SAFETY: the contract is the same.
        unsafe { T::slice(backend, job) }
    }
}
