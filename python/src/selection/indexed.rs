//! `ufunc.at` of two arguments, in batches of different indices. NumPy would call the loop once for each.

use super::{Object, Output, are_apart, bytes_of};
use crate::inner_loop::BoundLoop;
use crate::numpy::{HALF, SINGLE};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::mem::MaybeUninit;

const BATCH: usize = 256;
/// Indices that differ by a multiple of this are taken to be the same, which only ends a batch early.
const RESIDUES: usize = 1 << 12;

/// Does `ufunc.at(array, indices, terms)` and returns true, if all three are plain rows and every index
/// is within bounds.
#[pyfunction]
pub fn try_at(ufunc: &Object, array: &Object, indices: &Object, terms: &Object) -> PyResult<bool> {
    let Some(indexed) = Indexed::of(ufunc, array, indices, terms) else { return Ok(false) };
    // SAFETY: the arrays outlive this, and each integer has the size of
    // its float.
    unsafe {
        super::reporting_errors(ufunc.py(), c"at", || match indexed.float {
            HALF => indexed.run::<u16>(),
            SINGLE => indexed.run::<u32>(),
            _ => indexed.run::<u64>(),
        })?;
    }
    Ok(true)
}

/// The array has `len` elements, and overlaps neither of the others. There is a term for each index.
struct Indexed {
    inner: BoundLoop,
    float: std::ffi::c_int,
    array: *mut u8,
    len: usize,
    indices: *const isize,
    terms: *mut u8,
    count: usize,
}

impl Indexed {
    fn of(ufunc: &Object, array: &Object, indices: &Object, terms: &Object) -> Option<Self> {
        let count = indices.cast_exact::<PyUntypedArray>().ok()?.len();
        let Output { array, float, bytes: written } = Output::of(array)?;
        if count < super::SHORTEST || array.ndim() != 1 {
            return None;
        }
        let row = |row: &Object, number| {
            let row = row.cast_exact::<PyUntypedArray>().ok().filter(|it| it.shape() == [count])?;
            bytes_of(row, number).filter(|it| are_apart(it, &written)).map(|it| it.start)
        };
        let indices = row(indices, numpy::dtype::<isize>(ufunc.py()).num())?.cast::<isize>();
        let (terms, len) = (row(terms, float)?, array.len());
        let bounds = -len.cast_signed()..len.cast_signed();
        // SAFETY: the row has these elements.
        let are_inside = (0..count).all(|at| bounds.contains(unsafe { &*indices.add(at) }));
        let inner = BoundLoop::of(ufunc, &[float; 3]).ok().filter(|_| are_inside)?;
        Some(Self { inner, float, array: written.start, len, indices, terms, count })
    }

    /// # Safety
    /// The arrays must still be alive, and `E` be an integer of their elements' size.
    unsafe fn run<E: Copy>(&self) {
        let (array, steps) = (self.array.cast::<E>(), [size_of::<E>().cast_signed(); 3]);
        let (mut places, mut is_taken) = ([0; BATCH], [false; RESIDUES]);
        let mut room = MaybeUninit::<[E; 2 * BATCH]>::uninit();
        let before = room.as_mut_ptr().cast::<E>();
        let (after, mut first) = (before.wrapping_add(BATCH), 0);
        while first < self.count {
            let mut len = 0;
            // SAFETY: there are that many indices and terms, and each place is inside the array.
            unsafe {
                while len < BATCH.min(self.count - first) {
                    let index = *self.indices.add(first + len);
                    let place =
                        index.cast_unsigned().wrapping_add(if index < 0 { self.len } else { 0 });
                    // Another thread may have changed the index since it was checked.
                    let place = place.min(self.len - 1);
                    if std::mem::replace(&mut is_taken[place % RESIDUES], true) {
                        break;
                    }
                    before.add(len).write(*array.add(place));
                    (places[len], len) = (place, len + 1);
                }
                let terms = self.terms.cast::<E>().add(first);
                self.inner.call(&mut [before, terms, after].map(<*mut E>::cast), len, &steps);
                for (at, &place) in places[..len].iter().enumerate() {
                    (*array.add(place), is_taken[place % RESIDUES]) = (*after.add(at), false);
                }
            }
            first += len;
        }
    }
}
