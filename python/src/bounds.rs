//! Keeps NumPy's conversions from rounding an operand of the ufuncs in `halfulp.bounds`.
//!
//! `_unrounded.py` does the work, and wraps `outer`. Only C can wrap the call itself.

use crate::integer_argument;
use crate::numpy::{DOUBLE, SINGLE};
use crate::vectorcall::{Invocation, Wrapper};
use halfulp::bindings::isolated;
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::ffi::PyObject;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyTuple};
use std::ffi::c_int;
use std::ptr::null_mut;

type Object<'py> = Bound<'py, PyAny>;

/// Calls `function` in the default floating-point mode. In one that flushes, NumPy would widen a subnormal
/// to zero.
#[pyfunction]
pub fn in_default_mode<'py>(function: &Object<'py>) -> PyResult<Object<'py>> {
    isolated(|| function.call0())
}

/// The call runs in the default mode too.
pub struct Unrounded;

impl Wrapper for Unrounded {
    fn call(invocation: Invocation) -> *mut PyObject {
        isolated(|| {
            match Python::attach(|py| replaced(py, invocation).map_err(|error| error.restore(py))) {
                Err(()) => null_mut(),
                Ok(None) => invocation.pass_on(),
                Ok(Some(arguments)) => {
                    let result = invocation.pass_on_with(&arguments);
                    Python::attach(|_| drop(arguments));
                    result
                }
            }
        })
    }
}

/// Arguments of the same values that NumPy will not round, unless the call plainly has those.
fn replaced(py: Python, invocation: Invocation) -> PyResult<Option<Vec<Py<PyAny>>>> {
    let all = invocation.arguments(py);
    if invocation.keywords(py).all(|name| name.is(intern!(py, "out")))
        && integer_argument::position(invocation.fields()).is_none()
        && have_one_type(all)
    {
        return Ok(None);
    }
    let (positional, named) = all.split_at(invocation.positional_count());
    let options = PyDict::new(py);
    for (name, value) in invocation.keywords(py).zip(named) {
        options.set_item(name, value)?;
    }
    let check = py.import(intern!(py, "halfulp._unrounded"))?.getattr(intern!(py, "operands"))?;
    let given = (invocation.ufunc(py), PyTuple::new(py, positional)?, options);
    let mut checked: Vec<Py<PyAny>> = check.call1(given)?.extract()?;
    checked.extend(named.iter().map(|it| it.clone().unbind()));
    Ok(Some(checked))
}

/// Whether all operands are of one of the loops' types, which spares the microseconds of a check in Python.
/// The last may be the tuple of `out=`.
fn have_one_type(operands: &[Object]) -> bool {
    fn has_type(operand: &Object, float: c_int) -> bool {
        match operand.cast::<PyUntypedArray>() {
            Ok(array) => array.dtype().num() == float,
            Err(_) => float == DOUBLE && operand.is_instance_of::<PyFloat>(),
        }
    }
    [DOUBLE, SINGLE].into_iter().any(|float| {
        operands.iter().all(|operand| match operand.cast::<PyTuple>() {
            Ok(parts) => parts.iter().all(|part| has_type(&part, float)),
            Err(_) => has_type(operand, float),
        })
    })
}
