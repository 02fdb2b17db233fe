//! Keeps SciPy's conventions in a loop that replaces one of `scipy.special`.
//!
//! SciPy raises no floating-point flag, reports errors through an `errstate` of its own, and departs
//! from C in some zeros, infinities and NaNs. All of that concerns results of those three kinds. So
//! wherever halfulp's result is one, SciPy's own loop computes that element too.

use crate::inner_loop::BoundLoop;
use crate::numpy::{DOUBLE, SINGLE};
use halfulp::bindings::{isolated, vectorized};
use numpy::npyffi::npy_intp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::slice;

const MOST_INPUTS: usize = 2;
/// The results that wait on the stack, so that arguments which they overwrite can be read again.
const PIECE: usize = 512;
/// The special results that SciPy computes in one call.
const BATCH: usize = 64;

pub struct Conventions {
    inputs: usize,
    is_double: bool,
    /// SciPy has halfulp's zeros, and reports nothing for them.
    has_same_zeros: bool,
}

/// The inputs and then the output.
#[derive(Clone, Copy)]
struct Operands {
    starts: [*mut c_char; MOST_INPUTS + 1],
    steps: [npy_intp; MOST_INPUTS + 1],
}

impl Operands {
    fn at(&self, which: usize, index: usize) -> *mut c_char {
        self.starts[which].wrapping_offset(index.cast_signed() * self.steps[which])
    }
}

impl Conventions {
    pub fn new(types: &[c_int], has_same_zeros: bool) -> PyResult<Self> {
        match *types {
            [ref inputs @ .., float @ (SINGLE | DOUBLE)] if inputs.len() <= MOST_INPUTS => {
                Ok(Self { inputs: inputs.len(), is_double: float == DOUBLE, has_same_zeros })
            }
            _ => Err(PyTypeError::new_err("halfulp cannot patch a loop of SciPy with these types")),
        }
    }

    /// # Safety
    /// The arguments must be those that NumPy gives both loops, which have the types of [`Self::new`].
    pub unsafe fn run(
        &self,
        ours: BoundLoop,
        theirs: BoundLoop,
        starts: *mut *mut c_char,
        len: usize,
        steps: *mut npy_intp,
    ) {
        let mut all = Operands { starts: [null_mut(); _], steps: [0; _] };
        // SAFETY: each operand has a start and a step, and each piece is inside the call.
        unsafe {
            for which in 0..=self.inputs {
                (all.starts[which], all.steps[which]) = (*starts.add(which), *steps.add(which));
            }
            // In `reduce` and `accumulate`, each result is the next element's first argument.
            let is_chained = all.at(0, 1) == all.starts[self.inputs];
            let longest = if is_chained { 1 } else { PIECE };
            for first in (0..len).step_by(longest) {
                let piece = Operands { starts: [0, 1, 2].map(|which| all.at(which, first)), ..all };
                let count = longest.min(len - first);
                if self.is_double {
                    self.run_piece::<f64>(ours, theirs, piece, count);
                } else {
                    self.run_piece::<f32>(ours, theirs, piece, count);
                }
            }
        }
    }

    /// # Safety
    /// The operands must have `len` elements of the loops' type `T`, and `len` be at most [`PIECE`].
    unsafe fn run_piece<T: Float>(
        &self,
        ours: BoundLoop,
        theirs: BoundLoop,
        piece: Operands,
        len: usize,
    ) {
        let (output, size) = (self.inputs, size_of::<T>().cast_signed());
        let mut buffer = [MaybeUninit::<T>::uninit(); PIECE];
        let Operands { mut starts, mut steps } = piece;
        (starts[output], steps[output]) = (buffer.as_mut_ptr().cast(), size);
        // SAFETY: the buffer has room, and the loop fills it. `isolated` drops the loop's flags.
        let results = unsafe {
            isolated(|| ours.call(&mut starts, len, &steps));
            slice::from_raw_parts_mut(buffer.as_mut_ptr().cast::<T>(), len)
        };
        let may_differ = |it: T| !it.is_finite() | it.is_zero() & !self.has_same_zeros;
        let any_may_differ = vectorized(
            #[inline(always)]
            |_| results.iter().fold(false, |any, &it| any | may_differ(it)),
        );
        let mut next = if any_may_differ { 0 } else { len };
        while next < len {
            let (mut places, mut count) = ([0; BATCH], 0);
            while next < len && count < BATCH {
                places[count] = next;
                count += usize::from(may_differ(results[next]));
                next += 1;
            }
            // SAFETY: the places are inside the piece.
            unsafe { self.ask_scipy(theirs, &piece, &places[..count], results) };
        }
        // SAFETY: the output has these elements.
        unsafe {
            if piece.steps[output] == size {
                piece.starts[output].cast::<T>().copy_from_nonoverlapping(results.as_ptr(), len);
            } else {
                (0..len)
                    .for_each(|index| piece.at(output, index).cast::<T>().write(results[index]));
            }
        }
    }

    /// Takes SciPy's results at up to [`BATCH`] places, where they are special too. Any other would
    /// only be less accurate.
    ///
    /// # Safety
    /// The inputs must have elements of the loop's type `T` at those places.
    unsafe fn ask_scipy<T: Float>(
        &self,
        theirs: BoundLoop,
        piece: &Operands,
        places: &[usize],
        results: &mut [T],
    ) {
        let mut batch = [[T::default(); BATCH]; MOST_INPUTS + 1];
        for (which, arguments) in batch[..self.inputs].iter_mut().enumerate() {
            for (argument, &place) in arguments.iter_mut().zip(places) {
                // SAFETY: passed on to the caller.
                *argument = unsafe { piece.at(which, place).cast::<T>().read() };
            }
        }
        let mut starts = batch.each_mut().map(|it| it.as_mut_ptr().cast());
        let steps = [size_of::<T>().cast_signed(); MOST_INPUTS + 1];
        // SAFETY: each operand has a row of the batch.
        unsafe { theirs.call(&mut starts, places.len(), &steps) };
        for (&result, &place) in batch[self.inputs].iter().zip(places) {
            if !result.is_finite() | result.is_zero() {
                results[place] = result;
            }
        }
    }
}

/// Tests on the bits, since a comparison with a NaN may raise a flag.
trait Float: Copy + Default {
    fn is_finite(self) -> bool;
    fn is_zero(self) -> bool;
}

impl Float for f64 {
    #[inline(always)]
    fn is_finite(self) -> bool {
        self.to_bits() << 1 < Self::INFINITY.to_bits() << 1
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.to_bits() << 1 == 0
    }
}

impl Float for f32 {
    #[inline(always)]
    fn is_finite(self) -> bool {
        self.to_bits() << 1 < Self::INFINITY.to_bits() << 1
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.to_bits() << 1 == 0
    }
}
