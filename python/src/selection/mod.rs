//! Calls on a selection of an array's elements: `where=` and `at`.
//!
//! NumPy gives a loop such elements a few at a time, which is too few for vectors, and does not show it
//! the selection. So these wrap the call itself, and pack the elements for the ufunc's own loop. They take
//! only plain, contiguous arrays of one type of float, and leave every other call to NumPy.

pub mod indexed;
pub mod masked;

use crate::numpy::{self, DOUBLE, HALF, SINGLE};
use ::numpy::npyffi::{
    _PyArray_GET_ITEM_DATA, NPY_ARRAY_ALIGNED, NPY_ARRAY_WRITEABLE, PY_UFUNC_API,
};
use ::numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use std::ffi::{CStr, c_char, c_int};
use std::ops::Range;

/// With fewer elements, the checks here take longer than NumPy's short calls.
const SHORTEST: usize = 256;

type Object<'py> = Bound<'py, PyAny>;
type Bytes = Range<*mut u8>;

/// The memory of an array that is contiguous and aligned, and has NumPy's type of this number.
fn bytes_of(array: &Bound<PyUntypedArray>, number: c_int) -> Option<Bytes> {
    // SAFETY: it is an array.
    let (fields, dtype) =
        (unsafe { &*_PyArray_GET_ITEM_DATA(array.as_array_ptr()) }, array.dtype());
    let is_plain = array.is_contiguous()
        && fields.flags & NPY_ARRAY_ALIGNED != 0
        && dtype.num() == number
        && dtype.is_native_byteorder() != Some(false);
    let start = fields.data.cast::<u8>();
    is_plain.then(|| start..start.wrapping_add(array.len() * dtype.itemsize()))
}

fn are_apart(first: &Bytes, second: &Bytes) -> bool {
    first.end <= second.start || second.end <= first.start
}

/// A plain array of floats that may be written.
struct Output<'a, 'py> {
    array: &'a Bound<'py, PyUntypedArray>,
    /// NumPy's number for their type.
    float: c_int,
    bytes: Bytes,
}

impl<'a, 'py> Output<'a, 'py> {
    fn of(object: &'a Object<'py>) -> Option<Self> {
        /// `NPY_ARRAY_WARN_ON_WRITE`
        const WARNS_ON_WRITE: c_int = c_int::MIN;

        let array = object.cast_exact::<PyUntypedArray>().ok()?;
        // SAFETY: it is an array.
        let flags = unsafe { (*_PyArray_GET_ITEM_DATA(array.as_array_ptr())).flags };
        let is_writable = flags & (NPY_ARRAY_WRITEABLE | WARNS_ON_WRITE) == NPY_ARRAY_WRITEABLE;
        let float = array.dtype().num();
        let bytes = bytes_of(array, float)?;
        (is_writable && [HALF, SINGLE, DOUBLE].contains(&float)).then_some(Self {
            array,
            float,
            bytes,
        })
    }
}

/// Runs `work` without the GIL. Its floating-point flags then warn or raise, as `np.errstate` says,
/// under this name.
///
/// # Safety
/// `work` must use no Python object.
unsafe fn reporting_errors(py: Python, name: &CStr, work: impl FnOnce()) -> PyResult<()> {
    /// `PyUFunc_GiveFloatingpointErrors`, and its place in `__ufunc_api.h`.
    type Report = unsafe extern "C" fn(name: *const c_char, flags: c_int) -> c_int;
    const REPORT_SLOT: usize = 46;

    struct Work<F>(F);
    // SAFETY: it runs on the thread that made it.
    unsafe impl<F> Send for Work<F> {}

    let work = Work(work);
    // SAFETY: the slot has this type.
    unsafe {
        PY_UFUNC_API.PyUFunc_clearfperr(py);
        py.detach(move || ({ work }.0)());
        let flags = PY_UFUNC_API.PyUFunc_getfperr(py);
        if flags != 0 {
            let report: Report = numpy::api_function(py, "_UFUNC_API", REPORT_SLOT)?;
            if report(name.as_ptr(), flags) < 0 {
                return Err(PyErr::fetch(py));
            }
        }
    }
    Ok(())
}
