//! Puts `out=` back as it was when a call refuses its integer argument.
//!
//! `_all_or_nothing.py` does the work, and wraps the methods. Only C can wrap the call itself.

use crate::integer_argument;
use crate::numpy::{numpys_call, positional_count};
use numpy::npyffi::PyUFuncObject;
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::ffi::PyObject;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};
use std::ptr::null_mut;

/// A [`Vectorcall`](crate::numpy::Vectorcall) for a ufunc of two inputs, of which one is an integer.
pub unsafe extern "C" fn call(
    ufunc: *mut PyObject,
    arguments: *const *mut PyObject,
    flagged_count: usize,
    keywords: *mut PyObject,
) -> *mut PyObject {
    let count = positional_count(flagged_count);
    // SAFETY: Python passes the positional arguments, and then one for each keyword.
    let back_up = |py: Python<'_>| unsafe {
        let argument = |index: usize| Bound::from_borrowed_ptr(py, *arguments.add(index));
        let out = match Bound::from_borrowed_ptr_or_opt(py, keywords) {
            _ if count == 3 => Some(2),
            Some(keywords) if count == 2 => {
                let mut keywords = keywords.cast_unchecked::<PyTuple>().iter();
                keywords.position(|it| it.eq("out").unwrap_or(false)).map(|index| count + index)
            }
            _ => None,
        };
        let integer = integer_argument::position(&(*ufunc.cast::<PyUFuncObject>()).fields);
        out.zip(integer).map_or(Ok(None), |(out, n)| back_up(argument(n), argument(out)))
    };
    let Ok(backup) = Python::attach(|py| back_up(py).map_err(|error| error.restore(py))) else {
        return null_mut();
    };
    // SAFETY: these are Python's arguments. NumPy may release the GIL, so this is outside `attach`.
    let result = unsafe { numpys_call()(ufunc, arguments, flagged_count, keywords) };
    if let Some(backup) = backup {
        Python::attach(|py| {
            let backup = backup.into_bound(py);
            if result.is_null() {
                let error = PyErr::fetch(py);
                let restored = backup.call_method1("restore_after", (error.value(py),));
                restored.err().unwrap_or(error).restore(py);
            }
        });
    }
    result
}

fn back_up(n: Bound<PyAny>, out: Bound<PyAny>) -> PyResult<Option<Py<PyAny>>> {
    if plainly_fits(&n) {
        return Ok(None);
    }
    let class = n.py().import("halfulp._all_or_nothing")?.getattr("Backup")?;
    Ok(Some(class.call1((n, out))?.unbind()))
}

/// Spares the commonest arguments the microseconds of a check in Python.
fn plainly_fits(n: &Bound<PyAny>) -> bool {
    if let Ok(array) = n.cast_exact::<PyArrayDyn<i64>>() {
        // SAFETY: this only reads the elements, as the loop is about to.
        let elements = unsafe { array.as_slice() };
        return elements.is_ok_and(|all| all.iter().all(|&n| i32::try_from(n).is_ok()));
    }
    n.is_exact_instance_of::<PyInt>() && n.extract::<i32>().is_ok()
        || n.is_exact_instance_of::<PyArrayDyn<i32>>()
}
