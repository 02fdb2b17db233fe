//! Finds the exceptions of a piece of an array, in passes that the compiler vectorizes.
//!
//! The first pass finds only how small and how large the results are. If some are zero or tiny, a
//! second tries to explain them by the usual arguments, and failing that a third applies the rules.
//! Infinities and NaN have two such passes of their own. No pass branches on an element, so the time
//! does not depend on how many such results there are, or where.

use super::rules::{Rules, is_nan};
use super::{Exceptions, Float, Limits};
use crate::arrays::{Observer, Precision, is_half};
use crate::dispatch::{KernelFloat, vectorized};
use crate::driver::Job;
use crate::format::Format;
use crate::function::Exactness;
use core::array::from_fn;
use core::mem::MaybeUninit;
use core::slice;

pub struct Search<'a, const HAS_LARGE_STACK: bool> {
    rules: &'a Rules,
    pub found: Exceptions,
    /// The least that earlier pieces have needed.
    excused: Excused,
}

/// The zero results that a pass leaves out, by their first float argument. They are exact. Each choice
/// takes a little longer than the one before.
#[derive(Clone, Copy, PartialEq)]
enum Excused {
    None,
    OfZero,
    /// The argument is infinite, or is the point of [`Rules::zeros`].
    OfInfinityOrPoint,
}

impl<'a, const HAS_LARGE_STACK: bool> Search<'a, HAS_LARGE_STACK> {
    #[inline(always)]
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, found: Exceptions::NONE, excused: Excused::None }
    }
}

impl<const HAS_LARGE_STACK: bool> Observer for Search<'_, HAS_LARGE_STACK> {
    const LOOKS: bool = true;
    const HAS_LARGE_STACK: bool = HAS_LARGE_STACK;

    #[inline(always)]
    fn has_seen_underflow(&self) -> bool {
        self.found.any_of(Exceptions::UNDERFLOW)
    }

    /// It also makes the job's NaNs quiet.
    #[inline(always)]
    unsafe fn observe<P: Precision, const IN: usize, const OUT: usize>(
        &mut self,
        job: &Job<P::ComputedIn, IN, OUT>,
    ) {
        let rules = self.rules;
        // SAFETY: passed on to the caller.
        unsafe {
            let sizes = loop {
                let sizes = Sizes::of_results(rules, job, self.excused);
                self.excused = match self.excused {
                    _ if !sizes.has_tiny() => break sizes,
                    Excused::None if rules.zeros.point == 0.0 => Excused::OfZero,
                    Excused::None | Excused::OfZero => Excused::OfInfinityOrPoint,
                    Excused::OfInfinityOrPoint => break sizes,
                };
            };
            if sizes.has_tiny() && !self.has_seen_underflow() {
                self.found |= underflows(rules, job);
            }
            if sizes.has_non_finite() || IN > 1 && rules.hides_nan() && has_nan(rules, job) {
                let usual = if P::ComputedIn::IS_DOUBLE {
                    usual_beyond_finite::<_, i64, IN, OUT>(rules, job)
                } else {
                    usual_beyond_finite::<_, i32, IN, OUT>(rules, job)
                };
                self.found |= usual.unwrap_or_else(|| beyond_finite(rules, job));
            }
            if const { is_half::<P>() } {
                // Only some backends keep a NaN signalling as they widen it.
                self.found = self.found.without(Exceptions::SIGNALLING);
                #[cfg(feature = "half")]
                for output in job.outputs {
                    let found = of_narrowing(sizes, slice::from_raw_parts(output.cast(), job.len));
                    let is_exact = found.any_of(Exceptions::TINY)
                        && !self.has_seen_underflow()
                        && first_underflow(job, |args, results| {
                            rules.of_narrowing(args, results[0])
                        }) == Exceptions::NONE;
                    self.found |= found.without(Exceptions::TINY.when(is_exact));
                }
            }
        }
    }
}

/// The bits of the least and the largest size of some `f32`, among which NaN is the largest.
///
/// AVX2 has no minimum or maximum of 64 bits. So an `f64` counts as 0 if it is under 2^−511, as NaN
/// if it is not under 2^513, and otherwise as 1.
#[derive(Clone, Copy)]
struct Sizes {
    least: u32,
    most: u32,
}

impl Sizes {
    const ONE: Self = Self { least: 1.0_f32.to_bits(), most: 1.0_f32.to_bits() };

