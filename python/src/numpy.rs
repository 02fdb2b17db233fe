//! The two functions of NumPy's C API that this package calls.

use crate::call::Type;
use crate::loops::Signature;
use pyo3::exceptions::PyTypeError;
use pyo3::ffi::PyObject;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr::null;

/// `PyUFuncGenericFunction`.
pub type InnerLoop = unsafe extern "C" fn(*mut *mut c_char, *mut isize, *mut isize, *mut c_void);

/// `PyUFunc_FromFuncAndDataAndSignatureAndIdentity`.
type Create = unsafe extern "C" fn(
    loops: *const InnerLoop,
    data: *const *mut c_void,
    types: *const u8,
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

/// `PyUFunc_ReplaceLoopBySignature`.
type Replace = unsafe extern "C" fn(
    ufunc: *mut PyObject,
    new: InnerLoop,
    types: *const c_int,
    old: *mut InnerLoop,
) -> c_int;

// These are part of NumPy's ABI, from `__ufunc_api.h`, `ufuncobject.h` and `ndarraytypes.h`.
const CREATE_SLOT: usize = 42;
const REPLACE_SLOT: usize = 30;
const NO_IDENTITY: c_int = -1;
const IDENTITY_VALUE: c_int = -3;

fn type_number(kind: Type) -> u8 {
    match kind {
        Type::Half => 23,
        Type::Single => 11,
        Type::Double => 12,
        Type::Int32 => 5,
        Type::Int64 if size_of::<std::ffi::c_long>() == 8 => 7,
        Type::Int64 => 9,
    }
}

/// # Safety
/// `F` must be the type of the function in that slot.
unsafe fn api<F>(py: Python, slot: usize) -> PyResult<F> {
    let capsule = py.import("numpy._core._multiarray_umath")?.getattr("_UFUNC_API")?;
    let table = capsule.cast::<PyCapsule>()?.pointer_checked(None)?;
    // SAFETY: the capsule holds NumPy's table of functions, which has the slot.
    Ok(unsafe { table.cast::<F>().add(slot).read() })
}

/// A new ufunc. NumPy keeps pointers to what describes it, so that is never freed.
pub fn create<'py>(
    py: Python<'py>,
    (name, doc): (&str, &str),
    signatures: &[Signature],
    identity: Option<f64>,
) -> PyResult<Bound<'py, PyAny>> {
    let loops: Vec<_> = signatures.iter().map(|signature| signature.entry).collect();
    let types = signatures.iter().flat_map(|signature| signature.code.types);
    let types: Vec<_> = types.copied().map(type_number).collect();
    let first = signatures[0].code;
    let identity = identity.map(|value| value.into_pyobject(py)).transpose()?;
    // SAFETY: the slot has this type. Each loop has its row of types, and reads no data.
    unsafe {
        let ufunc = api::<Create>(py, CREATE_SLOT)?(
            loops.leak().as_ptr(),
            vec![std::ptr::null_mut(); signatures.len()].leak().as_ptr(),
            types.leak().as_ptr(),
            signatures.len().try_into()?,
            first.inputs.try_into()?,
            (first.types.len() - first.inputs).try_into()?,
            if identity.is_some() { IDENTITY_VALUE } else { NO_IDENTITY },
            CString::new(name)?.into_raw(),
            CString::new(doc)?.into_raw(),
            0,
            null(),
            identity.as_ref().map_or(std::ptr::null_mut(), Bound::as_ptr),
        );
        Bound::from_owned_ptr_or_err(py, ufunc)
    }
}

/// Puts `new` in the place of a ufunc's loop for `types`, and returns the old one. It is `None` if
/// the ufunc has no such loop.
///
/// # Safety
/// `new` must be a loop for those types that reads no data, or the one that was in this place.
pub unsafe fn replace(
    ufunc: &Bound<PyAny>,
    types: &[Type],
    new: InnerLoop,
) -> PyResult<Option<InnerLoop>> {
    let py = ufunc.py();
    let is_ufunc = ufunc.is_instance(&py.import("numpy")?.getattr("ufunc")?)?;
    if !is_ufunc || ufunc.getattr("nargs")?.extract::<usize>()? != types.len() {
        return Err(PyTypeError::new_err(format!("{ufunc} is no ufunc of this shape")));
    }
    let numbers: Vec<c_int> = types.iter().map(|&kind| type_number(kind).into()).collect();
    let mut old = new;
    // SAFETY: the slot has this type, and there is a number for each of the ufunc's operands.
    let status = unsafe {
        api::<Replace>(py, REPLACE_SLOT)?(ufunc.as_ptr(), new, numbers.as_ptr(), &mut old)
    };
    Ok((status == 0).then_some(old))
}
