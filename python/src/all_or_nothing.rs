//! Puts `out=` back as it was when a call refuses its integer argument.
//!
//! `_all_or_nothing.py` does the work, and wraps the methods. Only C can wrap the call itself.

use crate::integer_argument;
use crate::vectorcall::{Invocation, Wrapper};
use numpy::{PyArrayDyn, PyArrayMethods};
use pyo3::ffi::PyObject;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use std::ptr::null_mut;

/// For a ufunc of two inputs, of which one is an integer.
pub struct AllOrNothing;

impl Wrapper for AllOrNothing {
    fn call(invocation: Invocation) -> *mut PyObject {
        let backup =
            Python::attach(|py| back_up(py, invocation).map_err(|error| error.restore(py)));
        let Ok(backup) = backup else { return null_mut() };
        let result = invocation.pass_on();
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
}

fn back_up(py: Python, invocation: Invocation) -> PyResult<Option<Py<PyAny>>> {
    let out = match invocation.positional_count() {
        2 => invocation.keywords(py).position(|it| it.eq("out").unwrap_or(false)).map(|at| 2 + at),
        3 => Some(2),
        _ => None,
    };
    let Some((out, n)) = out.zip(integer_argument::position(invocation.fields())) else {
        return Ok(None);
    };
    let arguments = invocation.arguments(py);
    if plainly_fits(&arguments[n]) {
        return Ok(None);
    }
    let class = py.import("halfulp._all_or_nothing")?.getattr("Backup")?;
    Ok(Some(class.call1((&arguments[n], &arguments[out]))?.unbind()))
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
