//! Turns borrowed operands into a valid [`Job`], and runs it.

use super::operand::{Element, Float, Operand};
use crate::dispatch::Entry;
use crate::driver::{Job, Repeated};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// A slice of fewer elements, which would not fill a block, is fastest as scalar calls.
const SHORTEST_SLICE: usize = 8;
/// How many integer operands are converted at a time.
const CHUNK: usize = 512;

#[derive(Clone, Copy)]
pub enum Input<'a, T> {
    Slice(&'a [T]),
    Value(T),
    /// At most one input of a call is of this kind.
    Integers(&'a [i32]),
    /// What the first output holds before the call, which must be initialized.
    FirstOutput,
}

impl<'a, T> Input<'a, T> {
    #[inline(always)]
    pub fn of<E: Element<T> + 'a>(operand: &'a impl Operand<E>) -> Self {
        operand.input()
    }

    /// The length that the outputs must have, if the input sets one.
    #[inline(always)]
    pub fn required_len(&self) -> Option<usize> {
        match self {
            Self::Slice(elements) => Some(elements.len()),
            Self::Integers(elements) => Some(elements.len()),
            Self::Value(_) | Self::FirstOutput => None,
        }
    }
}

/// A slice, borrowed exclusively for writing.
pub struct Output<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

impl<'a, T> Output<'a, T> {
    #[inline(always)]
    pub fn of(elements: &'a mut [T]) -> Self {
        Self { start: elements.as_mut_ptr(), len: elements.len(), borrow: PhantomData }
    }

    /// An output that [`Input::FirstOutput`] must not refer to.
    #[inline(always)]
    pub fn uninit(elements: &'a mut [MaybeUninit<T>]) -> Self {
        Self { start: elements.as_mut_ptr().cast(), len: elements.len(), borrow: PhantomData }
    }
}

#[cfg(feature = "rayon")]
impl<T> Output<'_, T> {
    /// Returns the first `len` elements, and keeps the rest.
    pub fn take_first(&mut self, len: usize) -> Self {
        let first = Self { start: self.start, len, borrow: PhantomData };
        self.len = self.len.checked_sub(len).expect("the slice has that many elements");
        self.start = self.start.wrapping_add(len);
        first
    }
}

// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Send> Send for Output<'_, T> {}

/// Fills the outputs. No input may be [`Input::FirstOutput`].
#[track_caller]
pub fn initialize<'a, T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    inputs: [Input<'_, T>; IN],
    mut outputs: [&'a mut [MaybeUninit<T>]; OUT],
) -> [&'a mut [T]; OUT] {
    call(entry, inputs, outputs.each_mut().map(|output| Output::uninit(output)));
    // SAFETY: the call has written every element.
    outputs.map(|output| unsafe { output.assume_init_mut() })
}

/// Fills new vectors: with one element if the inputs are all single values. No input may be
/// [`Input::FirstOutput`].
#[cfg(feature = "std")]
#[track_caller]
pub fn collect<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    inputs: [Input<'_, T>; IN],
) -> [std::vec::Vec<T>; OUT] {
    let len = inputs.iter().find_map(Input::required_len).unwrap_or(1);
    let mut outputs = core::array::from_fn(|_| std::vec::Vec::with_capacity(len));
    append(entry, inputs, &mut outputs, len);
    outputs
}

/// Adds `len` results to vectors that have room for them. No input may be [`Input::FirstOutput`].
#[cfg(feature = "std")]
#[track_caller]
pub fn append<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    inputs: [Input<'_, T>; IN],
    outputs: &mut [std::vec::Vec<T>; OUT],
    len: usize,
) {
    initialize(
        entry,
        inputs,
        outputs.each_mut().map(|output| &mut output.spare_capacity_mut()[..len]),
    );
    for output in outputs {
        // SAFETY: that many more elements are initialized.
        unsafe { output.set_len(output.len() + len) };
    }
}

/// The length of the outputs, which every slice must have.
#[inline(always)]
#[track_caller]
pub fn common_len<T>(inputs: &[Input<'_, T>], outputs: &[Output<'_, T>]) -> usize {
    let len = outputs[0].len;
    for input in inputs {
        check_lengths(input.required_len().unwrap_or(len), len);
    }
    for output in outputs {
        check_lengths(len, output.len);
    }
    len
}

#[inline(always)]
#[track_caller]
pub fn call<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    inputs: [Input<'_, T>; IN],
    outputs: [Output<'_, T>; OUT],
) {
    let len = common_len(&inputs, &outputs);
    let outputs = outputs.map(|output| output.start);
    let mut job = Job { len, outputs, inputs: [outputs[0].cast_const(); IN], strides: [1; IN] };
    let mut repeated = [MaybeUninit::uninit(); IN];
    let mut integers = None;
    for (which, (input, repeated)) in inputs.into_iter().zip(&mut repeated).enumerate() {
        match input {
            Input::Slice(elements) => job.inputs[which] = elements.as_ptr(),
            Input::Value(value) => {
                job.inputs[which] = repeated.write(Repeated([value; _])).0.as_ptr();
                job.strides[which] = 0;
            }
            Input::Integers(elements) => integers = Some((which, elements)),
            Input::FirstOutput => {}
        }
    }

    // SAFETY: the lengths agree, the borrows keep the outputs apart from each other and from the
    // input slices, and `repeated` outlives the job.
    unsafe {
        match integers {
            None => run(entry, &job),
            Some((which, elements)) => run_with_integers(entry, job, which, elements),
        }
    }
}

/// # Safety
/// The job must be valid.
#[inline(always)]
unsafe fn run<T: Copy, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    job: &Job<T, IN, OUT>,
) {
    // SAFETY: passed on to the caller.
    unsafe {
        if job.len < SHORTEST_SLICE {
            job.run_scalars(0, entry.scalar);
        } else {
            (entry.slice)(&{ *job });
        }
    }
}

/// # Safety
/// The job must be valid but for input `which`, and as long as `integers`.
#[inline(always)]
unsafe fn run_with_integers<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    mut job: Job<T, IN, OUT>,
    which: usize,
    integers: &[i32],
) {
    let mut lanes = [MaybeUninit::<T>::uninit(); CHUNK];
    for chunk in integers.chunks(CHUNK) {
        for (lane, &n) in lanes.iter_mut().zip(chunk) {
            lane.write(T::integer_lane(n));
        }
        job.len = chunk.len();
        job.inputs[which] = lanes.as_ptr().cast();
        // SAFETY: this is the next part of the caller's job, with the missing input filled in.
        unsafe { run(entry, &job) };
        for (input, stride) in job.inputs.iter_mut().zip(job.strides) {
            *input = input.wrapping_add(stride * CHUNK);
        }
        job.outputs = job.outputs.map(|output| output.wrapping_add(CHUNK));
    }
}

#[inline(always)]
#[track_caller]
fn check_lengths(first: usize, second: usize) {
    #[cold]
    #[track_caller]
    fn unequal(first: usize, second: usize) -> ! {
        panic!(
            "halfulp: slices must have equal lengths, but one has {first} elements and another {second}"
        );
    }

    if first != second {
        unequal(first, second);
    }
}
