//! Makes ufuncs through NumPy's C API.

use crate::loops::{Loop, Table};
use crate::selection::masked;
use crate::{all_or_nothing, bounds, complex, integer_argument, type_resolution, vectorcall};
use halfulp::bindings::ElementType;
use numpy::npyffi::{NPY_TYPES, PyUFuncObject, npy_intp};
use pyo3::ffi::PyObject;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::ffi::{CString, c_char, c_int, c_long, c_void};
use std::ptr::{null, null_mut};

/// A `PyUFuncGenericFunction` that is not null.
pub type InnerLoop =
    unsafe extern "C" fn(*mut *mut c_char, *mut npy_intp, *mut npy_intp, *mut c_void);

pub const HALF: c_int = NPY_TYPES::NPY_HALF as c_int;
pub const SINGLE: c_int = NPY_TYPES::NPY_FLOAT as c_int;
pub const DOUBLE: c_int = NPY_TYPES::NPY_DOUBLE as c_int;
pub const COMPLEX_SINGLE: c_int = NPY_TYPES::NPY_CFLOAT as c_int;
pub const COMPLEX_DOUBLE: c_int = NPY_TYPES::NPY_CDOUBLE as c_int;
pub const INT32: c_int = NPY_TYPES::NPY_INT as c_int;
pub const INT64: c_int =
    if size_of::<c_long>() == 8 { NPY_TYPES::NPY_LONG } else { NPY_TYPES::NPY_LONGLONG } as c_int;

/// NumPy's numbers for the types of a loop's inputs and then its outputs.
pub fn type_numbers(code: Loop) -> impl Iterator<Item = c_int> {
    code.types().map(|element| match element {
        ElementType::F16 => HALF,
        ElementType::F32 => SINGLE,
        ElementType::F64 | ElementType::WholeF64 => DOUBLE,
        ElementType::ComplexF32 => COMPLEX_SINGLE,
        ElementType::ComplexF64 => COMPLEX_DOUBLE,
        ElementType::I32 => INT32,
        ElementType::I64 => INT64,
        ElementType::Bf16 => unreachable!("NumPy has no such type"),
    })
}

/// A new ufunc. NumPy keeps pointers to what describes it, so that is never freed.
pub fn create<'py>(
    py: Python<'py>,
    (name, doc): (&str, &str),
    loops: &[Loop],
) -> PyResult<Bound<'py, PyAny>> {
    let function = loops[0].function();
    let mut all =
        if loops[0].is_complex() { complex::real_loops(py, function)? } else { Vec::new() };
    all.extend(loops.iter().map(|it| (type_numbers(*it).collect(), it.bound())));
    let (entries, data): (Vec<_>, Vec<_>) =
        all.iter().map(|(_, it)| (it.function, it.data)).unzip();
    let types = all.iter().flat_map(|(types, _)| types).map(|&number| number as c_char);
    let identity = function.facts.identity.map(|value| value.into_pyobject(py)).transpose()?;
    // SAFETY: each loop has its row of types and its data. The result is a new ufunc, which nothing
    // else uses yet.
    unsafe {
        let ufunc = api_function::<Constructor>(py, "_UFUNC_API", CONSTRUCTOR_SLOT)?(
            entries.leak().as_ptr(),
            data.leak().as_ptr(),
            Vec::from_iter(types).leak().as_ptr(),
            all.len().try_into()?,
            function.arguments.len().try_into()?,
            function.results.len().try_into()?,
            if identity.is_some() { IDENTITY_VALUE } else { NO_IDENTITY },
            CString::new(name)?.into_raw(),
            CString::new(doc)?.into_raw(),
            0,
            null(),
            identity.as_ref().map_or(null_mut(), Bound::as_ptr),
        );
        let ufunc = Bound::from_owned_ptr_or_err(py, ufunc)?;
        let fields = &mut (*ufunc.as_ptr().cast::<PyUFuncObject>()).fields;
        fields.type_resolver = Some(type_resolution::resolve);
        vectorcall::learn_numpys(fields);
        if loops[0].table == Table::Bounds {
            fields.vectorcall = vectorcall::through::<bounds::Unrounded>();
        } else if integer_argument::position(fields).is_some() {
            fields.vectorcall = vectorcall::through::<all_or_nothing::AllOrNothing>();
        } else if fields.nout == 1 {
            fields.vectorcall = vectorcall::through::<masked::Masked>();
        }
        Ok(ufunc)
    }
}

/// `PyUFunc_FromFuncAndDataAndSignatureAndIdentity`. The `numpy` crate leaves it out, and no other
/// constructor takes an identity such as the −∞ of `logaddexp`.
type Constructor = unsafe extern "C" fn(
    loops: *const InnerLoop,
    data: *const *mut c_void,
    types: *const c_char,
    loop_count: c_int,
    inputs: c_int,
    outputs: c_int,
    identity_kind: c_int,
    name: *const c_char,
    doc: *const c_char,
    unused: c_int,
    signature: *const c_char,
    identity: *mut PyObject,
) -> *mut PyObject;

// These are part of NumPy's ABI, from `__ufunc_api.h` and `ufuncobject.h`.
const CONSTRUCTOR_SLOT: usize = 42;
const NO_IDENTITY: c_int = -1;
const IDENTITY_VALUE: c_int = -3;

/// A function of one of NumPy's two tables, `_ARRAY_API` and `_UFUNC_API`.
///
/// # Safety
/// The slot must hold an `F`.
pub unsafe fn api_function<F>(py: Python, table: &str, slot: usize) -> PyResult<F> {
    let capsule = py.import("numpy._core._multiarray_umath")?.getattr(table)?;
    let table = capsule.cast::<PyCapsule>()?.pointer_checked(None)?;
    // SAFETY: passed on to the caller.
    Ok(unsafe { table.cast::<F>().add(slot).read() })
}
