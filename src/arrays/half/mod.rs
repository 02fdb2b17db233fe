//! Results of 16 bits, rounded once.
//!
//! The arguments are widened, and each result takes the first of these steps that decides it:
//!
//! 1. The fast tier's `f32` kernel, if the function has one. Its error is at most 3 ulp, so its result
//!    narrows as the exact value does unless a midpoint of two 16-bit floats is that near.
//! 2. The correctly rounded `f32` kernel. Every such midpoint is an `f32`, so the second rounding is
//!    right unless the first lands on one.
//! 3. The `f64` kernel, which tells on which side of the midpoint the exact value lies.
//! 4. The function's [`TieRule`], if that lands on the midpoint too.
//!
//! The fast tier itself stops after the first step.

mod columns;
mod conversion;
mod multiply_add;

pub use crate::rounded::half_ties::GROUP;
pub use conversion::{Half, narrow_to, widen_from};

use super::{Call, ElementType, Observer, Precision, Routine};
use crate::dispatch::{Code, vectorized};
use crate::driver::{Job, set_bits};
use crate::rounded::half_ties::TieRule;
use conversion::{Doubt, Marks, mark_tiny, narrow_and_mark, surely_ordinary};
use core::ops::Range;
use half::{bf16, f16};

/// Does as much of a multiply-add as one pass can, and returns where that stopped.
///
/// # Safety
/// The range must be inside the call.
#[inline(always)]
pub unsafe fn in_one_pass<P: Precision, O: Observer, const IN: usize, const OUT: usize>(
    call: &Call<P, IN, OUT>,
    routine: &Routine<P::ComputedIn, IN, OUT>,
    range: Range<usize>,
) -> Option<usize> {
    if const { IN != 3 || !super::is_half::<P>() } {
        return None;
    }
    let (TieRule::MultiplyAdd(negations), &[a, b, c], &[out]) =
        (routine.for_halves?.ties, &call.inputs[..], &call.outputs[..])
    else {
        return None;
    };
    let suits =
        out.is_contiguous() && [a, b, c].iter().all(|it| it.is_value() || it.is_contiguous());
    // SAFETY: the operands are contiguous or values, and have these elements.
    suits.then(|| unsafe {
        if const { matches!(P::ELEMENT_TYPE, ElementType::F16) } {
            multiply_add::run::<f16, O>(negations, [a, b, c], out.at(0), range)
        } else {
            multiply_add::run::<bf16, O>(negations, [a, b, c], out.at(0), range)
        }
    })
}

/// Runs a job, whose results then narrow as the exact values do. It stores them in each of the call's
/// outputs that is a contiguous row of 16-bit floats, from element `first` on.
///
/// It returns whether the observer is to look, which it need not if all results are plainly normal.
///
/// # Safety
/// `P` must have 16 bits, and the call those elements. The job must be valid, with at most 64 groups.
/// Its outputs must have room for whole groups, and be no inputs.
#[inline(always)]
pub unsafe fn run<P: Precision, O: Observer, const IN: usize, const OUT: usize>(
    call: &Call<P, IN, OUT>,
    routine: &Routine<P::ComputedIn, IN, OUT>,
    observer: &O,
    job: &Job<P::ComputedIn, IN, OUT>,
    first: usize,
) -> bool {
    if const { !super::is_half::<P>() } {
        return true;
    }
    let piece = Piece {
        code: routine.for_halves.expect("a routine for 16-bit floats has both widths"),
        // SAFETY: 16-bit floats are computed in `f32`.
        job: unsafe { &*(&raw const *job).cast() },
        rows: call.outputs.each_ref().map(|it| it.is_row_of::<P>().then(|| it.at(first))),
        integers: call.inputs.each_ref().map(|input| input.element.is_integer()),
    };
    // SAFETY: passed on to the caller.
    unsafe {
        if const { matches!(P::ELEMENT_TYPE, ElementType::F16) } {
            piece.run::<f16, O>(routine.estimate.0, observer)
        } else {
            piece.run::<bf16, O>(routine.estimate.0, observer)
        }
    }
}

