//! NumPy's iterator, which broadcasts the operands, allocates results, and hands out contiguous runs.

use numpy::npyffi::{self as ffi, NPY_CASTING, NPY_ORDER, NpyIter, PY_ARRAY_API, npy_intp};
use numpy::{PyArrayDescr, PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::ffi::{c_char, c_int};
use std::ops::Range;
use std::ptr::null_mut;
use std::slice;

/// The elements of each buffer, for an operand that is not contiguous or is of another type.
const BUFFERED: npy_intp = 4096;

#[derive(Clone, Copy)]
pub enum Role {
    Input,
    Output,
    /// An output that keeps its elements where the mask is false.
    MaskedOutput,
    Mask,
}

pub struct Operand<'a, 'py> {
    /// An output without one is allocated.
    pub array: Option<&'a Bound<'py, PyUntypedArray>>,
    /// That of the runs. An output is cast from it, however unsafely.
    pub dtype: &'a Bound<'py, PyArrayDescr>,
    pub role: Role,
}

impl Operand<'_, '_> {
    fn flags(&self) -> u32 {
        let written =
            ffi::NPY_ITER_ALLOCATE | ffi::NPY_ITER_NO_SUBTYPE | ffi::NPY_ITER_NO_BROADCAST;
        let access = match self.role {
            Role::Input => ffi::NPY_ITER_READONLY,
            Role::Output => written | ffi::NPY_ITER_WRITEONLY,
            Role::MaskedOutput if self.array.is_none() => {
                written | ffi::NPY_ITER_WRITEONLY | ffi::NPY_ITER_WRITEMASKED
            }
            // Read too, so that a copy that is made for an overlap has the other elements.
            Role::MaskedOutput => written | ffi::NPY_ITER_READWRITE | ffi::NPY_ITER_WRITEMASKED,
            Role::Mask => ffi::NPY_ITER_READONLY | ffi::NPY_ITER_ARRAYMASK,
        };
        let layout = ffi::NPY_ITER_CONTIG | ffi::NPY_ITER_ALIGNED | ffi::NPY_ITER_NBO;
        access | layout | ffi::NPY_ITER_OVERLAP_ASSUME_ELEMENTWISE
    }
}

/// Dropping it writes back any output that was copied for an overlap.
pub struct Iterator<'py> {
    py: Python<'py>,
    raw: *mut NpyIter,
    operands: usize,
}

impl<'py> Iterator<'py> {
    pub fn new(py: Python<'py>, operands: &[Operand<'_, 'py>]) -> PyResult<Self> {
        let array = |it: &Operand| it.array.map_or(null_mut(), |array| array.as_array_ptr());
        let mut arrays = Vec::from_iter(operands.iter().map(array));
        let mut types = Vec::from_iter(operands.iter().map(|it| it.dtype.as_dtype_ptr()));
        let mut flags = Vec::from_iter(operands.iter().map(Operand::flags));
        // SAFETY: each list has an entry for each operand.
        let raw = unsafe {
            PY_ARRAY_API.NpyIter_AdvancedNew(
                py,
                operands.len().try_into()?,
                arrays.as_mut_ptr(),
                ffi::NPY_ITER_EXTERNAL_LOOP
                    | ffi::NPY_ITER_BUFFERED
                    | ffi::NPY_ITER_GROWINNER
                    | ffi::NPY_ITER_DELAY_BUFALLOC
                    | ffi::NPY_ITER_RANGED
                    | ffi::NPY_ITER_ZEROSIZE_OK
                    | ffi::NPY_ITER_COPY_IF_OVERLAP,
                NPY_ORDER::NPY_KEEPORDER,
                NPY_CASTING::NPY_UNSAFE_CASTING,
                flags.as_mut_ptr(),
                types.as_mut_ptr(),
                -1,
                null_mut(),
                null_mut(),
                BUFFERED,
            )
        };
        Self::owning(py, raw, operands.len())
    }

    fn owning(py: Python<'py>, raw: *mut NpyIter, operands: usize) -> PyResult<Self> {
        if raw.is_null() { Err(PyErr::fetch(py)) } else { Ok(Self { py, raw, operands }) }
    }

    /// A copy, for another thread. It must be made before [`Self::runs`] fills the buffers.
    pub fn copy(&self) -> PyResult<Self> {
        // SAFETY: the iterator is live.
        Self::owning(
            self.py,
            unsafe { PY_ARRAY_API.NpyIter_Copy(self.py, self.raw) },
            self.operands,
        )
    }

    pub fn len(&self) -> usize {
        // SAFETY: the iterator is live.
        unsafe { PY_ARRAY_API.NpyIter_GetIterSize(self.py, self.raw) }.cast_unsigned()
    }

    /// The array of an operand, such as one that was allocated.
    pub fn array(&self, which: usize) -> Bound<'py, PyAny> {
        assert!(which < self.operands);
        // SAFETY: the iterator holds an array for each operand.
        unsafe {
            let arrays = PY_ARRAY_API.NpyIter_GetOperandArray(self.py, self.raw);
            Bound::from_borrowed_ptr(self.py, arrays.add(which).read().cast())
        }
    }

    /// The runs of some elements, of which there must be at least one.
    pub fn runs(&mut self, Range { start, end }: Range<usize>) -> PyResult<Runs<'_>> {
        let (py, raw, api) = (self.py, self.raw, &PY_ARRAY_API);
        let (start, end) = (start.cast_signed(), end.cast_signed());
        // SAFETY: the iterator is live and ranged, and NumPy checks the range.
        unsafe {
            if api.NpyIter_ResetToIterIndexRange(py, raw, start, end, null_mut()) == 0 {
                return Err(PyErr::fetch(py));
            }
            Ok(Runs {
                raw: &mut *raw,
                next: api
                    .NpyIter_GetIterNext(py, raw, null_mut())
                    .ok_or_else(|| PyErr::fetch(py))?,
                starts: api.NpyIter_GetDataPtrArray(py, raw),
                len: api.NpyIter_GetInnerLoopSizePtr(py, raw),
                operands: self.operands,
            })
        }
    }
}

impl Drop for Iterator<'_> {
    fn drop(&mut self) {
        // SAFETY: the iterator is live, and no runs borrow it.
        unsafe { PY_ARRAY_API.NpyIter_Deallocate(self.py, self.raw) };
    }
}

pub struct Runs<'a> {
    raw: &'a mut NpyIter,
    next: unsafe extern "C" fn(*mut NpyIter) -> c_int,
    starts: *mut *mut c_char,
    len: *mut npy_intp,
    operands: usize,
}

// SAFETY: an iterator over numbers needs no GIL to advance, and this is its only user.
unsafe impl Send for Runs<'_> {}

impl Runs<'_> {
    /// Calls `visit` with the operands' starts and the length of each run.
    pub fn for_each(self, mut visit: impl FnMut(&[*mut c_char], usize)) {
        loop {
            // SAFETY: the iterator keeps these two up to date.
            unsafe {
                visit(
                    slice::from_raw_parts(self.starts, self.operands),
                    (*self.len).cast_unsigned(),
                );
                if (self.next)(self.raw) == 0 {
                    return;
                }
            }
        }
    }
}
