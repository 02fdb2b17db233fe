//! Turns borrowed operands into a valid [`Job`], and runs it.

use super::operand::{Element, Float, Operand, SliceFloat};
use crate::dispatch::Entry;
use crate::driver::{Job, Repeated};
use crate::environment;
use core::array::from_fn;
use core::iter::once;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// How many integer operands are converted at a time into the output, which then stays cached.
const CHUNK_IN_OUTPUT: usize = 2048;
/// The same for a call in place. More would take too much of a small stack.
const CHUNK_ON_STACK: usize = 128;

#[derive(Clone, Copy)]
pub enum Input<'a, T> {
    Slice(&'a [T]),
    Value(T),
    Integers(&'a [i32]),
    Integer(i32),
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
            Self::Value(_) | Self::Integer(_) => None,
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

    #[inline(always)]
    pub fn uninit(elements: &'a mut [MaybeUninit<T>]) -> Self {
        Self { start: elements.as_mut_ptr().cast(), len: elements.len(), borrow: PhantomData }
    }
}

// SAFETY: it stands for a `&mut [T]`.
unsafe impl<T: Send> Send for Output<'_, T> {}

/// The operands of one call, all of one length.
pub struct Call<'a, T, const IN: usize, const OUT: usize> {
    /// `None` is what the first output holds, which then came from a `&mut [T]`.
    inputs: [Option<Input<'a, T>>; IN],
    outputs: [Output<'a, T>; OUT],
}

impl<'a, T: Copy, const IN: usize, const OUT: usize> Call<'a, T, IN, OUT> {
    #[inline(always)]
    #[track_caller]
    pub fn new(inputs: [Input<'a, T>; IN], outputs: [Output<'a, T>; OUT]) -> Self {
        Self { inputs: inputs.map(Some), outputs }.checked()
    }

    /// A call whose input at `place` is also its first output.
    #[inline(always)]
    #[track_caller]
    pub fn in_place(
        place: usize,
        overwritten: &'a mut [T],
        other_inputs: impl IntoIterator<Item = Input<'a, T>>,
        other_outputs: impl IntoIterator<Item = Output<'a, T>>,
    ) -> Self {
        let mut inputs = other_inputs.into_iter();
        let mut outputs = once(Output::of(overwritten)).chain(other_outputs);
        Self {
            inputs: from_fn(|which| {
                (which != place).then(|| inputs.next().expect("an operand for each input"))
            }),
            outputs: from_fn(|_| outputs.next().expect("a slice for each output")),
        }
        .checked()
    }

    #[inline(always)]
    #[track_caller]
    fn checked(self) -> Self {
        let len = self.len();
        for input in &self.inputs {
            check_lengths(input.as_ref().and_then(Input::required_len).unwrap_or(len), len);
        }
        for output in &self.outputs {
            check_lengths(len, output.len);
        }
        self
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.outputs[0].len
    }

    /// Returns the call on the first `len` elements, and keeps the rest.
    #[cfg(feature = "rayon")]
    pub fn take_first(&mut self, len: usize) -> Self {
        let rest = self.len().checked_sub(len).expect("the call has that many elements");
        let inputs = self.inputs.each_mut().map(|input| match input {
            Some(Input::Slice(elements)) => Some(Input::Slice(split_off(elements, len))),
            Some(Input::Integers(elements)) => Some(Input::Integers(split_off(elements, len))),
            Some(Input::Value(_) | Input::Integer(_)) | None => *input,
        });
        let outputs = self.outputs.each_mut().map(|output| {
            let first = Output { len, ..*output };
            (output.start, output.len) = (output.start.wrapping_add(len), rest);
            first
        });
        Self { inputs, outputs }
    }

    /// The inputs, with `None` for what the first output holds, and where each output starts.
    #[cfg(feature = "half")]
    #[inline(always)]
    pub fn operands(&self) -> ([Option<Input<'a, T>>; IN], [*mut T; OUT]) {
        (self.inputs, self.outputs.each_ref().map(|output| output.start))
    }
}

impl<T: Float, const IN: usize, const OUT: usize> Call<'_, T, IN, OUT> {
    /// Writes every element of every output, with the bits of the default floating-point mode.
    #[inline(always)]
    pub fn run_in_any_mode(self, entry: Entry<T, IN, OUT>) {
        if environment::is_default() {
            self.run_in_this_mode(entry);
        } else {
            // A copy of its own keeps the call out of memory in the other branch.
            Self { inputs: self.inputs, outputs: self.outputs }.run_isolated(entry);
        }
    }

    #[cold]
    #[inline(never)]
    fn run_isolated(self, entry: Entry<T, IN, OUT>) {
        environment::isolated(move || self.run_as_job(entry));
    }

    /// Writes every element of every output.
    #[inline(always)]
    pub fn run_in_this_mode(self, entry: Entry<T, IN, OUT>) {
        if self.len() < entry.shortest_job() {
            self.run_as_scalars(entry)
        } else {
            self.run_as_job(entry)
        }
    }

    #[inline(always)]
    fn run_as_scalars(self, entry: Entry<T, IN, OUT>) {
        for index in 0..self.len() {
            // SAFETY: every slice has this element, and an output that is read is initialized.
            unsafe {
                let args = from_fn(|which| match self.inputs[which] {
                    Some(Input::Slice(elements)) => *elements.get_unchecked(index),
                    Some(Input::Value(value)) => value,
                    Some(Input::Integers(all)) => T::integer_lane(*all.get_unchecked(index)),
                    Some(Input::Integer(n)) => T::integer_lane(n),
                    None => *self.outputs[0].start.add(index),
                });
                for (output, result) in self.outputs.iter().zip(entry.scalar()(args)) {
                    output.start.add(index).write(result);
                }
            }
        }
    }

    #[inline(always)]
    fn run_as_job(self, entry: Entry<T, IN, OUT>) {
        let (len, outputs) = (self.len(), self.outputs.map(|output| output.start));
        let mut job = Job { len, outputs, inputs: [outputs[0].cast_const(); IN], strides: [1; IN] };
        let mut repeated = [MaybeUninit::uninit(); IN];
        let mut integers = None;
        for (which, (input, repeated)) in self.inputs.into_iter().zip(&mut repeated).enumerate() {
            match input {
                Some(Input::Slice(elements)) => job.inputs[which] = elements.as_ptr(),
                Some(Input::Value(value)) => {
                    job.inputs[which] = repeated.write(Repeated([value; _])).0.as_ptr();
                    job.strides[which] = 0;
                }
                Some(Input::Integer(n)) => {
                    job.inputs[which] =
                        repeated.write(Repeated([T::integer_lane(n); _])).0.as_ptr();
                    job.strides[which] = 0;
                }
                // An `f32` lane carries an integer's own bits.
                Some(Input::Integers(elements)) if size_of::<T>() == size_of::<i32>() => {
                    job.inputs[which] = elements.as_ptr().cast();
                }
                Some(Input::Integers(elements)) => {
                    assert!(integers.is_none(), "a function has one integer operand at most");
                    integers = Some((which, elements));
                }
                None => {}
            }
        }

        // SAFETY: the lengths agree, the borrows keep the outputs apart from each other and from
        // the input slices, an output that is read is initialized, and `repeated` outlives the job.
        unsafe {
            match integers {
                None => entry.slice()(&job),
                Some((which, elements)) => run_with_integers(entry, job, which, elements),
            }
        }
    }
}

#[cfg(feature = "rayon")]
fn split_off<'a, E>(elements: &mut &'a [E], len: usize) -> &'a [E] {
    elements.split_off(..len).expect("the operands have one length")
}