/// Each method needs the conditions of [`run`], and a range that starts a group of the job.
struct Piece<'a, const IN: usize, const OUT: usize> {
    code: &'a Code<IN, OUT>,
    job: &'a Job<f32, IN, OUT>,
    /// Where each output is stored, if that is done here.
    rows: [Option<*mut u16>; OUT],
    /// Which inputs are integers.
    integers: [bool; IN],
}

impl<const IN: usize, const OUT: usize> Piece<'_, IN, OUT> {
    #[inline(always)]
    unsafe fn run<H: Half, O: Observer>(
        &self,
        estimate: Option<unsafe fn(&Job<f32, IN, OUT>)>,
        observer: &O,
    ) -> bool {
        let (job, single, groups) = (self.job, self.code.single, self.job.len.div_ceil(GROUP));
        // SAFETY: see the type's note. A lane in doubt is one of the job's, since the padding is 1.
        unsafe {
            for output in job.outputs {
                (job.len..groups * GROUP).for_each(|index| output.add(index).write(1.0));
            }
            if !self.code.is_correctly_rounded {
                single.slice()(job);
                for (&results, row) in job.outputs.iter().zip(self.rows) {
                    row.inspect(|&row| narrow_to::<H>(results, row, job.len));
                }
                return true;
            }
            let estimate =
                estimate.filter(|_| !single.takes_small_exponent(job, self.integers[IN - 1]));
            let Some(estimate) = estimate else {
                single.slice()(job);
                self.store_rounded::<H>(0..job.len);
                return true;
            };

            estimate(job);
            let mut marks = Marks::NONE;
            let [least, most] = if O::LOOKS {
                self.store::<H, true>(0..job.len, Doubt::OF_ESTIMATE, &mut marks)
            } else {
                self.store::<H, false>(0..job.len, Doubt::OF_ESTIMATE, &mut marks)
            };
            let [low, high] = surely_ordinary::<H>();
            if O::LOOKS && least <= low && !observer.has_seen_underflow() {
                for results in job.outputs {
                    mark_tiny::<H>(core::slice::from_raw_parts(results.cast(), groups), &mut marks);
                }
            }
            // One group in 30 is usual for `f16`. With many more, the slice kernel is faster.
            if marks.groups.count_ones() as usize > 1 + groups / 4 {
                single.slice()(job);
                self.store_rounded::<H>(0..job.len);
            } else {
                for group in set_bits(marks.groups) {
                    for lane in set_bits(marks.lanes[group].into()) {
                        self.refine::<H>(group, lane);
                    }
                }
            }
            least <= low || most >= high
        }
    }

    /// The elements of the group that starts with this one.
    #[inline(always)]
    fn group_from(&self, start: usize) -> Range<usize> {
        start..self.job.len.min(start + GROUP)
    }

    /// Does [`narrow_and_mark`] for each output.
    #[inline(always)]
    unsafe fn store<H: Half, const MEASURES: bool>(
        &self,
        range: Range<usize>,
        doubt: Doubt,
        marks: &mut Marks,
    ) -> [u32; 2] {
        let [mut least, mut most] = [u32::MAX, 0];
        for (results, row) in self.job.outputs.iter().zip(self.rows) {
            // SAFETY: see the type's note.
            let [low, high] = unsafe {
                let (from, to) = (results.add(range.start), row.map(|row| row.add(range.start)));
                narrow_and_mark::<H, MEASURES>(from, to, range.len(), doubt, marks)
            };
            (least, most) = (least.min(low), most.max(high));
        }
        [least, most]
    }

    /// Replaces the estimates of one element with the correctly rounded results, and stores those.
    #[inline(always)]
    unsafe fn refine<H: Half>(&self, group: usize, lane: usize) {
        let index = group * GROUP + lane;
        // SAFETY: see the type's note.
        unsafe {
            self.job.run_scalar(index, self.code.single.scalar());
            for (results, row) in self.job.outputs.iter().zip(self.rows) {
                let result = *results.add(index);
                if H::may_be_midpoint(result) {
                    self.store_rounded::<H>(self.group_from(group * GROUP));
                } else if let Some(row) = row {
                    row.add(index).write(H::narrow(result));
                }
            }
        }
    }

    /// Stores correctly rounded results, once those on a midpoint are decided.
    #[inline(never)]
    unsafe fn store_rounded<H: Half>(&self, range: Range<usize>) {
        let mut marks = Marks::NONE;
        // SAFETY: see the type's note.
        unsafe {
            self.store::<H, false>(range.clone(), Doubt::OF_ROUNDED, &mut marks);
            for group in set_bits(marks.groups) {
                let group = self.group_from(range.start + group * GROUP);
                self.round_to_odd::<H>(group.clone());
                for (results, row) in self.job.outputs.iter().zip(self.rows) {
                    let from = results.add(group.start);
                    row.inspect(|row| narrow_to::<H>(from, row.add(group.start), group.len()));
                }
            }
        }
    }

    /// Moves each result of one group that is on a midpoint one place toward its exact value, by
    /// computing the group again in `f64`.
    #[inline(never)]
    unsafe fn round_to_odd<H: Half>(&self, group: Range<usize>) {
        /// It is aligned as a repeated value must be.
        #[derive(Clone, Copy)]
        #[repr(C, align(64))]
        struct Aligned([f64; GROUP]);

        let singles = self.job.part(group);
        // SAFETY: see the type's note. Every operand of the job in `f64` is a whole group of its own.
        vectorized(
            #[inline(always)]
            move |_| unsafe {
                let mut args = [Aligned([0.0; GROUP]); IN];
                for (which, Aligned(arg)) in args.iter_mut().enumerate() {
                    let (input, is_integer) = (singles.inputs[which], self.integers[which]);
                    let widened = |x: f32| match is_integer {
                        true => f64::from(x.to_bits().cast_signed()),
                        false => f64::from(x),
                    };
                    if singles.strides[which] == 0 {
                        arg.fill(widened(*input));
                    } else {
                        let input = core::slice::from_raw_parts(input, singles.len);
                        arg.iter_mut().zip(input).for_each(|(arg, &x)| *arg = widened(x));
                    }
                }
                let args = args.each_ref().map(|arg| &arg.0);
                let mut doubles = [[0.0; GROUP]; OUT];
                self.code.double.slice()(&Job {
                    len: singles.len,
                    outputs: doubles.each_mut().map(|output| output.as_mut_ptr()),
                    inputs: args.map(|arg| arg.as_ptr()),
                    strides: singles.strides,
                });
                for (results, doubles) in singles.outputs.into_iter().zip(&doubles) {
                    step_toward::<H, IN>(&mut *results.cast(), doubles, args, self.code.ties);
                }
            },
        );
    }
}

