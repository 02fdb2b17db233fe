//! Which instruction set the process uses.

mod detect;
#[cfg(any(test, all(target_os = "macos", target_arch = "x86_64")))]
mod macos;
#[cfg(feature = "std")]
mod system;
#[cfg(feature = "std")]
mod variable;

use core::ffi::CStr;
use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// An instruction set that the kernels are compiled or written for.
///
/// The best one that the CPU has is chosen at the first call. With the `std` feature, the
/// environment variable `HALFULP_BACKEND` can name another. The choice takes no lock and allocates
/// nothing.
///
/// ```
/// use halfulp::Backend;
///
/// println!("running on {}", Backend::active());
/// assert!(Backend::available().contains(&Backend::active()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Backend {
    /// Plain Rust, one element at a time, for any CPU.
    Portable,
    /// Any x86-64 CPU.
    Sse2,
    /// WebAssembly built with the `simd128` target feature.
    Simd128,
    /// x86-64 with AVX2 and FMA.
    Avx2,
    /// x86-64 with AVX-512 F, DQ and VL.
    Avx512,
    /// Any AArch64 CPU.
    Neon,
    /// AArch64 with SVE, of any vector length.
    Sve,
}

/// Each backend at the place of its discriminant.
const ALL: [Backend; 7] = {
    use Backend::*;
    [Portable, Sse2, Simd128, Avx2, Avx512, Neon, Sve]
};

// `active`, `fuses` and `active_is_known_to_fuse` rely on this order.
const _: () = {
    use Backend::*;
    let mut place = 0;
    while place < ALL.len() {
        let has_fma = match ALL[place] {
            Portable | Sse2 | Simd128 => false,
            Avx2 | Avx512 | Neon | Sve => true,
        };
        assert!(ALL[place] as usize == place && ALL[place].fuses() == has_fma);
        place += 1;
    }
};

/// One more than the active backend's place in `ALL`, or 0 before the first call.
static ACTIVE: AtomicU8 = AtomicU8::new(0);

impl Backend {
    /// The backend that this process uses.
    #[inline]
    pub fn active() -> Self {
        match ALL.get(usize::from(ACTIVE.load(Relaxed)).wrapping_sub(1)) {
            Some(&backend) => backend,
            None => Self::choose(),
        }
    }

    /// Every backend that this CPU can run, from the plainest to the best.
    pub fn available() -> &'static [Self] {
        detect::available()
    }

    /// Nothing waits for this: callers that race, or that interrupt it, make the same choice again.
    #[cold]
    fn choose() -> Self {
        let available = Self::available();
        let backend = available.last().copied().unwrap_or(Self::Portable);
        #[cfg(feature = "std")]
        let backend = variable::requested(available).unwrap_or(backend);
        // SAFETY: each of those is available.
        unsafe { backend.activate() };
        backend
    }

    /// # Safety
    /// The backend must be an available one: kernels run on the strength of this.
    pub(crate) unsafe fn activate(self) {
        ACTIVE.store(self as u8 + 1, Relaxed);
    }

    /// Whether the backend has FMA instructions.
    #[inline(always)]
    pub(crate) const fn fuses(self) -> bool {
        self as u8 >= Self::Avx2 as u8
    }

    #[inline(always)]
    pub(crate) fn is_chosen() -> bool {
        ACTIVE.load(Relaxed) != 0
    }

    /// The one test that a scalar call pays for. It is false before the backend is chosen.
    #[inline(always)]
    pub(crate) fn active_is_known_to_fuse() -> bool {
        ACTIVE.load(Relaxed) > Self::Avx2 as u8
    }

    /// Whether `backend` is active. It is false before the backend is chosen.
    #[inline(always)]
    pub(crate) fn active_is_known_as(backend: Self) -> bool {
        ACTIVE.load(Relaxed) == backend as u8 + 1
    }

    pub(crate) fn name(self) -> &'static CStr {
        match self {
            Self::Portable => c"portable",
            Self::Sse2 => c"sse2",
            Self::Simd128 => c"simd128",
            Self::Avx2 => c"avx2",
            Self::Avx512 => c"avx512",
            Self::Neon => c"neon",
            Self::Sve => c"sve",
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name().to_str().map_err(|_| fmt::Error)?)
    }
}
