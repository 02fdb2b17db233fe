//! The part of tracing that every call repeats, which in Python would take as long as thousands of
//! elements do.
//!
//! It decides nothing. It asks the Python subclass of [`Tracer`] about each new argument or step, and
//! remembers the node that it is given.

use numpy::{PyUntypedArray, PyUntypedArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyComplex, PyDict, PyFloat, PyInt, PyList, PyTuple};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The address of a ufunc or a dtype, and then a number for each fact that decides the node.
type Key = [usize; 5];

struct Remembered {
    node: Py<PyAny>,
    /// The objects whose addresses are in the key, so that no others get them.
    _kept: Vec<Py<PyAny>>,
}

/// No Python code runs under the lock.
fn memory() -> MutexGuard<'static, BTreeMap<Key, Remembered>> {
    static MEMORY: Mutex<BTreeMap<Key, Remembered>> = Mutex::new(BTreeMap::new());
    MEMORY.lock().unwrap_or_else(PoisonError::into_inner)
}

fn recall(py: Python, key: &Key) -> Option<Py<PyAny>> {
    memory().get(key).map(|it| it.node.clone_ref(py))
}

fn remember(key: Key, node: Py<PyAny>, _kept: Vec<Py<PyAny>>) {
    const MOST: usize = 20_000;
    let mut memory = memory();
    let forgotten = (memory.len() >= MOST).then(|| std::mem::take(&mut *memory));
    let replaced = memory.insert(key, Remembered { node, _kept });
    drop(memory);
    drop((forgotten, replaced));
}

/// NumPy's present `errstate`, as an object that is another after each change.
#[pyfunction]
pub fn errstate(py: Python) -> PyResult<Bound<PyAny>> {
    static GET: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    // It is the one variable that `np.seterr` sets in an empty context.
    let find = || {
        let context = py.import("contextvars")?.call_method0("Context")?;
        context.call_method1("run", (py.import("numpy")?.getattr("seterr")?, "warn"))?;
        let (variable,): (Bound<PyAny>,) = py.get_type::<PyTuple>().call1((context,))?.extract()?;
        variable.getattr("get").map(Bound::unbind)
    };
    GET.get_or_try_init(py, find)?.bind(py).call0()
}

/// One call of a fused function. A subclass defines `add_array` and `new_step`, and `new_operation` if it
/// shares no nodes.
#[pyclass(subclass, module = "halfulp._native")]
pub struct Tracer {
    #[pyo3(get, set)]
    is_fast: bool,
    /// Whether equal steps of any two calls have the same node.
    shares_nodes: bool,
    /// That of the caller.
    #[pyo3(get)]
    errstate: Py<PyAny>,
    /// The arrays and the constants.
    #[pyo3(get)]
    values: Py<PyList>,
    /// The nodes of the arrays.
    #[pyo3(get)]
    arrays: Py<PyList>,
}

#[pymethods]
impl Tracer {
    #[new]
    fn new(py: Python, is_fast: bool, shares_nodes: bool) -> PyResult<Self> {
        let [values, arrays] = [(); 2].map(|()| PyList::empty(py).unbind());
        Ok(Self { is_fast, shares_nodes, errstate: errstate(py)?.unbind(), values, arrays })
    }

    /// What the function gets for its arguments, if each is a plain array or a Python number.
    fn plain_stand_ins<'py>(
        this: &Bound<'py, Self>,
        arguments: &Bound<'py, PyTuple>,
    ) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let is_number = |it: &Bound<PyAny>| {
            it.is_exact_instance_of::<PyFloat>()
                || it.is_exact_instance_of::<PyInt>()
                || it.is_exact_instance_of::<PyComplex>()
        };
        if !arguments.iter().all(|it| is_number(&it) || plain_array(&it).is_some()) {
            return Ok(None);
        }
        let stand_in = |argument: Bound<'py, PyAny>| match plain_array(&argument) {
            Some(array) => Traced::of(this, node_of_array(this, array)?, true),
            None => Ok(argument),
        };
        let stand_ins: Vec<_> = arguments.iter().map(stand_in).collect::<PyResult<_>>()?;
        PyTuple::new(this.py(), stand_ins).map(Some)
    }

    /// The stand-in for a ufunc's result, or a tuple of them.
    #[pyo3(signature = (ufunc, *operands))]
    fn step<'py>(
        this: &Bound<'py, Self>,
        ufunc: &Bound<'py, PyAny>,
        operands: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, PyAny>> {
        step(this, ufunc, &Vec::from_iter(operands))
    }

    /// The same for the operator that NumPy computes with this ufunc.
    #[pyo3(signature = (ufunc, *operands))]
    fn operate<'py>(
        this: &Bound<'py, Self>,
        ufunc: &Bound<'py, PyAny>,
        operands: &Bound<'py, PyTuple>,
    ) -> PyResult<Bound<'py, PyAny>> {
        operate(this, ufunc, &Vec::from_iter(operands))
    }
}

