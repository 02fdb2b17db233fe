//! The loops that complex numbers need beside those of the table: the real ones of `absolute`, `angle`
//! and `divide`, and those that `patch_numpy` puts into NumPy's arithmetic.

mod product;
mod sign;

use crate::call::Call;
use crate::inner_loop::BoundLoop;
use crate::loops::{Loop, Table};
use crate::numpy::{COMPLEX_DOUBLE, COMPLEX_SINGLE, DOUBLE, HALF, InnerLoop, SINGLE};
use crate::patch::{self, Library};
use halfulp::bindings::{ElementType, FUNCTIONS, Float, Function, Rows};
use halfulp::complex::Complex;
use numpy::npyffi::npy_intp;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::ffi::{c_char, c_int, c_void};
use std::ptr::null_mut;

/// For a function that only the complex table has, its loops of real numbers with their types.
pub fn real_loops(py: Python, function: &Function) -> PyResult<Vec<(Vec<c_int>, BoundLoop)>> {
    let name = function.facts.python.unwrap_or_default();
    let of_type = |(float, number)| {
        let types = vec![number; function.arguments.len() + 1];
        let code = if name == "angle" {
            let atan2 =
                FUNCTIONS.iter().position(|it| it.name == "atan2").expect("it has a record");
            let atan2 =
                Loop::all(atan2, Table::Rounded).find(|it| it.types().next() == Some(float));
            with_first_argument(atan2.expect("it has each type").bound(), 0_u64)
        } else {
            // IEEE 754 rounds these correctly.
            BoundLoop::of(&py.import("numpy")?.getattr(name)?, &types)?
        };
        Ok((types, code))
    };
    let floats = [(ElementType::F16, HALF), (ElementType::F32, SINGLE), (ElementType::F64, DOUBLE)];
    floats.into_iter().map(of_type).collect()
}

/// Has every patch of NumPy replace the complex loops of one of its ufuncs.
#[pyfunction]
pub fn replace_complex_loops(theirs: Bound<PyAny>) -> PyResult<()> {
    replace::<f32>(&theirs)?;
    replace::<f64>(&theirs)
}

fn replace<T: Float>(ufunc: &Bound<PyAny>) -> PyResult<()> {
    let name: String = ufunc.getattr("__name__")?.extract()?;
    let (element, real, complex) = match T::IS_DOUBLE {
        true => (ElementType::ComplexF64, DOUBLE, COMPLEX_DOUBLE),
        false => (ElementType::ComplexF32, SINGLE, COMPLEX_SINGLE),
    };
    if name == "float_power" && !T::IS_DOUBLE {
        return Ok(());
    }
    let mut types = vec![complex; ufunc.getattr("nin")?.extract()?];
    types.push(if name == "absolute" { real } else { complex });
    let theirs = BoundLoop::of(ufunc, &types)?;

    let listed = |name: &str| {
        let found = Loop::complex(name).find(|it| it.types().next() == Some(element));
        found.ok_or_else(|| PyValueError::new_err(format!("halfulp has no complex {name}")))
    };
    let number = |real| Complex::new(T::from_f64(real), T::from_f64(0.0));
    let ours = match &*name {
        "multiply" => BoundLoop { function: product::multiply::<T>, data: null_mut() },
        "square" => BoundLoop { function: product::square::<T>, data: null_mut() },
        "reciprocal" => with_first_argument(listed("divide")?.bound(), number(1.0)),
        "power" | "float_power" => {
            Split { shape: listed("power")?, ours: listed("power")?.bound(), theirs }.bound::<T>()
        }
        "exp2" => {
            let ours = with_first_argument(listed("power")?.bound(), number(2.0));
            Split { shape: listed("exp")?, ours, theirs }.bound::<T>()
        }
        "sign" => {
            let ours = with_data(sign::sign::<T>, listed("absolute")?.bound());
            Split { shape: listed("exp")?, ours, theirs }.bound::<T>()
        }
        _ => listed(&name)?.bound(),
    };
    patch::install(Library::NumPy, ufunc.clone(), types, [ours; 2], None)
}

/// A loop with data of its own, which is never freed.
fn with_data<D>(function: InnerLoop, data: D) -> BoundLoop {
    BoundLoop { function, data: Box::into_raw(Box::new(data)).cast() }
}

/// The loop of one argument that calls `inner` with `first` before that.
fn with_first_argument<E>(inner: BoundLoop, first: E) -> BoundLoop {
    unsafe extern "C" fn entry<E>(
        starts: *mut *mut c_char,
        len: *mut npy_intp,
        steps: *mut npy_intp,
        data: *mut c_void,
    ) {
        // SAFETY: NumPy passes this loop's data, an input and an output. `inner` only reads `first`.
        unsafe {
            let (inner, first) = &*data.cast::<(BoundLoop, E)>();
            let first = std::ptr::from_ref(first).cast_mut().cast();
            let (mut starts, steps) =
                ([first, *starts, *starts.add(1)], [0, *steps, *steps.add(1)]);
            inner.call(&mut starts, len.read().cast_unsigned(), &steps);
        }
    }
    with_data(entry::<E>, (inner, first))
}

/// Leaves to NumPy the elements whose first argument is zero, and those with an infinity or a NaN. It has
/// conventions for them that C lacks, and no rounding enters them.
struct Split {
    /// Any loop with the same types.
    shape: Loop,
    ours: BoundLoop,
    theirs: BoundLoop,
}

impl Split {
    fn bound<T: Float>(self) -> BoundLoop {
        unsafe extern "C" fn entry<T: Float>(
            starts: *mut *mut c_char,
            len: *mut npy_intp,
            steps: *mut npy_intp,
            data: *mut c_void,
        ) {
            // SAFETY: NumPy passes this loop's data, and operands of its types.
            unsafe {
                let (split, rows) = (&*data.cast::<Split>(), Rows { starts: starts.cast(), steps });
                let call = Call::new(&split.shape, rows, len.read().cast_unsigned());
                if call.len > 0 {
                    call.in_order().for_each(|part| split.run::<T>(&part));
                }
            }
        }
        with_data(entry::<T>, self)
    }

    /// # Safety
    /// The call must be on `Complex<T>`, and no result may be a later argument.
    unsafe fn run<T: Float>(&self, call: &Call) {
        let inputs = self.shape.function().arguments.len();
        let is_theirs = |index: usize| {
            // Comparing the bits raises no flag.
            let sizes = |which: usize| {
                // SAFETY: the call has this element.
                let parts = unsafe { call.input(which).at::<[T; 2]>(index).read() };
                (parts[0].pattern() & !T::SIGN_BIT).max(parts[1].pattern() & !T::SIGN_BIT)
            };
            sizes(0).wrapping_sub(1) >= T::EXPONENT_MASK - 1
                || sizes(inputs - 1) >= T::EXPONENT_MASK
        };
        let mut start = 0;
        while start < call.len {
            let kind = is_theirs(start);
            let end =
                (start + 1..call.len).find(|&index| is_theirs(index) != kind).unwrap_or(call.len);
            // SAFETY: both loops have the call's types.
            unsafe { call.part(start..end).pass_to(if kind { self.theirs } else { self.ours }) };
            start = end;
        }
    }
}
