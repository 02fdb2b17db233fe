//! Slices of `sqrt`, in which the divider takes half the registers and the FMA units the others.

use super::Width;
use crate::dispatch::prelude::*;
use crate::dispatch::rounded::{sqrt, sqrtf};
use crate::format::pow2;
use crate::rounded::roots::RootEstimate;
use core::arch::x86_64::{__m256, __m512, __m512d, _mm256_rsqrt_ps};

/// A register with an instruction that estimates 1/√x. CPUs differ in its bits.
trait Estimating: Lanes {
    /// The relative error of a [`RootEstimate`] that starts from that estimate.
    const ERROR: f64;

    #[inline(always)]
    fn estimate(x: Self) -> Self {
        Self::rough_inverse_root(x)
    }
}

impl Estimating for __m512d {
    const ERROR: f64 = pow2(-28);
}

impl Estimating for __m512 {
    const ERROR: f64 = pow2(-14);
}

impl Estimating for __m256 {
    const ERROR: f64 = 1.5 * pow2(-12);

    #[inline(always)]
    fn estimate(x: Self) -> Self {
        // SAFETY: only entry points with AVX2 name this type as lanes.
        unsafe { _mm256_rsqrt_ps(x) }
    }
}

/// The correctly rounded roots, unless a lane is too small, not finite, or too near a midpoint.
///
/// For any g, √x = g + (x − g²)/(√x + g). The divisor's inverse is known closely enough to bound it
/// on both sides. If the two ends round alike, so does the root.
#[inline(always)]
fn without_the_divider<L: Estimating>(x: Vector<Pair<L>>) -> Option<Vector<Pair<L>>> {
    // The residual x − g² needs room below x. This scaling centres the range of `f32` that has it, and
    // takes the bits of any other number to some that fail one of the two tests.
    let shift: u64 = if L::Float::IS_DOUBLE { 0 } else { 13 << 23 };
    let x = x.int_add(Vector::bits(2 * shift));
    if !x.ge(if L::Float::IS_DOUBLE { pow2(-900) } else { pow2(-78) }).all() {
        return None;
    }
    let estimate = RootEstimate::new(x, Vector(Pair(L::estimate(x.0.0), L::estimate(x.0.1))));
    let (root, factor) = (estimate.improved(x), estimate.half_inverse);
    let residual = (-root).mul_add(root, x);
    // A last place is at least u of a float. The extra sixteenth covers the error of g and the
    // rounding of the residual.
    let places = Vector::bits((L::ERROR * (17.0 / 16.0) / L::Float::ROUNDOFF) as u64);
    let [first, second] = [
        residual.mul_add(factor.int_sub(places), root),
        residual.mul_add(factor.int_add(places), root),
    ];
    if first.eq(second).all() { Some(first.int_sub(Vector::bits(shift))) } else { None }
}

/// Computes whole blocks of four registers, and returns how many elements those are.
///
/// # Safety
/// The job must be valid.
#[inline(always)]
unsafe fn shared_roots<L: Estimating>(job: &Job<L::Float, 1, 1>) -> usize {
    let (job, block, mut index) = (*job, 4 * L::LEN, 0);
    while job.len - index >= block {
        if job.len >= driver::SHORTEST_PREFETCHED {
            job.prefetch(index, block);
        }
        // SAFETY: the job has a whole block there.
        let [Vector(Pair(first, second))] = unsafe { job.load::<Pair<Pair<L>>>(index, block) };
        let first = Vector(first).sqrt();
        let second = match without_the_divider(Vector(second)) {
            Some(roots) => roots,
            // The barrier keeps the compiler from taking these roots ahead of the test.
            None => core::hint::black_box(Vector(second)).sqrt(),
        };
        // SAFETY: as above.
        unsafe { job.store(index, block, [Vector(Pair(first.0, second.0))]) };
        index += block;
    }
    index
}

mod avx2 {
    use super::*;

    #[target_feature(enable = "avx2,fma")]
    pub unsafe fn blocks(job: &Job<f32, 1, 1>) -> usize {
        // SAFETY: the caller vouches for the job and the CPU.
        unsafe { shared_roots::<__m256>(job) }
    }
}

mod avx512 {
    use super::*;

    #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
    pub(super) unsafe fn blocks<L: Estimating>(job: &Job<L::Float, 1, 1>) -> usize {
        // SAFETY: the caller vouches for the job and the CPU.
        unsafe { shared_roots::<L>(job) }
    }
}

// In both widths, the kernel takes what is left after the last whole block.

impl Width for f64 {
    #[inline(always)]
    unsafe fn slice(backend: Backend, job: &Job<f64, 1, 1>) -> bool {
        // AVX2 has no estimate in `f64`.
        let Backend::Avx512 = backend else { return false };
        // SAFETY: the CPU has the active backend, and the rest of a valid job is valid.
        unsafe {
            let done = avx512::blocks::<__m512d>(job);
            sqrt::generic_slice(backend, &job.part(done..job.len));
        }
        true
    }
}

impl Width for f32 {
    #[inline(always)]
    unsafe fn slice(backend: Backend, job: &Job<f32, 1, 1>) -> bool {
        // SAFETY: the CPU has the active backend, and the rest of a valid job is valid.
        unsafe {
            let done = match backend {
                Backend::Avx512 => avx512::blocks::<__m512>(job),
                Backend::Avx2 => avx2::blocks(job),
                _ => return false,
            };
            sqrtf::generic_slice(backend, &job.part(done..job.len));
        }
        true
    }
}