fn plain_array<'a, 'py>(value: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, PyUntypedArray>> {
    let array = value.cast::<PyUntypedArray>().ok()?;
    let is_plain = array.get_type().is(value.py().get_type::<PyUntypedArray>());
    (is_plain && array.ndim() > 0).then_some(array)
}

fn node_of_array(tracer: &Bound<Tracer>, array: &Bound<PyUntypedArray>) -> PyResult<Py<PyAny>> {
    let (py, state, dtype) = (tracer.py(), tracer.borrow(), array.dtype());
    let key = [dtype.as_ptr().addr(), state.values.bind(py).len(), 0, 0, 0];
    if let Some(node) = recall(py, &key) {
        state.values.bind(py).append(array)?;
        state.arrays.bind(py).append(&node)?;
        return Ok(node);
    }
    drop(state);
    let node = tracer.call_method1(intern!(py, "add_array"), (array,))?.unbind();
    remember(key, node.clone_ref(py), vec![dtype.into_any().unbind()]);
    Ok(node)
}

/// The key of a step whose node depends on no operand's value.
fn key_of_step(
    tracer: &Bound<Tracer>,
    ufunc: &Bound<PyAny>,
    operands: &[Bound<PyAny>],
) -> PyResult<Option<Key>> {
    let (py, state) = (tracer.py(), tracer.borrow());
    let mut key = [ufunc.as_ptr().addr(), state.is_fast.into(), 0, 0, 0];
    if !state.shares_nodes || operands.len() > key.len() - 2 || !errstate(py)?.is(&state.errstate) {
        return Ok(None);
    }
    // A constant's number is odd, unlike an address.
    let constant = |kind: usize| state.values.bind(py).len() * 8 + kind;
    for (number, operand) in key[2..].iter_mut().zip(operands) {
        *number = match operand.cast_exact::<Traced>().map(Bound::borrow) {
            Ok(traced) if traced.tracer.is(tracer) => traced.node.as_ptr().addr(),
            _ if operand.is_exact_instance_of::<PyFloat>() => constant(1),
            _ if operand.is_exact_instance_of::<PyComplex>() => constant(5),
            // Every type of integer holds these.
            _ if operand.is_exact_instance_of::<PyInt>()
                && matches!(operand.extract::<i8>(), Ok(0..)) =>
            {
                constant(3)
            }
            _ => return Ok(None),
        };
    }
    Ok(Some(key))
}

fn step<'py>(
    tracer: &Bound<'py, Tracer>,
    ufunc: &Bound<'py, PyAny>,
    operands: &[Bound<'py, PyAny>],
) -> PyResult<Bound<'py, PyAny>> {
    let (py, key) = (tracer.py(), key_of_step(tracer, ufunc, operands)?);
    if let Some(node) = key.and_then(|key| recall(py, &key)) {
        for constant in operands.iter().filter(|it| !it.is_exact_instance_of::<Traced>()) {
            tracer.borrow().values.bind(py).append(constant)?;
        }
        return Traced::of(tracer, node, false);
    }
    let result =
        tracer.call_method1(intern!(py, "new_step"), (ufunc, PyTuple::new(py, operands)?))?;
    let node_of = |it: &Bound<PyAny>| Some(it.cast::<Traced>().ok()?.borrow().node.clone_ref(py));
    if let (Some(key), Some(node)) = (key, node_of(&result)) {
        let kept = operands.iter().filter_map(node_of).chain([ufunc.clone().unbind()]);
        remember(key, node, kept.collect());
    }
    Ok(result)
}

