//! Wraps the call of a ufunc, which only C can do.

use numpy::npyffi::{PyUFuncObject, PyUFuncObject_fields};
use pyo3::ffi::{PyObject, PyTuple_GetItem, PyTuple_Size};
use pyo3::prelude::*;
use std::ffi::c_void;
use std::mem::transmute;
use std::slice;
use std::sync::OnceLock;

/// `vectorcallfunc`, which Python 3.11's limited API lacks.
type Vectorcall = unsafe extern "C" fn(
    callable: *mut PyObject,
    arguments: *const *mut PyObject,
    flagged_count: usize,
    keywords: *mut PyObject,
) -> *mut PyObject;

/// NumPy has one for all its ufuncs.
static NUMPYS: OnceLock<Vectorcall> = OnceLock::new();

/// # Safety
/// The ufunc must be as NumPy has made it.
pub unsafe fn learn_numpys(ufunc: &PyUFuncObject_fields) {
    // SAFETY: passed on to the caller.
    NUMPYS.get_or_init(|| unsafe { transmute::<*mut c_void, Vectorcall>(ufunc.vectorcall) });
}

/// The `vectorcall` of a ufunc without a wrapper.
pub fn numpys() -> *mut c_void {
    *NUMPYS.wait() as *mut c_void
}

pub trait Wrapper {
    /// Returns a new reference, or null with an exception set.
    fn call(invocation: Invocation) -> *mut PyObject;
}

/// The `vectorcall` of a ufunc whose calls go through `W`.
pub fn through<W: Wrapper>() -> *mut c_void {
    unsafe extern "C" fn entry<W: Wrapper>(
        ufunc: *mut PyObject,
        arguments: *const *mut PyObject,
        flagged_count: usize,
        keywords: *mut PyObject,
    ) -> *mut PyObject {
        W::call(Invocation { ufunc, arguments, flagged_count, keywords })
    }
    entry::<W> as *mut c_void
}

/// What Python passes to a ufunc, with the GIL held. It lasts as long as [`Wrapper::call`].
#[derive(Clone, Copy)]
pub struct Invocation {
    ufunc: *mut PyObject,
    /// The positional ones, and then one for each keyword. It may be null if there is none.
    arguments: *const *mut PyObject,
    flagged_count: usize,
    /// A tuple of names, or null.
    keywords: *mut PyObject,
}

impl Invocation {
    pub fn ufunc(self, py: Python) -> Bound<PyAny> {
        // SAFETY: the caller keeps it alive.
        unsafe { Bound::from_borrowed_ptr(py, self.ufunc) }
    }

    #[inline]
    pub fn fields(&self) -> &PyUFuncObject_fields {
        // SAFETY: only ufuncs are given a wrapper.
        unsafe { &(*self.ufunc.cast::<PyUFuncObject>()).fields }
    }

    /// Takes off the top bit, which is `PY_VECTORCALL_ARGUMENTS_OFFSET`.
    #[inline]
    pub fn positional_count(self) -> usize {
        self.flagged_count & (usize::MAX >> 1)
    }

    #[inline]
    pub fn keyword_count(self) -> usize {
        // SAFETY: it is a tuple.
        if self.keywords.is_null() { 0 } else { unsafe { PyTuple_Size(self.keywords) as usize } }
    }

    pub fn keywords(self, py: Python) -> impl Iterator<Item = Bound<PyAny>> {
        // SAFETY: the tuple has these items.
        (0..self.keyword_count()).map(move |at| unsafe {
            Bound::from_borrowed_ptr(py, PyTuple_GetItem(self.keywords, at.cast_signed()))
        })
    }

    /// The positional ones, and then one for each keyword.
    #[inline]
    pub fn arguments<'py>(&self, _: Python<'py>) -> &[Bound<'py, PyAny>] {
        match self.positional_count() + self.keyword_count() {
            0 => &[],
            // SAFETY: the caller keeps these alive, and a `Bound` has the layout of a pointer.
            count => unsafe { slice::from_raw_parts(self.arguments.cast(), count) },
        }
    }

    /// Has NumPy make the call. It may release the GIL, so do this outside `Python::attach`.
    #[inline]
    pub fn pass_on(self) -> *mut PyObject {
        // SAFETY: these are Python's arguments.
        unsafe { NUMPYS.wait()(self.ufunc, self.arguments, self.flagged_count, self.keywords) }
    }

    /// The same with another object in the place of each argument.
    pub fn pass_on_with(self, arguments: &[Py<PyAny>]) -> *mut PyObject {
        let flagged_count = self.positional_count();
        assert_eq!(arguments.len(), flagged_count + self.keyword_count());
        // A `Py` has the layout of a pointer too.
        Self { arguments: arguments.as_ptr().cast(), flagged_count, ..self }.pass_on()
    }
}
