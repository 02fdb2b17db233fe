//! The thread's floating-point environment: its rounding mode, flushing, traps and flags.
//!
//! The kernels are right only in the default mode, which rounds to nearest, keeps subnormals and
//! traps nothing.

#[cfg_attr(
    all(any(target_arch = "x86_64", target_arch = "x86"), target_feature = "sse2", not(miri)),
    path = "mxcsr.rs"
)]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon", not(miri)), path = "fpcr.rs")]
mod registers;

pub use registers::is_default;
use registers::{Saved, barrier};

/// Runs `work` in the default mode, and then puts back the caller's mode and flags.
///
/// The compiler takes arithmetic to be free of side effects, and would move it across a change of
/// mode. So all that `work` reads passes through a barrier after the first change, and all that it
/// makes passes through one before the second.
#[inline(always)]
pub fn isolated<R>(work: impl FnOnce() -> R) -> R {
    isolated_on(
        work,
        #[inline(always)]
        |work| work(),
    )
}

/// The same, for work whose floats all come from `input`. What it captures passes no barrier, so a
/// constant stays one.
#[inline(always)]
pub fn isolated_on<I, R>(mut input: I, work: impl FnOnce(I) -> R) -> R {
    let _saved = Saved::and_set_default();
    barrier(&mut input);
    let mut result = work(input);
    barrier(&mut result);
    result
}

/// Runs `work` in the default mode. It changes the mode, and puts it back, only if that differs.
#[inline(always)]
pub fn in_default_mode<R>(mut work: impl FnOnce() -> R) -> R {
    let _saved = (!is_default()).then(Saved::and_set_default);
    barrier(&mut work);
    let mut result = work();
    barrier(&mut result);
    result
}
