//! The extension module `halfulp._native`, from which the Python package makes its ufuncs.

mod all_or_nothing;
mod bounds;
mod call;
mod complex;
mod fuse;
mod inner_loop;
mod integer_argument;
mod loops;
mod numpy;
mod own_class;
mod patch;
mod reductions;
mod running_total;
mod selection;
mod type_resolution;
mod vectorcall;

#[pyo3::pymodule]
mod _native {
    use crate::loops::{Loop, Table};
    use crate::numpy;
    use halfulp::bindings::{self, FUNCTIONS};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::bounds::in_default_mode;
    #[pymodule_export]
    use crate::complex::replace_complex_loops;
    #[pymodule_export]
    use crate::fuse::{Program, Traced, Tracer, errstate};
    #[pymodule_export]
    use crate::own_class::give_own_class;
    #[pymodule_export]
    use crate::patch::{
        Library, Patch, call_patched, replace_global, replace_loop, unpatch_numpy, unpatch_scipy,
    };
    #[pymodule_export]
    use crate::reductions::along_rows;
    #[pymodule_export]
    use crate::selection::indexed::try_at;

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

    /// Every function of the correctly rounded tier, or of the fast one. Those that only the complex table
    /// has come last.
    #[pyfunction]
    fn functions(fast: bool) -> Vec<Function> {
        let table = if fast { Table::Fast } else { Table::Rounded };
        let name_of = |it: &bindings::Function| it.facts.python.unwrap_or(it.name);
        let loops =
            |(index, it)| Loop::all(index, table).chain(Loop::complex(name_of(it))).collect();
        let others = bindings::complex::FUNCTIONS.iter().map(name_of);
        let others = others.filter(|&name| FUNCTIONS.iter().all(|it| name_of(it) != name));
        let others = others.map(|name| Loop::complex(name).collect());
        FUNCTIONS.iter().enumerate().map(loops).chain(others).map(Function).collect()
    }

    /// Every function that rounds down and up.
    #[pyfunction]
    fn bounds() -> Vec<Function> {
        let loops = |index| Loop::all(index, Table::Bounds).collect();
        (0..bindings::BOUNDS.len()).map(loops).map(Function).collect()
    }

    #[pyclass(frozen)]
    struct Function(Vec<Loop>);

    impl Function {
        fn record(&self) -> &'static bindings::Function {
            self.0[0].function()
        }
    }

    #[pymethods]
    impl Function {
        /// NumPy's or SciPy's.
        #[getter]
        fn name(&self) -> &str {
            self.record().facts.python.unwrap_or(self.c_name())
        }

        /// Without the `c` of a complex function.
        #[getter]
        fn c_name(&self) -> &str {
            &self.record().name[usize::from(self.is_complex())..]
        }

        #[getter]
        fn is_complex(&self) -> bool {
            self.0[0].is_complex()
        }

        /// The complex function that shares the ufunc of this real one.
        #[getter]
        fn complex_twin(&self) -> Option<Self> {
            let loops = Vec::from_iter(self.0.iter().copied().filter(Loop::is_complex));
            (!self.is_complex() && !loops.is_empty()).then_some(Self(loops))
        }

        #[getter]
        fn arguments(&self) -> Vec<&str> {
            self.record().arguments.iter().map(|argument| argument.name).collect()
        }

        #[getter]
        fn results(&self) -> Vec<&str> {
            self.record().results.iter().map(|result| result.name).collect()
        }

        #[getter]
        fn summary(&self) -> &str {
            self.record().summary
        }

        #[getter]
        fn special_values(&self) -> &str {
            self.record().special_values
        }

        /// The text of an example's arguments and of its results.
        #[getter]
        fn example(&self) -> (&str, &str) {
            self.record().example
        }

        fn ufunc<'py>(
            &self,
            py: Python<'py>,
            name: &str,
            doc: &str,
        ) -> PyResult<Bound<'py, PyAny>> {
            numpy::create(py, (name, doc), &self.0)
        }
    }
}
