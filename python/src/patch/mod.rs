//! The state of `patch_numpy` and `patch_scipy`: which patches are live, and what they have replaced.
//!
//! Each change runs no Python code and keeps the GIL throughout. So no signal handler, other thread
//! or `os.fork` can see it half made, or inherit the lock while it is held.

mod scipy;
mod switch;

pub use switch::{Tier, set_thread_tier};

use crate::inner_loop::BoundLoop;
use crate::numpy::DOUBLE;
use crate::selection::masked::Masked;
use crate::vectorcall;
use numpy::npyffi::{PY_UFUNC_API, PyUFuncObject};
use numpy::{PyArrayDescr, PyArrayDescrMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use scipy::Conventions;
use std::collections::BTreeSet;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use switch::Switch;

#[pyclass(frozen, from_py_object, module = "halfulp._native")]
#[derive(Clone, Copy)]
pub enum Library {
    NumPy,
    SciPy,
}

impl Library {
    /// Whether a patch is live. The loops read it without the GIL.
    fn is_patched(self) -> &'static AtomicBool {
        static IS_PATCHED: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
        &IS_PATCHED[self as usize]
    }

    fn state(self) -> MutexGuard<'static, State> {
        static STATES: [Mutex<State>; 2] = [const { Mutex::new(State::NEW) }; 2];
        STATES[self as usize].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, and then the library to match.
    fn update(self, py: Python, change: impl FnOnce(&mut State)) {
        let state = &mut *self.state();
        let (was_patched, had_switches) = (state.is_patched(), state.has_switches());
        change(state);
        self.is_patched().store(state.is_patched(), Ordering::Relaxed);
        if state.has_switches() != had_switches {
            state.loops.iter().for_each(|it| it.set(py, !had_switches));
        }
        if matches!(self, Self::NumPy) && state.is_patched() != was_patched {
            let reals = state.loops.iter().filter(|it| it.types[0] == DOUBLE);
            reals.for_each(|it| it.wrap_calls(!was_patched));
        }
        match (was_patched, state.is_patched()) {
            (false, true) => state.globals.iter_mut().for_each(|it| it.swap(py)),
            (true, false) => state.globals.iter_mut().rev().for_each(|it| it.swap(py)),
            _ => {}
        }
    }
}

struct State {
    live: BTreeSet<u64>,
    /// A fused function has been called. It patches its own thread, through the switches.
    has_fused: bool,
    loops: Vec<ReplacedLoop>,
    globals: Vec<ReplacedGlobal>,
}

impl State {
    const NEW: Self =
        Self { live: BTreeSet::new(), has_fused: false, loops: Vec::new(), globals: Vec::new() };

    fn is_patched(&self) -> bool {
        !self.live.is_empty()
    }

    fn has_switches(&self) -> bool {
        self.is_patched() || self.has_fused
    }
}

struct ReplacedLoop {
    ufunc: Py<PyAny>,
    types: Vec<c_int>,
    switch: &'static Switch,
}

impl ReplacedLoop {
    /// Puts the switch in the place of the library's loop, or that loop back.
    fn set(&self, py: Python, to_switch: bool) {
        let new = if to_switch { self.switch.entry } else { self.switch.original() };
        let (ufunc, types) = (self.ufunc.as_ptr().cast(), self.types.as_ptr().cast_mut());
        let mut old = None;
        // SAFETY: there is a type for each operand, and both loops take those and this place's data.
        unsafe {
            PY_UFUNC_API.PyUFunc_ReplaceLoopBySignature(py, ufunc, Some(new), types, &mut old)
        };
        if to_switch && let Some(old) = old {
            self.switch.set_original(old);
        }
    }

    /// Has the ufunc's calls go through [`Masked`], or straight to NumPy again. A wrapper that
    /// another package has put there stays.
    fn wrap_calls(&self, wrapped: bool) {
        let (numpys, ours) = (vectorcall::numpys(), vectorcall::through::<Masked>());
        let (old, new) = if wrapped { (numpys, ours) } else { (ours, numpys) };
        // SAFETY: it is a ufunc, with floats alone in this loop, and the GIL is held.
        let call = unsafe { &mut (*self.ufunc.as_ptr().cast::<PyUFuncObject>()).fields.vectorcall };
        if *call == old {
            *call = new;
        }
    }
}

/// A global of a module, and the value that is not in it now.
struct ReplacedGlobal {
    namespace: Py<PyDict>,
    name: Py<PyString>,
    other: Py<PyAny>,
}

