//! Code that runs in place of a generic kernel, for some backends or some operands.

use crate::Backend;
use crate::driver::Job;

/// Each method gives exactly the kernel's results, or declines.
pub trait Shortcut<T, const IN: usize, const OUT: usize> {
    /// See [`Entry::shortest_job`](super::Entry::shortest_job). A job that does not fill a block
    /// takes about as long as this many scalar calls of a cheap function.
    const SHORTEST_JOB: usize = if size_of::<T>() == size_of::<f64>() { 12 } else { 20 };

    /// Whether [`Self::fused_scalar`] is hand-written, faster than the main path, and raises no more
    /// flags than that does.
    const HAS_SCALAR_ASSEMBLY: bool = false;

    /// Whether [`Self::slice`] takes the jobs whose last input is one small exponent.
    const HAS_SMALL_EXPONENTS: bool = false;

    /// Runs in the caller, on every backend.
    #[inline(always)]
    fn inlined_scalar(_args: [T; IN]) -> Option<[T; OUT]> {
        None
    }

    /// # Safety
    /// The active backend must have FMA.
    #[inline(always)]
    unsafe fn fused_scalar(_args: [T; IN]) -> Option<[T; OUT]> {
        None
    }

    /// Returns whether it did the job.
    ///
    /// # Safety
    /// The job must be valid, and `backend` the active one.
    #[inline(always)]
    unsafe fn slice(_backend: Backend, _job: &Job<T, IN, OUT>) -> bool {
        false
    }
}

pub struct NoShortcut;

impl<T, const IN: usize, const OUT: usize> Shortcut<T, IN, OUT> for NoShortcut {}

/// The shortcut that a record names, if it names one.
pub type OrNone<S = NoShortcut> = S;