    #[inline(always)]
    fn and<T: Format>(self, numbers: impl Iterator<Item = T>) -> Self {
        let Self { mut least, mut most } = self;
        if T::IS_DOUBLE {
            // Those limits are where the top two bits of the exponent become equal.
            let (mut either_always, mut both_ever) = (!0_u64, 0_u64);
            for bits in numbers.map(T::pattern) {
                either_always &= bits | bits << 1;
                both_ever |= bits & bits << 1;
            }
            least = if either_always & 1 << 62 == 0 { 0 } else { least };
            most = if both_ever & 1 << 62 != 0 { f32::NAN.to_bits() } else { most };
        } else {
            for size in numbers.map(|x| x.pattern() as u32 & !(1 << 31)) {
                (least, most) = (least.min(size), most.max(size));
            }
        }
        Self { least, most }
    }

    /// # Safety
    /// As for [`Observer::observe`].
    #[inline(always)]
    unsafe fn of_results<T: Format, const IN: usize, const OUT: usize>(
        rules: &Rules,
        job: &Job<T, IN, OUT>,
        excused: Excused,
    ) -> Self {
        // SAFETY: the caller vouches for these elements.
        job.outputs.into_iter().fold(Self::ONE, |sizes, output| unsafe {
            let results = slice::from_raw_parts(output, job.len);
            if excused == Excused::None || rules.first_float(job.strides) == 0 {
                return vectorized(
                    #[inline(always)]
                    move |_| sizes.and(results.iter().copied()),
                );
            }
            let args = slice::from_raw_parts(rules.first_float(job.inputs), job.len);
            sizes.and_all_but(excused, T::from_f64(rules.zeros.point.into()), args, results)
        })
    }

    #[inline(never)]
    fn and_all_but<T: Format>(self, excused: Excused, point: T, args: &[T], results: &[T]) -> Self {
        vectorized(
            #[inline(always)]
            move |_| {
                let [zero, one, infinity] = [0.0, 1.0, f64::INFINITY].map(T::from_f64);
                let pairs = args.iter().zip(results);
                if excused == Excused::OfZero {
                    let both = |x: T, y: T| T::from_pattern(x.pattern() | y.pattern());
                    self.and(pairs.map(|(&x, &y)| if both(x, y) == zero { one } else { y }))
                } else {
                    let is_exact = |x: T| (x == point) | (x.magnitude() == infinity);
                    self.and(pairs.map(|(&x, &y)| if (y == zero) & is_exact(x) { one } else { y }))
                }
            },
        )
    }

    #[inline(always)]
    fn has_tiny(self) -> bool {
        self.least <= f32::MIN_POSITIVE.to_bits()
    }

    #[inline(always)]
    fn has_non_finite(self) -> bool {
        self.most >= f32::INFINITY.to_bits()
    }
}

#[cfg(feature = "half")]
#[inline(never)]
fn of_narrowing(sizes: Sizes, results: &[f32]) -> Exceptions {
    let [least, end] = <half::f16 as crate::arrays::half::Half>::ORDINARY.map(f32::to_bits);
    if least <= sizes.least && sizes.most < end {
        return Exceptions::NONE;
    }
    vectorized(
        #[inline(always)]
        |_| {
            let mut found = Exceptions::NONE;
            for &result in results {
                found |= super::rules::of_narrowing_to_f16(result);
            }
            found
        },
    )
}

/// Whether any argument is NaN.
///
/// # Safety
/// The job must be valid.
#[inline(never)]
unsafe fn has_nan<T: Format, const IN: usize, const OUT: usize>(
    rules: &Rules,
    job: &Job<T, IN, OUT>,
) -> bool {
    (0..IN).filter(|&which| rules.is_float::<IN>(which)).any(|which| {
        let len = if job.strides[which] == 0 { 1 } else { job.len };
        // SAFETY: the input has these elements.
        let args = unsafe { slice::from_raw_parts(job.inputs[which], len) };
        vectorized(
            #[inline(always)]
            |_| args.iter().fold(false, |any, &x| any | is_nan(x)),
        )
    })
}