/// Runs a call on the calling thread.
#[inline(always)]
pub fn run<T: SliceFloat, const IN: usize, const OUT: usize>(
    code: T::SliceCode<IN, OUT>,
    call: Call<'_, T, IN, OUT>,
) {
    T::run_slices(call, code);
}

/// Fills the outputs.
#[track_caller]
pub fn initialize<'a, T: SliceFloat, const IN: usize, const OUT: usize>(
    code: T::SliceCode<IN, OUT>,
    inputs: [Input<'_, T>; IN],
    mut outputs: [&'a mut [MaybeUninit<T>]; OUT],
) -> [&'a mut [T]; OUT] {
    run(code, Call::new(inputs, outputs.each_mut().map(|output| Output::uninit(output))));
    // SAFETY: the call has written every element.
    outputs.map(|output| unsafe { output.assume_init_mut() })
}

/// Fills new vectors: with one element if the inputs are all single values.
#[cfg(feature = "std")]
#[track_caller]
pub fn collect<T: SliceFloat, const IN: usize, const OUT: usize>(
    code: T::SliceCode<IN, OUT>,
    inputs: [Input<'_, T>; IN],
) -> [std::vec::Vec<T>; OUT] {
    let len = inputs.iter().find_map(Input::required_len).unwrap_or(1);
    let mut outputs = from_fn(|_| std::vec::Vec::with_capacity(len));
    append(code, inputs, &mut outputs, len);
    outputs
}

/// Adds `len` results to vectors that have room for them.
#[cfg(feature = "std")]
#[track_caller]
pub fn append<T: SliceFloat, const IN: usize, const OUT: usize>(
    code: T::SliceCode<IN, OUT>,
    inputs: [Input<'_, T>; IN],
    outputs: &mut [std::vec::Vec<T>; OUT],
    len: usize,
) {
    initialize(
        code,
        inputs,
        outputs.each_mut().map(|output| &mut output.spare_capacity_mut()[..len]),
    );
    for output in outputs {
        // SAFETY: that many more elements are initialized.
        unsafe { output.set_len(output.len() + len) };
    }
}

/// # Safety
/// The job must be valid but for input `which`, and as long as `integers`.
#[inline(never)]
unsafe fn run_with_integers<T: Float, const IN: usize, const OUT: usize>(
    entry: Entry<T, IN, OUT>,
    mut job: Job<T, IN, OUT>,
    which: usize,
    integers: &[i32],
) {
    let mut on_stack = MaybeUninit::<[T; CHUNK_ON_STACK]>::uninit();
    let in_place = (0..IN).any(|other| other != which && job.inputs[other] == job.outputs[0]);
    // The driver forgets hard values between jobs, so a longer one is better.
    let chunk_len = if in_place { CHUNK_ON_STACK } else { CHUNK_IN_OUTPUT };
    for chunk in integers.chunks(chunk_len) {
        let lanes = if in_place { on_stack.as_mut_ptr().cast::<T>() } else { job.outputs[0] };
        for (index, &n) in chunk.iter().enumerate() {
            // SAFETY: either place has room for the chunk, and holds no other input.
            unsafe { lanes.add(index).write(T::integer_lane(n)) };
        }
        job.len = chunk.len();
        job.inputs[which] = lanes;
        // SAFETY: this is the next part of the caller's job, with the missing input filled in. An
        // input may be the same slice as an output.
        unsafe { entry.slice()(&job) };
        for (input, stride) in job.inputs.iter_mut().zip(job.strides) {
            *input = input.wrapping_add(stride * chunk_len);
        }
        job.outputs = job.outputs.map(|output| output.wrapping_add(chunk_len));
    }
}

#[inline(always)]
#[track_caller]
pub fn check_lengths(first: usize, second: usize) {
    #[cold]
    #[track_caller]
    fn unequal(first: usize, second: usize) -> ! {
        panic!(
            "halfulp: slices must have equal lengths, \
             but one has {first} elements and another {second}"
        );
    }

    if first != second {
        unequal(first, second);
    }
}
