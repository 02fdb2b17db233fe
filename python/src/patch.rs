//! The state of `patch_numpy`: which patches are live, and what they have replaced.
//!
//! Each change runs no Python code and keeps the GIL throughout. So no signal handler, other thread
//! or `os.fork` can see it half made, or inherit the lock while it is held.

use crate::loops::Loop;
use crate::numpy::type_numbers;
use numpy::npyffi::{PY_UFUNC_API, PyUFuncGenericFunction};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use std::collections::BTreeSet;
use std::ffi::c_int;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A place that the patch changes, and the value that is not in it now.
enum Replacement {
    Loop { ufunc: Py<PyAny>, types: Vec<c_int>, other: PyUFuncGenericFunction },
    Global { namespace: Py<PyDict>, name: Py<PyString>, other: Py<PyAny> },
}

impl Replacement {
    /// A place that does not exist stays so.
    fn swap(&mut self, py: Python) {
        match self {
            // SAFETY: there is a type for each operand. The loop is one for those types that reads
            // no data, or the one that was in this place.
            Self::Loop { ufunc, types, other } => unsafe {
                let (ufunc, types) = (ufunc.as_ptr().cast(), types.as_mut_ptr());
                PY_UFUNC_API.PyUFunc_ReplaceLoopBySignature(py, ufunc, *other, types, other);
            },
            Self::Global { namespace, name, other } => {
                let namespace = namespace.bind(py);
                if let Ok(Some(present)) = namespace.get_item(&*name)
                    && namespace.set_item(&*name, &*other).is_ok()
                {
                    *other = present.unbind();
                }
            }
        }
    }
}

struct State {
    live: BTreeSet<u64>,
    replacements: Vec<Replacement>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> =
        Mutex::new(State { live: BTreeSet::new(), replacements: Vec::new() });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Changes the set of live patches. The replacements are in place while it is not empty.
fn update(py: Python, change: impl FnOnce(&mut BTreeSet<u64>)) {
    let State { live, replacements } = &mut *state();
    let was_empty = live.is_empty();
    change(live);
    match (was_empty, live.is_empty()) {
        (true, false) => replacements.iter_mut().for_each(|it| it.swap(py)),
        (false, true) => replacements.iter_mut().rev().for_each(|it| it.swap(py)),
        _ => {}
    }
}

fn add(py: Python, mut replacement: Replacement) {
    let mut state = state();
    if !state.live.is_empty() {
        replacement.swap(py);
    }
    state.replacements.push(replacement);
}

/// Has every patch put `new` in the place of the loop of `ufunc` that has the same types.
pub fn replace_loop(ufunc: &Bound<PyAny>, new: Loop) -> PyResult<()> {
    let (py, types) = (ufunc.py(), Vec::from_iter(type_numbers(new)));
    let is_ufunc = ufunc.is_instance(&py.import("numpy")?.getattr("ufunc")?)?;
    if !is_ufunc || ufunc.getattr("nargs")?.extract::<usize>()? != types.len() {
        return Err(PyTypeError::new_err(format!("{ufunc} is no ufunc of this shape")));
    }
    // SAFETY: it has no preconditions. The first use of the API imports a module, which must not
    // happen under the lock.
    unsafe { PY_UFUNC_API.PyUFunc_clearfperr(py) };
    let ufunc = ufunc.clone().unbind();
    add(py, Replacement::Loop { ufunc, types, other: Some(new.without_data()) });
    Ok(())
}

/// Has every patch, the live ones included, set a global of a module to `value`.
#[pyfunction]
pub fn replace_global(py: Python, namespace: Py<PyDict>, name: Py<PyString>, value: Py<PyAny>) {
    add(py, Replacement::Global { namespace, name, other: value });
}

/// Ends every patch, so that NumPy has its own loops.
#[pyfunction]
pub fn unpatch_numpy(py: Python) {
    update(py, BTreeSet::clear);
}

/// Keeps NumPy patched until it is undone, or until its `with` block ends.
#[pyclass(frozen, weakref, module = "halfulp")]
pub struct Patch(u64);

#[pymethods]
impl Patch {
    #[new]
    fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }

    fn _begin(&self, py: Python) {
        update(py, |live| _ = live.insert(self.0));
    }

    /// Ends this patch. NumPy gets its own loops back when the last one has ended.
    fn undo(&self, py: Python) {
        update(py, |live| _ = live.remove(&self.0));
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __exit__(&self, kind: &Bound<PyAny>, _value: &Bound<PyAny>, _traceback: &Bound<PyAny>) {
        self.undo(kind.py());
    }
}