#[inline(always)]
fn step_toward<H: Half, const IN: usize>(
    results: &mut [f32; GROUP],
    doubles: &[f64; GROUP],
    args: [&[f64; GROUP]; IN],
    rule: TieRule<IN>,
) {
    let (mut excess, mut ties, mut has_tie) = ([0.0; GROUP], [0.0; GROUP], false);
    for lane in 0..GROUP {
        let result = results[lane];
        let is_open = H::may_be_midpoint(result) & (result.to_bits() & 1 == 0);
        let is_tie = is_open & (doubles[lane] == f64::from(result));
        excess[lane] = if is_open { doubles[lane] - f64::from(result) } else { 0.0 };
        ties[lane] = if is_tie { doubles[lane] } else { f64::NAN };
        has_tie |= is_tie;
    }
    if has_tie {
        let beyond = rule.excess(args, &ties);
        for lane in 0..GROUP {
            excess[lane] = if ties[lane].is_nan() { excess[lane] } else { beyond[lane] };
        }
    }
    for lane in 0..GROUP {
        let outward = if results[lane] < 0.0 { -excess[lane] } else { excess[lane] };
        let step = i32::from(outward > 0.0) - i32::from(outward < 0.0);
        results[lane] = f32::from_bits(results[lane].to_bits().wrapping_add_signed(step));
    }
}
