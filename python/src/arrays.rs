//! Checks the arrays that callers hand over to be written to.

use numpy::{
    Element, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods, dtype,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

/// `out`, or else a new array.
pub fn given_or_new<'py, T: Element>(
    py: Python<'py>,
    out: Option<Bound<'py, PyAny>>,
    shape: &[usize],
) -> PyResult<Bound<'py, PyAny>> {
    // Through Python, a lack of memory is an exception.
    out.map_or_else(|| py.import("numpy")?.call_method1("empty", (shape, dtype::<T>(py))), Ok)
}

/// Borrows `array`, if it has this type and shape and lies in one piece.
pub fn writable<'py, T: Element>(
    name: &str,
    array: &Bound<'py, PyAny>,
    shape: &[usize],
) -> PyResult<PyReadwriteArrayDyn<'py, T>> {
    let py = array.py();
    let Ok(typed) = array.cast::<PyArrayDyn<T>>() else {
        let found = match array.cast::<PyUntypedArray>() {
            Ok(other) => format!("one of {}", other.dtype()),
            Err(_) => array.get_type().name()?.to_string(),
        };
        return Err(PyTypeError::new_err(format!(
            "{name} must be a NumPy array of {}, not {found}",
            dtype::<T>(py)
        )));
    };
    let fault = if typed.shape() != shape {
        format!(
            "must have the shape {}, not {}",
            PyTuple::new(py, shape)?,
            PyTuple::new(py, typed.shape())?
        )
    } else if !typed.is_c_contiguous() || !typed.is_aligned() {
        "must be aligned and contiguous, in C order".into()
    } else if let Ok(borrowed) = typed.try_readwrite() {
        return Ok(borrowed);
    } else {
        "is read-only, or shares memory with an array that is being written".into()
    };
    Err(PyValueError::new_err(format!("{name} {fault}")))
}
