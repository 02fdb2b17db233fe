//! The inner loop of any ufunc, NumPy's and SciPy's included, as something to call.

use crate::numpy::InnerLoop;
use numpy::npyffi::{PyUFuncObject, npy_intp};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use std::ffi::{c_char, c_int, c_void};

#[derive(Clone, Copy)]
pub struct BoundLoop {
    pub function: InnerLoop,
    pub data: *mut c_void,
}

// SAFETY: NumPy itself calls a loop of numbers from any thread, without the GIL.
unsafe impl Send for BoundLoop {}
// SAFETY: as above.
unsafe impl Sync for BoundLoop {}

impl BoundLoop {
    /// The loop of `ufunc` for NumPy's numbers of the types of its inputs and then its outputs. It is
    /// valid while the ufunc lives.
    pub fn of(ufunc: &Bound<PyAny>, types: &[c_int]) -> PyResult<Self> {
        let missing = || PyTypeError::new_err(format!("{ufunc} has no loop for these types"));
        if !ufunc.is_instance(&ufunc.py().import("numpy")?.getattr("ufunc")?)? {
            return Err(missing());
        }
        // SAFETY: it is a ufunc, which has a row of types and a function for each loop, and either
        // data for each or none at all.
        unsafe {
            let fields = &(*ufunc.as_ptr().cast::<PyUFuncObject>()).fields;
            if fields.nargs as usize != types.len() || fields.core_enabled != 0 {
                return Err(missing());
            }
            let has_types = |&row: &usize| {
                let start = row * types.len();
                (start..).zip(types).all(|(at, &it)| c_int::from(*fields.types.add(at)) == it)
            };
            let row = (0..fields.ntypes as usize).find(has_types).ok_or_else(missing)?;
            let data =
                if fields.data.is_null() { fields.data.cast() } else { *fields.data.add(row) };
            Ok(Self { function: (*fields.functions.add(row)).ok_or_else(missing)?, data })
        }
    }

    /// # Safety
    /// Each operand of the loop must have a start and a step in bytes, for `len` aligned elements of
    /// its type.
    #[inline(always)]
    pub unsafe fn call(self, starts: &mut [*mut c_char], len: usize, steps: &[npy_intp]) {
        let mut len = len.cast_signed();
        // SAFETY: passed on to the caller. A loop may advance the starts, but only reads the steps.
        unsafe {
            (self.function)(starts.as_mut_ptr(), &mut len, steps.as_ptr().cast_mut(), self.data)
        }
    }
}
