//! Results of 16 bits, rounded once.
//!
//! The arguments are widened, go through the `f32` kernel, and the results are narrowed. Every
//! midpoint of two 16-bit floats is an `f32`, so the second rounding is right unless the first lands on
//! a midpoint. Then the `f64` kernel tells on which side of it the exact value lies. If that lands on
//! the midpoint too, the function's [`TieRule`] tells.

mod columns;
mod conversion;
mod multiply_add;

pub use crate::rounded::half_ties::GROUP;
pub use conversion::{Half, narrow_to, widen_from};

use super::{Array, Call, ElementType, Observer, Precision, Routine, convert};
use crate::dispatch::{Code, vectorized};
use crate::driver::Job;
use crate::rounded::half_ties::TieRule;
use core::array::from_fn;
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

/// Moves each result that is on a midpoint one place toward its exact value. It then narrows as the
/// exact value does.
///
/// # Safety
/// The job must have been run on the call's elements from `first` on, none of which may be written
/// yet. Its outputs must have room for whole groups.
#[inline(always)]
pub unsafe fn round_to_odd<P: Precision, const IN: usize, const OUT: usize>(
    call: &Call<P, IN, OUT>,
    routine: &Routine<P::ComputedIn, IN, OUT>,
    job: &Job<P::ComputedIn, IN, OUT>,
    first: usize,
) {
    if const { !super::is_half::<P>() } {
        return;
    }
    let code = routine.for_halves.expect("a routine for 16-bit floats has both widths");
    let padded = job.len.next_multiple_of(GROUP);
    for (which, results) in job.outputs.into_iter().enumerate() {
        // SAFETY: 16-bit floats are computed in `f32`. The job and the padding fill the groups.
        let (groups, _) = unsafe {
            let results = results.cast::<f32>();
            if padded > job.len {
                results.add(job.len).write_bytes(0, padded - job.len);
            }
            core::slice::from_raw_parts_mut(results, padded).as_chunks_mut()
        };
        let mut group = next_in_doubt(P::ELEMENT_TYPE, groups, 0);
        while group < groups.len() {
            let range = first + group * GROUP..first + job.len.min((group + 1) * GROUP);
            // SAFETY: the inputs have these elements, and still hold the arguments.
            unsafe { decide::<P, IN, OUT>(code, &call.inputs, range, which, &mut groups[group]) };
            group = next_in_doubt(P::ELEMENT_TYPE, groups, group + 1);
        }
    }
}

/// The first group from `start` on that may hold a midpoint, or the number of groups.
#[inline(never)]
fn next_in_doubt(element: ElementType, groups: &[[f32; GROUP]], start: usize) -> usize {
    #[inline(always)]
    fn search<H: Half>(groups: &[[f32; GROUP]], start: usize) -> usize {
        for (index, group) in groups.iter().enumerate().skip(start) {
            let mut in_doubt = false;
            for &value in group {
                in_doubt |= H::may_be_midpoint(value);
            }
            if in_doubt {
                return index;
            }
        }
        groups.len()
    }

    vectorized(
        #[inline(always)]
        move |_| match element {
            ElementType::F16 => search::<f16>(groups, start),
            _ => search::<bf16>(groups, start),
        },
    )
}

/// Rounds one group of output `which` to odd, by computing it again in `f64`.
///
/// # Safety
/// The inputs must have the elements in `range`, which fill a group at most.
#[inline(never)]
unsafe fn decide<P: Precision, const IN: usize, const OUT: usize>(
    code: &Code<IN, OUT>,
    inputs: &[Array; IN],
    range: Range<usize>,
    which: usize,
    results: &mut [f32; GROUP],
) {
    /// It is aligned as a repeated value must be.
    #[derive(Clone, Copy)]
    #[repr(C, align(64))]
    struct Aligned([f64; GROUP]);

    vectorized(
        #[inline(always)]
        move |_| {
            let mut args = [Aligned([0.0; GROUP]); IN];
            for (Aligned(arg), input) in args.iter_mut().zip(inputs) {
                let mut singles = [0.0_f32; GROUP];
                // SAFETY: the caller vouches for the elements, and a value stands for any number.
                unsafe {
                    let range = if input.is_value() { 0..GROUP } else { range.clone() };
                    convert::gather(input, range, singles.as_mut_ptr());
                }
                for (arg, single) in arg.iter_mut().zip(singles) {
                    let integer = single.to_bits().cast_signed();
                    *arg = if input.element.is_integer() { integer.into() } else { single.into() };
                }
            }
            let args = args.each_ref().map(|arg| &arg.0);
            let mut doubles = [[0.0; GROUP]; OUT];
            let job = Job {
                len: range.len(),
                outputs: doubles.each_mut().map(|output| output.as_mut_ptr()),
                inputs: args.map(|arg| arg.as_ptr()),
                strides: from_fn(|which| usize::from(!inputs[which].is_value())),
            };
            // SAFETY: every operand is a whole group of its own.
            unsafe { code.double.slice()(&job) };
            if const { matches!(P::ELEMENT_TYPE, ElementType::F16) } {
                step_toward::<f16, IN>(results, &doubles[which], args, code.ties);
            } else {
                step_toward::<bf16, IN>(results, &doubles[which], args, code.ties);
            }
        },
    );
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
