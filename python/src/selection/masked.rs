//! `where=`, on whole blocks. NumPy would call the loop once for each run of true elements.

use super::{Object, Output, are_apart, bytes_of};
use crate::inner_loop::BoundLoop;
use crate::numpy::{DOUBLE, HALF, SINGLE};
use crate::vectorcall::{Invocation, Wrapper};
use halfulp::Backend;
use halfulp::bindings::vectorized;
use numpy::npyffi::NPY_TYPES;
use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::ffi::PyObject;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use std::ffi::{CStr, c_int};
use std::hint::select_unpredictable;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

const MOST_INPUTS: usize = 3;
const BLOCK: usize = 512;
/// If fewer than one element in this many is selected, those are computed one by one.
const SPARSE: usize = 16;

/// For a ufunc that has one output and no integer argument.
impl Wrapper for Masked {
    #[inline]
    fn call(invocation: Invocation) -> *mut PyObject {
        let keywords = invocation.keyword_count();
        // There is one more argument than there are operands.
        if keywords > 0
            && invocation.positional_count() + keywords == invocation.fields().nargs as usize + 1
            && let Some(result) = Python::attach(|py| try_call(py, invocation))
        {
            return result;
        }
        invocation.pass_on()
    }
}

fn try_call(py: Python, invocation: Invocation) -> Option<*mut PyObject> {
    let (inputs, [before, last]) = invocation.arguments(py).split_last_chunk()?;
    let (out, mask) = (intern!(py, "out"), intern!(py, "where"));
    let (out, mask) = match &Vec::from_iter(invocation.keywords(py))[..] {
        _ if inputs.len() != invocation.fields().nin as usize || inputs.len() > MOST_INPUTS => {
            return None;
        }
        [only] if only.is(mask) => (before, last),
        [first, second] if first.is(out) && second.is(mask) => (before, last),
        [first, second] if first.is(mask) && second.is(out) => (last, before),
        _ => return None,
    };
    let masked = Masked::of(&invocation.ufunc(py), inputs, out, mask)?;
    // SAFETY: a ufunc has a name, the operands outlive this, and each integer has the size of its float.
    let done = unsafe {
        super::reporting_errors(py, CStr::from_ptr(invocation.fields().name), || {
            match masked.float {
                HALF => masked.run::<u16>(),
                SINGLE => masked.run::<u32>(),
                _ => masked.run::<u64>(),
            }
        })
    };
    Some(done.map_err(|error| error.restore(py)).map_or(null_mut(), |()| out.clone().into_ptr()))
}

#[derive(Clone, Copy)]
enum Input {
    Elements(*mut u8),
    Double(f64),
    Single(f32),
}

/// The operands have `len` contiguous, aligned elements. The output is an input, or overlaps nothing.
pub struct Masked {
    inner: BoundLoop,
    inputs: Vec<Input>,
    out: *mut u8,
    mask: *const u8,
    len: usize,
    float: c_int,
}

impl Masked {
    fn of(ufunc: &Object, inputs: &[Object], out: &Object, mask: &Object) -> Option<Self> {
        let Output { array: out, float, bytes: written } = Output::of(out)?;
        let like_out = |array: &Object, number: c_int| {
            let array = array.cast_exact::<PyUntypedArray>().ok()?;
            let has_order = array.is_c_contiguous() == out.is_c_contiguous();
            bytes_of(array, number).filter(|_| has_order && array.shape() == out.shape())
        };
        let len = Some(out.len()).filter(|&len| len >= super::SHORTEST)?;
        let mask =
            like_out(mask, NPY_TYPES::NPY_BOOL as c_int).filter(|it| are_apart(it, &written))?;
        let input_of = |input: &Object| {
            if input.is_exact_instance_of::<PyFloat>() || input.is_exact_instance_of::<PyInt>() {
                // A number that does not stay ordinary may deserve one of NumPy's warnings.
                let number = input.extract::<f64>().ok().filter(|it| it.abs() < 1e15)?;
                let is_ordinary = number == 0.0 || (number as f32).is_normal();
                return match float {
                    DOUBLE => Some(Input::Double(number)),
                    SINGLE if is_ordinary => Some(Input::Single(number as f32)),
                    _ => None,
                };
            }
            let read = like_out(input, float)?;
            (read == written || are_apart(&read, &written)).then_some(Input::Elements(read.start))
        };
        let inputs = inputs.iter().map(input_of).collect::<Option<Vec<_>>>()?;
        // Python's numbers alone would be computed in float64.
        inputs.iter().find(|it| matches!(it, Input::Elements(_)))?;
        let inner = BoundLoop::of(ufunc, &[float; MOST_INPUTS + 1][..=inputs.len()]).ok()?;
        Some(Self { inner, inputs, out: written.start, mask: mask.start, len, float })
    }