/// Calls `visit` with the index and the arguments of each element.
///
/// # Safety
/// The job must be valid.
#[inline(always)]
pub(super) unsafe fn for_each<T: Format, const IN: usize, const OUT: usize>(
    job: Job<T, IN, OUT>,
    mut visit: impl FnMut(usize, [T; IN]),
) {
    /// A single value is repeated this many times, so that the loop has no stride to apply.
    const RUN: usize = 128;

    let mut repeated = MaybeUninit::<[[T; RUN]; IN]>::uninit();
    let (mut inputs, mut run) = (job.inputs, job.len);
    for which in (0..IN).filter(|&which| job.strides[which] == 0) {
        let row = repeated.as_mut_ptr().cast::<T>().wrapping_add(which * RUN);
        // SAFETY: the input has its value, and the row has room.
        unsafe { row.cast::<[T; RUN]>().write([*job.inputs[which]; RUN]) };
        (inputs[which], run) = (row, RUN);
    }
    let mut start = 0;
    while start < job.len {
        let inputs: [_; IN] =
            from_fn(|which| inputs[which].wrapping_add(start * job.strides[which]));
        for offset in 0..run.min(job.len - start) {
            // SAFETY: the job has this element, or one value is repeated that far.
            visit(start + offset, from_fn(|which| unsafe { *inputs[which].add(offset) }));
        }
        start += run;
    }
}

/// The signed integer of a float's width.
trait Key: Copy + Ord {
    fn of(pattern: u64) -> Self;
}

impl Key for i32 {
    #[inline(always)]
    fn of(pattern: u64) -> Self {
        pattern as Self
    }
}

impl Key for i64 {
    #[inline(always)]
    fn of(pattern: u64) -> Self {
        pattern as Self
    }
}

/// What [`Rules::beyond_finite`] finds, in about half the time. It gives up at a signalling NaN, and
/// at an infinity out of finite numbers that is not at the point of [`Rules::poles`].
///
/// # Safety
/// As for [`Observer::observe`].
#[inline(never)]
unsafe fn usual_beyond_finite<T: Format, K: Key, const IN: usize, const OUT: usize>(
    rules: &Rules,
    job: &Job<T, IN, OUT>,
) -> Option<Exceptions> {
    if IN == 2 && rules.is_invalid_beside_nan() {
        return None;
    }
    let size = |x: T| K::of(x.pattern() & !T::SIGN_BIT);
    // With the quiet bit flipped, sizes rise from the finite numbers through quiet NaNs and infinity to
    // signalling NaNs.
    let rank = |x: T| K::of(x.pattern() & !T::SIGN_BIT ^ 1 << (T::FRACTION_BITS - 1));
    vectorized(
        #[inline(always)]
        move |_| {
            let (none, infinity) = (K::of(0), T::from_f64(f64::INFINITY));
            let (rules, job, pole) = (*rules, *job, T::from_f64(rules.poles.point.into()));
            let [mut highest, mut at_pole, mut elsewhere, mut largest_of_numbers] = [none; 4];
            // SAFETY: the job is valid, and each index is inside it.
            unsafe {
                for_each(
                    job,
                    #[inline(always)]
                    |index, args| {
                        let (mut of_args, mut top) = (none, none);
                        for (which, arg) in args.into_iter().enumerate() {
                            let mask = if rules.is_float::<IN>(which) { u64::MAX } else { 0 };
                            let arg = T::from_pattern(arg.pattern() & mask);
                            (of_args, top) = (of_args.max(size(arg)), top.max(rank(arg)));
                        }
                        let is_at_pole = rules.first_float(args) == pole;
                        // The compiler vectorizes a maximum only if each round updates it once.
                        let (mut ranked, mut sized) = (none, none);
                        for result in job.outputs.map(|output| *output.add(index)) {
                            (ranked, sized) = (ranked.max(rank(result)), sized.max(size(result)));
                        }
                        let when = |condition, key| if condition { key } else { none };
                        let of_finite = when(of_args < size(infinity), ranked);
                        highest = highest.max(top.max(ranked));
                        at_pole = at_pole.max(when(is_at_pole, of_finite));
                        elsewhere = elsewhere.max(when(!is_at_pole, of_finite));
                        largest_of_numbers =
                            largest_of_numbers.max(when(of_args <= size(infinity), sized));
                    },
                );
            }
            (highest <= rank(infinity) && elsewhere < rank(infinity)).then(|| {
                Exceptions::DOMAIN.when(largest_of_numbers > size(infinity))
                    | Exceptions::POLE.when(at_pole == rank(infinity))
            })
        },
    )
}

