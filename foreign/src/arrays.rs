//! Arrays with any strides, in place or not.
//!
//! They are taken in pieces that stay in the cache until they have been searched for exceptions.

use crate::{Exceptions, Float, Function, scan, to_lane};
use halfulp::internals::{Job, Repeated, isolated};
use std::mem::MaybeUninit;

/// The elements of a piece that needs no buffer.
const PIECE: usize = 2048;
/// How many elements the buffer holds, for all operands together. More would take too much of a
/// small stack.
const BUFFER: usize = 192;
/// A buffered piece is a multiple of this, so that it fills whole registers.
const GRAIN: usize = 16;

/// An argument's elements, which are `i32` where the function takes that.
#[derive(Clone, Copy)]
pub struct Input {
    pub start: *const (),
    /// In elements. With 0, one value stands for all.
    pub stride: isize,
}

#[derive(Clone, Copy)]
pub struct Output<T> {
    pub start: *mut T,
    /// In elements.
    pub stride: isize,
}

impl<T: Float, const IN: usize, const OUT: usize> Function<T, IN, OUT> {
    /// Computes `len` elements, and returns the exceptions that are due. None has been raised.
    ///
    /// # Safety
    /// Each operand must be aligned, and valid for `len` elements. An output may have the start and
    /// the stride of an input, and may hold an input of stride 0, but must not share an element
    /// with another operand in any other way.
    #[inline(never)]
    pub unsafe fn arrays(
        &self,
        inputs: &[Input; IN],
        outputs: &[Output<T>; OUT],
        len: usize,
    ) -> Exceptions {
        if len == 0 {
            return Exceptions::NONE;
        }
        // SAFETY: passed on to the caller.
        isolated(move || unsafe { self.in_pieces(inputs, outputs, len) })
    }

    /// # Safety
    /// As for [`Self::arrays`], and `len` must not be 0.
    #[inline(always)]
    unsafe fn in_pieces(
        &self,
        inputs: &[Input; IN],
        outputs: &[Output<T>; OUT],
        len: usize,
    ) -> Exceptions {
        let mut job = Job {
            len,
            outputs: outputs.map(|output| output.start),
            inputs: inputs.map(|input| input.start.cast()),
            strides: [1; IN],
        };
        let mut repeated = [MaybeUninit::uninit(); IN];
        let mut direct = outputs.iter().all(|output| output.stride == 1);
        let mut overwrites = false;
        for (which, (input, repeated)) in inputs.iter().zip(&mut repeated).enumerate() {
            if input.stride == 0 {
                // SAFETY: the input has one element.
                let value = unsafe { self.element(which, input, 0) };
                job.inputs[which] = repeated.write(Repeated([value; _])).0.as_ptr();
                job.strides[which] = 0;
            } else {
                direct &= self.is_direct(which, input);
                overwrites |= is_overwritten(input, outputs);
            }
        }

        let (mut found, mut start) = (Exceptions::NONE, 0);
        while start < len {
            job.len = PIECE.min(len - start);
            // SAFETY: the piece is inside each operand. If they are direct, the job is valid.
            unsafe {
                // The arguments are gone afterwards, so they must show now that nothing is due.
                let is_ordinary = || self.domain().is_some_and(|it| scan::is_within(it, &job));
                if direct && (!overwrites || is_ordinary()) {
                    self.entry.slice()(&job);
                    if !overwrites {
                        found |= scan::exceptions(&self.facts, &job);
                    }
                } else {
                    found |= self.through_buffer(inputs, outputs, start, &job);
                }
            }
            start += job.len;
            for (input, stride) in job.inputs.iter_mut().zip(job.strides) {
                *input = input.wrapping_add(stride * PIECE);
            }
            job.outputs = job.outputs.map(|output| output.wrapping_add(PIECE));
        }
        found
    }

    /// Computes `piece.len` elements from `first` on.
    ///
    /// # Safety
    /// The operands must have those elements, and `piece` must hold the inputs of stride 0.
    #[inline(never)]
    unsafe fn through_buffer(
        &self,
        inputs: &[Input; IN],
        outputs: &[Output<T>; OUT],
        first: usize,
        piece: &Job<T, IN, OUT>,
    ) -> Exceptions {
        let is_copied: [bool; IN] = std::array::from_fn(|which| {
            let input = &inputs[which];
            input.stride != 0 && (!self.is_direct(which, input) || is_overwritten(input, outputs))
        });
        let users = is_copied.iter().filter(|&&is_copied| is_copied).count()
            + outputs.iter().filter(|output| output.stride != 1).count();
        let step = BUFFER / users.max(1) / GRAIN * GRAIN;

        let mut buffer = [MaybeUninit::<T>::uninit(); BUFFER];
        let (mut job, mut found) = (*piece, Exceptions::NONE);
        let (mut start, end) = (first, first + piece.len);
        while start < end {
            job.len = step.min(end - start);
            let mut spare = buffer.as_mut_ptr().cast::<T>();
            // SAFETY: each operand has these elements, and each user has `step` of the buffer.
            unsafe {
                for (which, input) in inputs.iter().enumerate() {
                    if is_copied[which] {
                        self.gather(which, input, start, spare, job.len);
                        (job.inputs[which], spare) = (spare, spare.add(step));
                    } else if input.stride != 0 {
                        job.inputs[which] = input.start.cast::<T>().add(start);
                    }
                }
                for (to, output) in job.outputs.iter_mut().zip(outputs) {
                    if output.stride == 1 {
                        *to = output.start.add(start);
                    } else {
                        (*to, spare) = (spare, spare.add(step));
                    }
                }
                self.entry.slice()(&job);
                found |= scan::exceptions(&self.facts, &job);
                for (from, output) in job.outputs.iter().zip(outputs) {
                    for offset in 0..if output.stride == 1 { 0 } else { job.len } {
                        let index = (start + offset).cast_signed();
                        output.start.offset(index * output.stride).write(*from.add(offset));
                    }
                }
            }
            start += job.len;
        }
        found
    }

    /// # Safety
    /// The input must have `count` elements from `start` on, and `to` room for them.
    #[inline(always)]
    unsafe fn gather(&self, which: usize, input: &Input, start: usize, to: *mut T, count: usize) {
        // SAFETY: passed on to the caller.
        unsafe {
            if self.is_direct(which, input) {
                return to.copy_from_nonoverlapping(input.start.cast::<T>().add(start), count);
            }
            let input = *input;
            for offset in 0..count {
                to.add(offset).write(self.element(which, &input, start + offset));
            }
        }
    }

    /// # Safety
    /// The input must have the element.
    #[inline(always)]
    unsafe fn element(&self, which: usize, input: &Input, index: usize) -> T {
        let offset = index.cast_signed() * input.stride;
        // SAFETY: passed on to the caller.
        unsafe {
            if self.is_converted(which) {
                to_lane(*input.start.cast::<i32>().offset(offset))
            } else {
                *input.start.cast::<T>().offset(offset)
            }
        }
    }

    /// An `f64` lane holds an integer's value, and an `f32` lane its very bits.
    #[inline(always)]
    fn is_converted(&self, which: usize) -> bool {
        T::IS_DOUBLE && IN > 1 && which == IN - 1 && self.facts.takes_integer
    }

    /// Whether a kernel can read the input where it is.
    #[inline(always)]
    fn is_direct(&self, which: usize, input: &Input) -> bool {
        input.stride == 1 && !self.is_converted(which)
    }
}

#[inline(always)]
fn is_overwritten<T>(input: &Input, outputs: &[Output<T>]) -> bool {
    outputs.iter().any(|output| output.start.addr() == input.start.addr())
}
