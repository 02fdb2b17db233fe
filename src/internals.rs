//! Hooks for this workspace's tests and tools. Nothing here is part of the API.

use crate::Backend;
use std::sync::{Mutex, OnceLock, PoisonError};

#[cfg(feature = "special")]
pub use crate::accurate::gamma;
pub use crate::accurate::{Angle, Ball, fixed};
#[cfg(feature = "special")]
pub use crate::accurate::{BesselKind, of_large_order};
#[cfg(feature = "special")]
pub use crate::api::gamma_sign::of_elements as gamma_signs;
pub use crate::dispatch::{Entry, assembly, fast, rounded};
pub use crate::driver::{Job, Repeated, finish};
pub use crate::environment::{is_default as mode_is_default, isolated};
pub use crate::exact::sqrt_in_integers;
pub use crate::format::Format;
pub use crate::kernel::{Attempt, Kernel, OptionalStage};
pub use crate::lanes::{Arithmetic, Lanes, Mask, Scalar, Style, Unfused, Vector};
pub use crate::lanes::{Doubles, Fused, Pair, Rows, Singles};
pub use crate::rounded::power::small_exponent::SmallExponent;

/// The generated tables and coefficients.
pub mod tables {
    pub use crate::tables::*;
}

/// The accurate paths that take any `i64`, for finite arguments inside the domain, with a base that
/// is not zero.
#[cfg(feature = "c23")]
pub mod long_order {
    pub use crate::accurate::{compoundn, pown, rootn};
}

/// Runs `body` with `backend` active in the whole process. Calls take turns, and must not nest.
///
/// # Panics
/// If the CPU cannot run the backend.
pub fn with_backend<R>(backend: Backend, body: impl FnOnce() -> R) -> R {
    static TURN: Mutex<()> = Mutex::new(());

    struct Restore(Backend);
    impl Drop for Restore {
        fn drop(&mut self) {
            // SAFETY: it was active before.
            unsafe { self.0.activate() };
        }
    }

    assert!(Backend::available().contains(&backend), "this CPU cannot run {backend}");
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let _restore = Restore(Backend::active());
    // SAFETY: the assertion above found it available.
    unsafe { backend.activate() };
    body()
}

/// Whether the active backend has FMA. It is false until one has been chosen.
#[inline(always)]
pub fn active_is_known_to_fuse() -> bool {
    Backend::active_is_known_to_fuse()
}

/// The backend's name, for C.
pub fn backend_name(backend: Backend) -> &'static core::ffi::CStr {
    backend.name()
}

/// Once set, it is told the size in bytes of each element that the vector stages leave to scalar
/// code. The count is the observer's to keep: the C library must touch no thread-local storage.
pub static SETTLING_OBSERVER: OnceLock<fn(usize)> = OnceLock::new();

#[inline(always)]
pub(crate) fn count_settled<T: Format>() {
    if let Some(observer) = SETTLING_OBSERVER.get() {
        observer(size_of::<T>());
    }
}

/// An `i32` operand as the kernels take it.
#[inline]
pub fn to_lane<T: crate::Float>(n: i32) -> T {
    T::integer_lane(n)
}