/// Only on another library's arrays can an operator differ from its ufunc.
fn operate<'py>(
    tracer: &Bound<'py, Tracer>,
    ufunc: &Bound<'py, PyAny>,
    operands: &[Bound<'py, PyAny>],
) -> PyResult<Bound<'py, PyAny>> {
    if tracer.borrow().shares_nodes {
        return step(tracer, ufunc, operands);
    }
    let py = tracer.py();
    tracer.call_method1(intern!(py, "new_operation"), (ufunc, PyTuple::new(py, operands)?))
}

/// The stand-in for an array. `_fuse/traced.py` gives it its other operators and methods.
#[pyclass(module = "halfulp._native")]
pub struct Traced {
    #[pyo3(get)]
    tracer: Py<Tracer>,
    /// Whatever the tracer knows the array by.
    #[pyo3(get, set)]
    node: Py<PyAny>,
    /// It is the caller's own array.
    #[pyo3(get)]
    is_argument: bool,
}

impl Traced {
    fn of<'py>(
        tracer: &Bound<'py, Tracer>,
        node: Py<PyAny>,
        is_argument: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let traced = Self { tracer: tracer.clone().unbind(), node, is_argument };
        Bound::new(tracer.py(), traced).map(Bound::into_any)
    }
}

#[derive(Clone, Copy)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Negative,
}

type Object<'py> = Bound<'py, PyAny>;

impl Operator {
    fn apply<'py, const N: usize>(
        self,
        traced: &Bound<'py, Traced>,
        operands: [&Object<'py>; N],
    ) -> PyResult<Object<'py>> {
        const NAMES: [&str; 5] = ["add", "subtract", "multiply", "divide", "negative"];
        static UFUNCS: [PyOnceLock<Py<PyAny>>; 5] = [const { PyOnceLock::new() }; _];
        let py = traced.py();
        let ufunc = UFUNCS[self as usize].import(py, "numpy", NAMES[self as usize])?;
        let tracer = traced.borrow().tracer.bind(py).clone();
        operate(&tracer, ufunc, &operands.map(Bound::clone))
    }
}

#[pymethods]
impl Traced {
    #[new]
    #[pyo3(signature = (tracer, node, is_argument = false))]
    fn new(tracer: Py<Tracer>, node: Py<PyAny>, is_argument: bool) -> Self {
        Self { tracer, node, is_argument }
    }

    fn __add__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Add.apply(this, [this.as_any(), other])
    }

    fn __radd__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Add.apply(this, [other, this.as_any()])
    }

    fn __sub__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Subtract.apply(this, [this.as_any(), other])
    }

    fn __rsub__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Subtract.apply(this, [other, this.as_any()])
    }

    fn __mul__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Multiply.apply(this, [this.as_any(), other])
    }

    fn __rmul__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Multiply.apply(this, [other, this.as_any()])
    }

    fn __truediv__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Divide.apply(this, [this.as_any(), other])
    }

    fn __rtruediv__<'py>(this: &Bound<'py, Self>, other: &Object<'py>) -> PyResult<Object<'py>> {
        Operator::Divide.apply(this, [other, this.as_any()])
    }

    fn __neg__<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        Operator::Negative.apply(this, [this.as_any()])
    }

    #[pyo3(signature = (ufunc, method, *inputs, **options))]
    fn __array_ufunc__<'py>(
        this: &Bound<'py, Self>,
        ufunc: &Object<'py>,
        method: &str,
        inputs: &Bound<'py, PyTuple>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Object<'py>> {
        if method != "__call__" || options.is_some_and(|it| !it.is_empty()) {
            return this.call_method1("_ufunc_with_options", (ufunc, method, inputs, options));
        }
        let tracer = this.borrow().tracer.bind(this.py()).clone();
        Tracer::step(&tracer, ufunc, inputs)
    }
}