impl ReplacedGlobal {
    /// A global that does not exist stays so.
    fn swap(&mut self, py: Python) {
        let namespace = self.namespace.bind(py);
        if let Ok(Some(present)) = namespace.get_item(&self.name)
            && namespace.set_item(&self.name, &self.other).is_ok()
        {
            self.other = present.unbind();
        }
    }
}

/// Has every patch of `library` replace the loop of `theirs` whose operands are all of the type
/// `float`. `ours` are the ufuncs of the two tiers. A second call for the same loop does nothing.
#[pyfunction]
pub fn replace_loop(
    library: Library,
    theirs: Bound<PyAny>,
    float: Bound<PyArrayDescr>,
    ours: [Bound<PyAny>; 2],
    has_same_zeros: bool,
) -> PyResult<()> {
    let types = vec![float.num(); theirs.getattr("nargs")?.extract()?];
    let tiers = [BoundLoop::of(&ours[0], &types)?, BoundLoop::of(&ours[1], &types)?];
    let conventions = match library {
        Library::NumPy => None,
        Library::SciPy => Some(Conventions::new(&types, has_same_zeros)?),
    };
    install(library, theirs, types, tiers, conventions)
}

/// The same for a loop with any types, which the loops of the two tiers must have too.
pub fn install(
    library: Library,
    theirs: Bound<PyAny>,
    types: Vec<c_int>,
    tiers: [BoundLoop; 2],
    conventions: Option<Conventions>,
) -> PyResult<()> {
    let (py, original) = (theirs.py(), BoundLoop::of(&theirs, &types)?.function);
    // SAFETY: it has no preconditions. The first use of the API imports a module, which must not
    // happen under the lock.
    unsafe { PY_UFUNC_API.PyUFunc_clearfperr(py) };
    let mut state = library.state();
    if !state.loops.iter().any(|it| it.ufunc.is(&theirs) && it.types == types) {
        let switch = Switch::new(library, original, tiers, conventions);
        let replaced = ReplacedLoop { ufunc: theirs.unbind(), types, switch };
        if state.has_switches() {
            replaced.set(py, true);
        }
        state.loops.push(replaced);
    }
    Ok(())
}

/// Has every patch of NumPy, the live ones included, set a global of a module to `value`.
#[pyfunction]
pub fn replace_global(py: Python, namespace: Py<PyDict>, name: Py<PyString>, value: Py<PyAny>) {
    let mut replaced = ReplacedGlobal { namespace, name, other: value };
    let mut state = Library::NumPy.state();
    if state.is_patched() {
        replaced.swap(py);
    }
    state.globals.push(replaced);
}

/// Calls `function` with both libraries patched in this thread alone, in one of the tiers.
#[pyfunction]
pub fn call_patched<'py>(
    is_fast: bool,
    function: &Bound<'py, PyAny>,
    arguments: &Bound<'py, PyTuple>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    for library in [Library::NumPy, Library::SciPy] {
        library.update(function.py(), |state| state.has_fused = true);
    }
    let before = set_thread_tier(Some(Tier::new(is_fast)));
    let result = function.call(arguments, Some(keywords));
    set_thread_tier(before);
    result
}

/// Ends every patch of NumPy, so that it computes as it did.
#[pyfunction]
pub fn unpatch_numpy(py: Python) {
    Library::NumPy.update(py, |state| state.live.clear());
}

/// Ends every patch of SciPy, so that it computes as it did.
#[pyfunction]
pub fn unpatch_scipy(py: Python) {
    Library::SciPy.update(py, |state| state.live.clear());
}

/// Keeps NumPy or SciPy patched until it is undone, or until its `with` block ends.
#[pyclass(frozen, weakref, module = "halfulp")]
pub struct Patch {
    library: Library,
    number: u64,
}

#[pymethods]
impl Patch {
    #[new]
    fn new(library: Library) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { library, number: COUNT.fetch_add(1, Ordering::Relaxed) }
    }

    fn _begin(&self, py: Python) {
        self.library.update(py, |state| _ = state.live.insert(self.number));
    }

    /// Ends this patch. The library gets its own loops back when the last one has ended.
    fn undo(&self, py: Python) {
        self.library.update(py, |state| _ = state.live.remove(&self.number));
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __exit__(&self, kind: &Bound<PyAny>, _value: &Bound<PyAny>, _traceback: &Bound<PyAny>) {
        self.undo(kind.py());
    }
}
