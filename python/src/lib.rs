//! The extension module `halfulp._native`, from which the Python package makes its ufuncs.

#[macro_use]
mod loops;
mod all_or_nothing;
mod call;
mod float16;
mod integer_argument;
mod numpy;
mod patch;
mod records;
mod scalars;
mod type_resolution;

#[pyo3::pymodule]
mod _native {
    use crate::records::{self, Record};
    use crate::{numpy, patch};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::patch::{Patch, replace_global, unpatch_numpy};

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

        /// Has every patch put this function's loops in the place of those of `ufunc`.
        fn replace_loops(&self, ufunc: Bound<PyAny>) -> PyResult<()> {
            // SAFETY: a signature's loop reads no data.
            self.0
                .signatures
                .iter()
                .try_for_each(|it| unsafe { patch::replace_loop(&ufunc, it.into()) })
        }
    }
}
