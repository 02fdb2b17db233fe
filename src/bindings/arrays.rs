//! Arrays with their exceptions. They are taken in pieces that stay in the cache until they have been
//! searched, in passes that the compiler vectorizes.

use super::rules::Rules;
use super::{Binding, Exceptions, Float, Limits, isolated};
use crate::arrays::{Call, LONGEST_PIECE, Observer, Precision};
use crate::dispatch::vectorized;
use crate::driver::Job;
use crate::format::Format;
use core::array::from_fn;
use core::mem::MaybeUninit;
use core::slice;

/// An input with stride 0 repeats its value this many times.
const BLOCK: usize = 16;
/// One special result makes this many elements go through the full rules.
const PART: usize = 128;

impl<T: Float, const IN: usize, const OUT: usize> Binding<T, IN, OUT> {
    /// Computes a call, and returns the exceptions that are due. None has been raised. With no
    /// elements, it reads no operand.
    #[inline(never)]
    pub fn arrays<P: Precision<ComputedIn = T>>(&self, call: &Call<P, IN, OUT>) -> Exceptions {
        if call.len == 0 {
            return Exceptions::NONE;
        }
        isolated(move || {
            let mut values = [MaybeUninit::uninit(); IN];
            let whole = call.job(&mut values);
            let mut search = Search { rules: &self.rules, found: Exceptions::NONE };
            let (mut is_direct, mut is_in_place) = (call.is_direct(), false);
            for input in &call.inputs {
                for lead in (0..OUT).filter_map(|output| call.lead(input, output)) {
                    (is_direct, is_in_place) = (is_direct & (lead == 0), true);
                }
            }
            let mut start = 0;
            while start < call.len {
                let range =
                    start..if is_direct { call.len.min(start + LONGEST_PIECE) } else { call.len };
                let job = whole.part(range.clone());
                start = range.end;
                // SAFETY: the range is inside the call, and if that is direct the job is valid.
                unsafe {
                    // The arguments are gone afterwards, so they must show now that nothing is due.
                    let is_ordinary = || self.domain.as_ref().is_some_and(|it| is_within(it, &job));
                    if is_direct && (!is_in_place || is_ordinary()) {
                        self.routine.entry.slice()(&job);
                        if !is_in_place {
                            search.observe::<P, IN, OUT>(&job);
                        }
                    } else {
                        call.through_buffer(&self.routine, &mut search, &whole, range);
                    }
                }
            }
            search.found
        })
    }
}

struct Search<'a> {
    rules: &'a Rules,
    found: Exceptions,
}

impl Observer for Search<'_> {
    const LOOKS: bool = true;

    /// It also makes the job's NaNs quiet.
    #[inline(always)]
    unsafe fn observe<P: Precision, const IN: usize, const OUT: usize>(
        &mut self,
        job: &Job<P::ComputedIn, IN, OUT>,
    ) {
        let rules = self.rules;
        // SAFETY: passed on to the caller.
        unsafe {
            let none = vectorized(
                #[inline(always)]
                |_| shows_none(rules, job),
            );
            if !none {
                self.found |= classify(rules, job);
            }
            #[cfg(feature = "half")]
            if const { matches!(P::ELEMENT_TYPE, crate::arrays::ElementType::F16) } {
                // Only some backends keep a NaN signalling as they widen it.
                self.found = self.found.without(Exceptions::SIGNALLING);
                for output in job.outputs {
                    self.found |=
                        of_narrowing::<half::f16>(slice::from_raw_parts(output.cast(), job.len));
                }
            }
        }
    }
}

/// The exceptions that results of 16 bits have beyond those of their `f32` values.
#[cfg(feature = "half")]
#[inline(never)]
fn of_narrowing<H: crate::arrays::half::Half>(results: &[f32]) -> Exceptions {
    let [least, most] = H::ORDINARY;
    vectorized(
        #[inline(always)]
        |_| {
            let excess = |x: &f32| x.abs().to_bits().wrapping_sub(least.to_bits());
            if results.iter().map(excess).fold(0, u32::max) <= excess(&most) {
                return Exceptions::NONE;
            }
            let mut found = Exceptions::NONE;
            for &result in results {
                let rounded = H::widen(H::narrow(result));
                found |= Exceptions::OVERFLOW.when(rounded.is_infinite() & result.is_finite())
                    | Exceptions::TINY.when((result.abs() < least) & (rounded != result));
            }
            found
        },
    )
}

/// Whether no element can show an exception. For `f64` this also says no to some that cannot.
#[inline(always)]
pub fn are_ordinary<T: Format>(results: &[T]) -> bool {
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
fn none_is_nan<T: Format>(elements: &[T]) -> bool {
    elements.iter().fold(true, |none, x| none & x.partial_cmp(x).is_some())
}

/// Whether it is plain that a job that has been run has no exception.
///
/// # Safety
/// As for [`Observer::observe`].
#[inline(always)]
unsafe fn shows_none<T: Format, const IN: usize, const OUT: usize>(
    rules: &Rules,
    job: &Job<T, IN, OUT>,
) -> bool {
    let mut none = true;
    // SAFETY: the caller vouches for these elements.
    unsafe {
        for output in job.outputs {
            none &= are_ordinary(slice::from_raw_parts(output, job.len));
        }
        if IN > 1 && rules.hides_nan() {
            for which in (0..IN).filter(|&which| rules.integer != Some(which)) {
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
unsafe fn for_each<T: Format, const IN: usize, const OUT: usize>(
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
/// As for [`Observer::observe`].
#[inline(never)]
unsafe fn classify<T: Format, const IN: usize, const OUT: usize>(
    rules: &Rules,
    job: &Job<T, IN, OUT>,
) -> Exceptions {
    vectorized(
        #[inline(always)]
        |_| {
            let (rules, mut found) = (*rules, Exceptions::NONE);
            for start in (0..job.len).step_by(PART) {
                let part = job.part(start..job.len.min(start + PART));
                // SAFETY: a part of a valid job is valid, and each index is inside it.
                unsafe {
                    if shows_none(&rules, &part) {
                        continue;
                    }
                    for_each(
                        part,
                        #[inline(always)]
                        |index, args| {
                            let mut results = part.outputs.map(|output| *output.add(index));
                            found |= rules.exceptions(args, &mut results);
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
unsafe fn is_within<T: Float, const IN: usize, const OUT: usize>(
    domain: &Limits,
    job: &Job<T, IN, OUT>,
) -> bool {
    vectorized(
        #[inline(always)]
        |_| {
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
