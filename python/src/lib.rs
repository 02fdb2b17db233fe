//! The extension module `halfulp._native`, from which the Python package makes its ufuncs.

#[macro_use]
mod loops;
mod call;
mod float16;
mod numpy;
mod records;
mod scalars;

#[pyo3::pymodule]
mod _native {
    use crate::call::Type;
    use crate::numpy::{self, InnerLoop};
    use crate::records::{self, Record};
    use pyo3::prelude::*;

    /// The name of the backend that this process runs.
    #[pyfunction]
    fn backend() -> String {
        halfulp::Backend::active().to_string()
    }

    /// The names of the backends that this CPU can run.
    #[pyfunction]
    fn available_backends() -> Vec<String> {
        halfulp::Backend::available().iter().map(ToString::to_string).collect()
    }

    /// Every function of the correctly rounded tier, or of the fast one.
    #[pyfunction]
    fn functions(fast: bool) -> Vec<Function> {
        let records = if fast { records::fast() } else { records::rounded() };
        records.into_iter().map(Function).collect()
    }

    #[pyclass(frozen)]
    struct Function(Record);

    #[pymethods]
    impl Function {
        #[getter]
        fn name(&self) -> &str {
            self.0.name
        }

        #[getter]
        fn arguments(&self) -> &[&str] {
            self.0.arguments
        }

        #[getter]
        fn summary(&self) -> &str {
            self.0.summary
        }

        #[getter]
        fn special_values(&self) -> &str {
            self.0.special_values
        }

        /// The text of an example's arguments and of its results.
        #[getter]
        fn example(&self) -> (&str, &str) {
            self.0.example
        }

        fn ufunc<'py>(
            &self,
            py: Python<'py>,
            name: &str,
            doc: &str,
            identity: Option<f64>,
        ) -> PyResult<Bound<'py, PyAny>> {
            numpy::create(py, (name, doc), &self.0.signatures, identity)
        }

        /// Puts this function's loops in the place of those of `ufunc` that have the same types.
        fn replace_loops(&self, ufunc: Bound<PyAny>) -> PyResult<Replaced> {
            let mut loops = Vec::new();
            for signature in &self.0.signatures {
                let types = signature.code.types;
                // SAFETY: the loop is one for its types, and reads no data.
                let old = unsafe { numpy::replace(&ufunc, types, signature.entry)? };
                loops.extend(old.map(|old| (types, old)));
            }
            Ok(Replaced { ufunc: ufunc.unbind(), loops })
        }
    }

    /// The loops that were taken out of a ufunc.
    #[pyclass(frozen)]
    struct Replaced {
        ufunc: Py<PyAny>,
        loops: Vec<(&'static [Type], InnerLoop)>,
    }

    #[pymethods]
    impl Replaced {
        fn restore(&self, py: Python) -> PyResult<()> {
            for &(types, old) in &self.loops {
                // SAFETY: each loop goes back to where it was.
                unsafe { numpy::replace(self.ufunc.bind(py), types, old)? };
            }
            Ok(())
        }
    }
}
