//! The exceptions of `piecewise._data`, and checks of arguments that raise them.

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(piecewise._data, IllegalMoveError);
pyo3::import_exception!(piecewise._data, LimitError);
pyo3::import_exception!(piecewise._data, PositionError);
pyo3::import_exception!(piecewise._data, RecordError);
pyo3::import_exception!(piecewise._data, WeightsError);

/// An instance of one of the classes in `piecewise._data`.
pub fn data<'py>(
    py: Python<'py>,
    class: &str,
    arguments: impl pyo3::call::PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("piecewise._data")?.getattr(class)?.call1(arguments)
}

pub fn illegal(why: impl ToString) -> PyErr {
    IllegalMoveError::new_err(why.to_string())
}

pub fn past_the_limit(why: piecewise_runtime::LimitError) -> PyErr {
    LimitError::new_err(why.to_string())
}

/// The number of an action, which may come as any kind of integer.
#[inline]
pub fn action(number: &Bound<'_, PyAny>) -> PyResult<usize> {
    number.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(number.py()) {
            illegal(format!("there is no action {number}"))
        } else {
            error
        }
    })
}

/// `value`, if it is from `least` to `most`.
pub fn within(name: &str, value: i64, [least, most]: [usize; 2]) -> PyResult<usize> {
    let fitting = usize::try_from(value).ok().filter(|value| (least..=most).contains(value));
    fitting.ok_or_else(|| {
        PyValueError::new_err(format!("{name} must be from {least} to {most}, not {value}"))
    })
}
