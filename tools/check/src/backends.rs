//! The backends that stand for all the others.

use halfulp::Backend;

/// The widest backend without FMA, and then the widest with it, if the CPU has one.
pub fn arithmetics() -> Vec<Backend> {
    let widest = |fused| Backend::available().iter().rfind(|&&backend| fuses(backend) == fused);
    [false, true].into_iter().filter_map(widest).copied().collect()
}

pub fn fuses(backend: Backend) -> bool {
    !matches!(backend, Backend::Portable | Backend::Sse2 | Backend::Simd128)
}
