//! Lets the integer argument of `jn`, `powi` and their kin be an `int64` or a whole `float64`.
//!
//! The loops here check it, and hand it to the function's own loop as an `i32`.

use crate::numpy::{DOUBLE, INT32, INT64, InnerLoop, TypedLoop};
use numpy::npyffi::{PY_UFUNC_API, PyUFuncObject_fields, npy_intp};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyInt;
use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::fmt::Display;
use std::ptr::null_mut;

/// How many floats are converted at a time.
const PIECE: usize = 256;

/// Which input of one of halfulp's ufuncs is an integer.
pub fn position(ufunc: &PyUFuncObject_fields) -> Option<usize> {
    // SAFETY: the types of the first loop start with one for each input.
    (0..ufunc.nin as usize).find(|&which| c_int::from(unsafe { *ufunc.types.add(which) }) == INT32)
}

/// A loop, and if it has an integer argument, those that take the wider types in its place.
pub fn with_wider_types(narrow: TypedLoop, inputs: usize) -> Vec<TypedLoop> {
    let Some(position) = narrow.types[..inputs].iter().position(|&it| it == INT32) else {
        return vec![narrow];
    };
    assert_eq!((inputs, narrow.types.len()), (2, 3), "the loops here have three operands");
    let data = Box::into_raw(Box::new(Narrow { entry: narrow.entry, position })).cast();
    let [float, int64] =
        [(DOUBLE, of_float as InnerLoop), (INT64, of_int64)].map(|(kind, entry)| {
            let mut types = narrow.types.clone();
            types[position] = kind;
            TypedLoop { types, entry, data }
        });
    vec![narrow, float, int64]
}

/// NumPy keeps a Python integer of more than 64 bits as an object, for which there is no loop. This
/// raises the error that names the cause.
pub fn check_objects(array: &Bound<PyAny>) -> PyResult<()> {
    for element in array.getattr("flat")?.try_iter()? {
        let element = element?;
        if element.is_instance_of::<PyInt>() && element.extract::<i32>().is_err() {
            // Python refuses to print an integer of thousands of digits.
            return Err(too_large(format!("one of {} bits", element.call_method0("bit_length")?)));
        }
    }
    Ok(())
}

fn too_large(n: impl Display) -> PyErr {
    PyOverflowError::new_err(format!("halfulp takes integers of 32 bits, and {n} does not fit"))
}

fn whole(n: f64) -> PyResult<i32> {
    if f64::from(n as i32) == n {
        Ok(n as i32)
    } else if (i32::MIN.into()..=i32::MAX.into()).contains(&n) {
        Err(PyTypeError::new_err(format!("this argument must be a whole number, and {n:?} is not")))
    } else {
        Err(too_large(format_args!("{n:?}")))
    }
}

/// The loop that takes an `i32`, and the input at which it does.
struct Narrow {
    entry: InnerLoop,
    position: usize,
}

/// One call of a loop.
#[derive(Clone, Copy)]
struct Call<'a> {
    narrow: &'a Narrow,
    starts: [*mut c_char; 3],
    /// In bytes.
    steps: [npy_intp; 3],
    len: usize,
}

impl Call<'_> {
    fn element(&self, which: usize, index: usize) -> *mut c_char {
        self.starts[which].wrapping_offset(index.cast_signed() * self.steps[which])
    }

    fn part(self, first: usize, len: usize) -> Self {
        Self { starts: [0, 1, 2].map(|which| self.element(which, first)), len, ..self }
    }

    fn with_input<T>(mut self, which: usize, start: *const T, step: npy_intp) -> Self {
        (self.starts[which], self.steps[which]) = (start.cast_mut().cast(), step);
        self
    }

    /// Whether a result may be a later element's integer argument, as in `jn.accumulate`.
    fn is_chained(&self) -> bool {
        let [read, written] = [self.narrow.position, 2].map(|which| {
            let (first, last) = (self.element(which, 0), self.element(which, self.len - 1));
            first.min(last)..first.max(last).wrapping_add(size_of::<f64>())
        });
        read.start < written.end && written.start < read.end
    }

    /// # Safety
    /// The operands must be those of the narrow loop.
    unsafe fn run_narrow(mut self) {
        let (starts, steps) = (self.starts.as_mut_ptr(), self.steps.as_mut_ptr());
        // SAFETY: passed on to the caller.
        unsafe { (self.narrow.entry)(starts, &mut self.len.cast_signed(), steps, null_mut()) }
    }
}