/// The exceptions of the first element in which `of_element` finds an underflow.
///
/// # Safety
/// As for [`Observer::observe`].
#[inline(always)]
pub(super) unsafe fn first_underflow<T: Format, const IN: usize, const OUT: usize>(
    job: &Job<T, IN, OUT>,
    of_element: impl Fn([T; IN], [T; OUT]) -> Exceptions,
) -> Exceptions {
    let elements = (0..job.len).map(|index| job.part(index..index + 1));
    // SAFETY: the job has these elements.
    let mut found =
        elements.map(|it| unsafe { of_element(it.inputs.map(|x| *x), it.outputs.map(|y| *y)) });
    found.find(|it| it.any_of(Exceptions::UNDERFLOW)).unwrap_or(Exceptions::NONE)
}

/// Some of what [`Rules::underflows`] finds in the elements, if that is anything.
///
/// # Safety
/// As for [`Observer::observe`].
#[inline(never)]
unsafe fn underflows<T: KernelFloat + Format, const IN: usize, const OUT: usize>(
    rules: &Rules,
    job: &Job<T, IN, OUT>,
) -> Exceptions {
    use Exactness::*;

    let found = vectorized(
        #[inline(always)]
        // SAFETY: passed on to the caller. Each test has a loop of its own, with no branch on the kind.
        |_| unsafe {
            match rules.exactness {
                Exp2 if const { IN == 1 && OUT == 1 } => likely_underflows(Exp2, rules, job),
                Power if const { IN == 2 && OUT == 1 } => likely_underflows(Power, rules, job),
                Compound if const { IN == 2 && OUT == 1 } => {
                    likely_underflows(Compound, rules, job)
                }
                Hypot if const { IN == 2 && OUT == 1 } => likely_underflows(Hypot, rules, job),
                MultiplyAdd if const { IN == 3 && OUT == 1 } => {
                    likely_underflows(MultiplyAdd, rules, job)
                }
                EqualBounds if const { OUT > 1 } => likely_underflows(EqualBounds, rules, job),
                _ => likely_underflows(Never, rules, job),
            }
        },
    );
    if const { IN == 2 && OUT == 1 } && found == Exceptions::TINY && rules.exactness == Power {
        // SAFETY: passed on to the caller.
        return unsafe { first_underflow(job, |args, results| rules.underflows(args, results)) };
    }
    found
}

/// # Safety
/// As for [`Observer::observe`].
#[inline(always)]
unsafe fn likely_underflows<T: KernelFloat + Format, const IN: usize, const OUT: usize>(
    exactness: Exactness,
    rules: &Rules,
    job: &Job<T, IN, OUT>,
) -> Exceptions {
    let (rules, job, mut found) = (Rules { exactness, ..*rules }, *job, Exceptions::NONE);
    // SAFETY: the job is valid, and each index is inside it.
    unsafe {
        for_each(
            job,
            #[inline(always)]
            |index, args| {
                found |=
                    rules.likely_underflows(args, job.outputs.map(|output| *output.add(index)));
            },
        );
    }
    found
}

/// Applies [`Rules::beyond_finite`] to each element.
///
/// # Safety
/// As for [`Observer::observe`].
#[inline(never)]
unsafe fn beyond_finite<T: Format, const IN: usize, const OUT: usize>(
    rules: &Rules,
    job: &Job<T, IN, OUT>,
) -> Exceptions {
    vectorized(
        #[inline(always)]
        |_| {
            let (rules, job, mut found) = (*rules, *job, Exceptions::NONE);
            // SAFETY: the job is valid, and each index is inside it.
            unsafe {
                for_each(
                    job,
                    #[inline(always)]
                    |index, args| {
                        let mut results = job.outputs.map(|output| *output.add(index));
                        found |= rules.beyond_finite(args, &mut results);
                        for (output, result) in job.outputs.into_iter().zip(results) {
                            output.add(index).write(result);
                        }
                    },
                );
            }
            found
        },
    )
}

/// Whether it is quick to see that every element of a job is in the domain.
///
/// # Safety
/// The job must be valid.
#[inline(never)]
pub unsafe fn is_within<T: Float, const IN: usize, const OUT: usize>(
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
                            |_, args| {
                                // The whole domain has the zeros, but that of a power is slow to test.
                                let is_inside = if IN == 2 {
                                    domain.contains::<T, IN, false>(args)
                                } else {
                                    domain.contains::<T, IN, true>(args)
                                };
                                outside |= u32::from(!is_inside);
                            },
                        );
                    }
                    outside == 0
                },
            )
        },
    )
}
