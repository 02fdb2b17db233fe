//! Lets a ufunc have methods of its own before NumPy 2.2, where it takes no attributes.

use pyo3::exceptions::PyRuntimeError;
use pyo3::ffi::{Py_TPFLAGS_BASETYPE, PyType_GetFlags};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use std::ffi::c_ulong;

/// `Py_TPFLAGS_HAVE_VECTORCALL`, which Python 3.11 does not pass on to a class.
const HAS_VECTORCALL: c_ulong = 1 << 11;

/// Makes the ufunc the only instance of a new subclass that has these members.
#[pyfunction]
pub fn give_own_class(ufunc: &Bound<PyAny>, members: &Bound<PyDict>) -> PyResult<()> {
    let (py, base) = (ufunc.py(), ufunc.get_type());
    members.set_item("__slots__", PyTuple::empty(py))?;
    let (definition, flags) = ((base.name()?, (&base,), members), flags_of(&base)?);
    // SAFETY: the GIL is held. The subclass adds no field, and keeps its base's way of calling.
    unsafe {
        // NumPy allows no subclass, but asks only whether an object is an instance.
        let added = Py_TPFLAGS_BASETYPE & !*flags;
        *flags |= added;
        let class = py.get_type::<PyType>().call1(definition);
        *flags &= !added;
        let class = class?.cast_into::<PyType>()?;
        *flags_of(&class)? |= *flags & HAS_VECTORCALL;
        (*ufunc.as_ptr()).ob_type = class.into_ptr().cast();
    }
    Ok(())
}

/// The place of `tp_flags`, which the limited API hides. It is the same in every Python that those
/// versions of NumPy support.
fn flags_of(class: &Bound<PyType>) -> PyResult<*mut c_ulong> {
    const WORDS_BEFORE: usize = 21;
    // SAFETY: every type is larger than that.
    unsafe {
        let flags = class.as_ptr().cast::<usize>().add(WORDS_BEFORE).cast::<c_ulong>();
        (*flags == PyType_GetFlags(class.as_type_ptr()))
            .then_some(flags)
            .ok_or_else(|| PyRuntimeError::new_err("with this Python, halfulp needs NumPy 2.2"))
    }
}
