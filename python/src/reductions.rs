//! Softmax, its relatives and the reproducible sum, along the rows of a contiguous matrix.

use halfulp::bindings::isolated;
use halfulp::formula::{self, Number};
use halfulp::{SliceFloat, fast, slice};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Writes the function with this name of each row to that row of `out`. Both are float32 or both
/// float64, and no row is empty.
#[pyfunction]
pub fn along_rows(
    name: &str,
    is_fast: bool,
    rows: &Bound<PyAny>,
    out: &Bound<PyAny>,
) -> PyResult<()> {
    match rows.cast::<PyArray2<f32>>() {
        Ok(rows) => compute(name, is_fast, rows, out.cast()?),
        Err(_) => compute::<f64>(name, is_fast, rows.cast()?, out.cast()?),
    }
}

fn compute<T: Element + SliceFloat + Number>(
    name: &str,
    is_fast: bool,
    rows: &Bound<PyArray2<T>>,
    out: &Bound<PyArray2<T>>,
) -> PyResult<()> {
    let function: fn(&[T], usize, &mut [T]) = match (name, is_fast) {
        ("softmax", false) => slice::softmax_rows,
        ("softmax", true) => fast::slice::softmax_rows,
        ("log_softmax", false) => slice::log_softmax_rows,
        ("log_softmax", true) => fast::slice::log_softmax_rows,
        ("logsumexp", false) => slice::logsumexp_rows,
        ("logsumexp", true) => fast::slice::logsumexp_rows,
        ("sum", _) => sum_rows,
        _ => return Err(PyValueError::new_err(format!("no function of rows is called {name}"))),
    };
    let (py, columns) = (rows.py(), rows.shape()[1]);
    let (rows, mut out) = (rows.try_readonly()?, out.try_readwrite()?);
    let (rows, out) = (rows.as_slice()?, out.as_slice_mut()?);
    py.detach(|| isolated(|| function(rows, columns, out)));
    Ok(())
}

fn sum_rows<T: Number>(rows: &[T], columns: usize, out: &mut [T]) {
    for (row, sum) in rows.chunks(columns).zip(out) {
        *sum = formula::sum([row], |[x]| x);
    }
}
