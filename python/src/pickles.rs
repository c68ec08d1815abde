//! Pickles name a versioned function in Python, so that later releases still open them.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// What `__reduce__` gives: a function of `piecewise._pickles`, and its arguments.
pub fn reduced<'py>(
    py: Python<'py>,
    kind: &str,
    arguments: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    (py.import("piecewise._pickles")?.getattr(format!("{kind}_v1"))?, arguments).into_pyobject(py)
}