    /// # Safety
    /// The operands must still be alive, and `E` be an integer of their elements' size.
    unsafe fn run<E: Copy>(&self) {
        let mut room = MaybeUninit::<[[E; BLOCK]; MOST_INPUTS + 1]>::uninit();
        let room = room.as_mut_ptr().cast::<E>();
        let buffer = |which: usize| room.wrapping_add(which * BLOCK);
        for first in (0..self.len).step_by(BLOCK) {
            let (len, out) =
                (BLOCK.min(self.len - first), self.out.cast::<E>().wrapping_add(first));
            let in_place = |at: usize| move |_, start: *mut E| start.wrapping_add(first + at);
            // SAFETY: every operand has the block, and every buffer room for it.
            unsafe {
                let mask = std::slice::from_raw_parts(self.mask.add(first), len);
                let selected = count_selected(mask);
                if selected == len {
                    self.compute(in_place(0), out, len);
                } else if selected * SPARSE < len {
                    let mut at = 0;
                    while let Some(skipped) = next_selected(&mask[at..]) {
                        self.compute(in_place(at + skipped), out.add(at + skipped), 1);
                        at += skipped + 1;
                    }
                } else {
                    // A selected element stands in for the others, so they raise no exception of their own.
                    let stand_in = first + next_selected(mask).unwrap_or(0);
                    let filled = |which: usize, start: *mut E| {
                        fill(mask, start.add(first), *start.add(stand_in), buffer(which));
                        buffer(which)
                    };
                    self.compute(filled, buffer(MOST_INPUTS), len);
                    store_selected(mask, buffer(MOST_INPUTS), out);
                }
            }
        }
    }

    /// Calls the loop. `place` is given the number and the start of each input that is an array.
    ///
    /// # Safety
    /// Each place must have `len` elements.
    #[inline(always)]
    unsafe fn compute<E>(&self, place: impl Fn(usize, *mut E) -> *mut E, out: *mut E, len: usize) {
        let mut starts = [out.cast(); MOST_INPUTS + 1];
        let mut steps = [size_of::<E>().cast_signed(); MOST_INPUTS + 1];
        for (which, input) in self.inputs.iter().enumerate() {
            (starts[which], steps[which]) = match input {
                Input::Elements(start) => (place(which, start.cast()).cast(), steps[which]),
                Input::Double(number) => ((&raw const *number).cast_mut().cast(), 0),
                Input::Single(number) => ((&raw const *number).cast_mut().cast(), 0),
            };
        }
        // SAFETY: passed on to the caller.
        unsafe { self.inner.call(&mut starts, len, &steps) }
    }
}

fn count_selected(mask: &[u8]) -> usize {
    vectorized(
        #[inline(always)]
        |_| mask.iter().map(|&it| u16::from(it != 0)).sum::<u16>().into(),
    )
}

#[inline(always)]
fn next_selected(mask: &[u8]) -> Option<usize> {
    let clear = mask.as_chunks::<8>().0.iter().take_while(|&&word| word == [0; 8]).count() * 8;
    Some(clear + mask[clear..].iter().position(|&it| it != 0)?)
}

/// # Safety
/// Both sides must be as long as the mask.
unsafe fn fill<E: Copy>(mask: &[u8], from: *const E, stand_in: E, to: *mut E) {
    vectorized(
        #[inline(always)]
        move |_| {
            for (at, &selected) in mask.iter().enumerate() {
                // SAFETY: passed on to the caller.
                unsafe {
                    to.add(at).write(select_unpredictable(selected != 0, *from.add(at), stand_in))
                };
            }
        },
    );
}

/// It writes no other element, not even with its own value, since another thread may be writing that.
///
/// # Safety
/// Both sides must be as long as the mask.
unsafe fn store_selected<E: Copy>(mask: &[u8], from: *mut E, to: *mut E) {
    vectorized(
        #[inline(always)]
        move |backend| {
            let has_masked_stores =
                size_of::<E>() > 2 && matches!(backend, Backend::Avx2 | Backend::Avx512);
            for (at, &selected) in mask.iter().enumerate() {
                // SAFETY: passed on to the caller.
                unsafe {
                    let (from, to) = (from.add(at), to.add(at));
                    if !has_masked_stores {
                        // Writing the others back where they came from spares a branch.
                        select_unpredictable(selected != 0, to, from).write_volatile(*from);
                    } else if selected != 0 {
                        to.write(*from);
                    }
                }
            }
        },
    );
}
