//! Passes over the elements of a job, written so that the compiler vectorizes them.

use crate::facts::Facts;
use crate::{Domain, Exceptions, Float};
use halfulp::internals::Job;
use std::array::from_fn;
use std::slice;

/// An input with stride 0 repeats its value this many times.
const BLOCK: usize = 16;
/// One special result makes this many elements go through the full rules.
const PART: usize = 128;

/// Runs `pass`, compiled for the widest registers of the active backend.
#[inline(always)]
fn widely<R>(pass: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        use halfulp::Backend;

        #[target_feature(enable = "avx2")]
        fn avx2<R>(pass: impl FnOnce() -> R) -> R {
            pass()
        }

        #[target_feature(enable = "avx512f,avx512dq,avx512vl")]
        fn avx512<R>(pass: impl FnOnce() -> R) -> R {
            pass()
        }

        match Backend::active() {
            Backend::Avx2 => {
                // SAFETY: the CPU has the active backend's features.
                return unsafe { avx2(pass) };
            }
            Backend::Avx512 => {
                // SAFETY: as above.
                return unsafe { avx512(pass) };
            }
            _ => {}
        }
    }
    pass()
}

/// Whether no element can show an exception. For `f64` this also says no to some that cannot.
#[inline(always)]
pub fn are_ordinary<T: Float>(results: &[T]) -> bool {
    if T::IS_DOUBLE {
        // The sum has its exponent's top bit set for sizes from 2^−511 to 2^513. AVX2 has no
        // maximum of 64 bits.
        let all = results.iter().fold(!0, |all, x| all & x.pattern().wrapping_add(1 << 61));
        return all & 1 << 62 != 0;
    }
    let excess =
        |x: f32| (x.to_bits() << 1).wrapping_sub(f32::MIN_POSITIVE.next_up().to_bits() << 1);
    let most =
        results.iter().fold(0, |most, x| excess(f32::from_bits(x.pattern() as u32)).max(most));
    most < excess(f32::INFINITY)
}

#[inline(always)]
fn none_is_nan<T: Float>(elements: &[T]) -> bool {
    elements.iter().fold(true, |none, x| none & x.partial_cmp(x).is_some())
}

/// Whether it is plain that a job that has been run has no exception.
///
/// # Safety
/// As for [`exceptions`].
#[inline(always)]
unsafe fn shows_none<T: Float, const IN: usize, const OUT: usize>(
    facts: &Facts,
    job: &Job<T, IN, OUT>,
) -> bool {
    let mut none = true;
    // SAFETY: the caller vouches for these elements.
    unsafe {
        for output in job.outputs {
            none &= are_ordinary(slice::from_raw_parts(output, job.len));
        }
        if IN > 1 && facts.absorbs_nan {
            for which in 0..IN - usize::from(facts.takes_integer) {
                let len = if job.strides[which] == 0 { 1 } else { job.len };
                none &= none_is_nan(slice::from_raw_parts(job.inputs[which], len));
            }
        }
    }
    none
}

/// Calls `visit` with the index and the arguments of each element.
///
/// # Safety
/// The job must be valid.
#[inline(always)]
unsafe fn for_each<T: Float, const IN: usize, const OUT: usize>(
    job: Job<T, IN, OUT>,
    mut visit: impl FnMut(usize, [T; IN]),
) {
    let at =
        |index: usize| from_fn(|which| job.inputs[which].wrapping_add(index * job.strides[which]));
    // With no stride to apply, the whole job is one run.
    let run = if job.strides == [1; IN] { job.len.max(1) } else { BLOCK };
    let mut start = 0;
    while start < job.len {
        let inputs: [*const T; IN] = at(start);
        for offset in 0..run.min(job.len - start) {
            // SAFETY: the job has this element, or repeats one value that far.
            visit(start + offset, from_fn(|which| unsafe { *inputs[which].add(offset) }));
        }
        start += run;
    }
}

/// The exceptions of a job that has been run, whose NaNs this makes quiet.
///
/// # Safety
/// The job must be valid, with its inputs intact and its outputs written.
#[inline(always)]
pub unsafe fn exceptions<T: Float, const IN: usize, const OUT: usize>(
    facts: &Facts,
    job: &Job<T, IN, OUT>,
) -> Exceptions {
    // SAFETY: passed on to the caller.
    unsafe {
        let none = widely(
            #[inline(always)]
            || shows_none(facts, job),
        );
        if none { Exceptions::NONE } else { classify(facts, job) }
    }
}

/// # Safety
/// As for [`exceptions`].
#[inline(never)]
unsafe fn classify<T: Float, const IN: usize, const OUT: usize>(
    facts: &Facts,
    job: &Job<T, IN, OUT>,
) -> Exceptions {
    widely(
        #[inline(always)]
        || {
            let (facts, mut found) = (*facts, Exceptions::NONE);
            for start in (0..job.len).step_by(PART) {
                let part = job.part(start..job.len.min(start + PART));
                // SAFETY: a part of a valid job is valid, and each index is inside it.
                unsafe {
                    if shows_none(&facts, &part) {
                        continue;
                    }
                    for_each(
                        part,
                        #[inline(always)]
                        |index, args| {
                            let mut results = part.outputs.map(|output| *output.add(index));
                            found |= facts.exceptions(args, &mut results);
                            for (output, result) in part.outputs.into_iter().zip(results) {
                                output.add(index).write(result);
                            }
                        },
                    );
                }
            }
            found
        },
    )
}

/// Whether every element of a job is in the part of the domain that is quickest to test.
///
/// # Safety
/// The job must be valid.
#[inline(never)]
pub unsafe fn is_within<T: Float, const IN: usize, const OUT: usize>(
    domain: &Domain,
    job: &Job<T, IN, OUT>,
) -> bool {
    widely(
        #[inline(always)]
        || {
            domain.for_its_shape::<IN>(
                #[inline(always)]
                |domain| {
                    let mut outside = 0_u32;
                    // SAFETY: passed on to the caller.
                    unsafe {
                        for_each(
                            *job,
                            #[inline(always)]
                            |_, args| outside |= u32::from(!domain.contains::<T, IN, false>(args)),
                        );
                    }
                    outside == 0
                },
            )
        },
    )
}