/// Runs `compute` on a call that is not empty, and raises its error.
///
/// A loop cannot tell NumPy to stop. NumPy goes on to the rest of the array and then to its
/// warnings, and a warning while an exception is pending becomes a `SystemError`. So an error
/// clears the floating-point flags, and nothing more is computed while it is pending.
///
/// # Safety
/// The arguments must be those that NumPy gives a loop from [`with_wider_types`].
unsafe fn run(
    (starts, len, steps, data): (*mut *mut c_char, *mut npy_intp, *mut npy_intp, *mut c_void),
    compute: impl FnOnce(Call) -> PyResult<()>,
) {
    thread_local! {
        /// Spares the usual call from taking the GIL to look for an exception.
        static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
    }

    // SAFETY: there are three operands, and the data is a `Narrow` that is never freed.
    let call = unsafe {
        let (narrow, len) = (&*data.cast(), len.read().cast_unsigned());
        Call { narrow, starts: *starts.cast(), steps: *steps.cast(), len }
    };
    if call.len == 0 || HAS_FAILED.get() && Python::attach(PyErr::occurred) {
        return;
    }
    let outcome = compute(call);
    HAS_FAILED.set(outcome.is_err());
    if let Err(error) = outcome {
        Python::attach(|py| {
            // SAFETY: it has no preconditions.
            unsafe { PY_UFUNC_API.PyUFunc_clearfperr(py) };
            error.restore(py);
        });
    }
}

unsafe extern "C" fn of_int64(
    starts: *mut *mut c_char,
    len: *mut npy_intp,
    steps: *mut npy_intp,
    data: *mut c_void,
) {
    // SAFETY: NumPy calls this loop with `i64`s, and the low half of one that fits is its `i32`.
    unsafe {
        run((starts, len, steps, data), |call| {
            let which = call.narrow.position;
            let step = call.steps[which];
            for index in 0..if step == 0 { 1 } else { call.len } {
                let n = call.element(which, index).cast::<i64>().read_unaligned();
                i32::try_from(n).map_err(|_| too_large(n))?;
            }
            let low_half = call.starts[which].add(if cfg!(target_endian = "big") { 4 } else { 0 });
            call.with_input(which, low_half, step).run_narrow();
            Ok(())
        });
    }
}

/// A NaN, which marks a missing value in a column of integers, gives NaN.
unsafe extern "C" fn of_float(
    starts: *mut *mut c_char,
    len: *mut npy_intp,
    steps: *mut npy_intp,
    data: *mut c_void,
) {
    /// A quiet NaN in a float of any width.
    static NAN: u64 = u64::MAX;

    // SAFETY: NumPy calls this loop with `f64`s, and each part gets an `i32` for each element.
    unsafe {
        run((starts, len, steps, data), |call| {
            let which = call.narrow.position;
            let read = |index| call.element(which, index).cast::<f64>().read_unaligned();
            let is_chained = call.is_chained();
            if call.steps[which] == 0 && !is_chained && !read(0).is_nan() {
                call.with_input(which, &whole(read(0))?, 0).run_narrow();
                return Ok(());
            }
            let (mut buffer, mut first) = ([0; PIECE], 0);
            while first < call.len {
                let most = if is_chained { 1 } else { PIECE.min(call.len - first) };
                let len = (0..most).take_while(|index| !read(first + index).is_nan()).count();
                for (index, n) in buffer[..len].iter_mut().enumerate() {
                    *n = whole(read(first + index))?;
                }
                if len == 0 {
                    let part = call.part(first, 1).with_input(which, &1_i32, 0);
                    part.with_input(1 - which, &NAN, 0).run_narrow();
                } else {
                    call.part(first, len).with_input(which, buffer.as_ptr(), 4).run_narrow();
                }
                first += len.max(1);
            }
            Ok(())
        });
    }
}
