//! Runs plain loops with the active backend's instructions, so that the compiler widens them.

use crate::Backend;

/// Calls `work` with a backend that the CPU has, compiled with that backend's features. It is the
/// active one, or the least that the target has.
///
/// The closure, and all that it calls, must be `#[inline(always)]` to get them.
#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce(Backend) -> R) -> R {
    let backend = Backend::active();
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    {
        #[target_feature(enable = "avx2,fma,f16c")]
        fn avx2<R>(work: impl FnOnce(Backend) -> R) -> R {
            work(Backend::Avx2)
        }

        #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
        fn avx512<R>(work: impl FnOnce(Backend) -> R) -> R {
            work(Backend::Avx512)
        }

        match backend {
            // SAFETY: the CPU has the active backend, whose detection asks for F16C too.
            Backend::Avx2 => unsafe { avx2(work) },
            // SAFETY: as above.
            Backend::Avx512 => unsafe { avx512(work) },
            _ => work(Backend::Sse2),
        }
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    work(backend)
}
