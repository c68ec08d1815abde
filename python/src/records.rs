//! Saved games, in PGN, PDN and SGF.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use piecewise_compiler::Loaded;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict};

use crate::errors::RecordError;
use crate::game::Game;
use crate::matches::Match;
use crate::state::State;

/// A match as a file holds it, with its tags, comments and variations.
#[pyclass(frozen, module = "piecewise")]
pub struct Record {
    game: Py<Game>,
    inner: piecewise_records::Record<Loaded>,
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (r#match, tags = None))]
    fn new(py: Python<'_>, r#match: &Match, tags: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut inner = piecewise_records::Record::new(r#match.inner.clone());
        for (name, value) in tags.into_iter().flatten() {
            inner.set_tag(name.str()?.to_str()?, value.str()?.to_str()?);
        }
        Ok(Self { game: r#match.game.clone_ref(py), inner })
    }

    /// Its tags, such as `Event`.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.inner.tags().into_py_dict(py)
    }

    /// What was repaired or passed over in the text.
    #[getter]
    fn warnings(&self) -> &[String] {
        self.inner.warnings()
    }

    /// Its main line, to look at or to play on.
    fn to_match(&self, py: Python<'_>) -> Match {
        Match { game: self.game.clone_ref(py), inner: self.inner.as_match().clone() }
    }

    /// In Portable Game Notation, which can hold any game.
    fn to_pgn(&self) -> String {
        self.inner.to_pgn()
    }

    /// In Portable Draughts Notation, if the game is a kind of draughts.
    fn to_pdn(&self) -> Option<String> {
        self.inner.to_pdn()
    }

    /// In the Smart Game Format, if the game is a kind of Go or Hex.
    fn to_sgf(&self) -> Option<String> {
        self.inner.to_sgf()
    }
}

/// A binary file of Python's.
struct File(Py<PyAny>);

impl Read for File {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            let block = self.0.bind(py).call_method1("read", (buffer.len(),))?;
            let bytes = block
                .cast::<PyBytes>()
                .map_err(|_| io::Error::other("the file must be opened in binary mode"))?;
            io::Write::write(&mut buffer, bytes.as_bytes())
        })
    }
}

/// Reads the games of a binary file one at a time, by the rules of `start`.
///
/// A game that cannot be read raises `RecordError`, and the next can still be asked for.
#[pyclass(frozen, module = "piecewise")]
pub struct Records {
    game: Py<Game>,
    inner: Mutex<piecewise_records::Records<Loaded, File>>,
}

#[pymethods]
impl Records {
    #[new]
    fn new(py: Python<'_>, start: &State, file: Py<PyAny>) -> Self {
        Self {
            game: start.game.clone_ref(py),
            inner: piecewise_records::Record::read(start.now.state(), File(file)).into(),
        }
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        let next = py.detach(|| self.inner.lock().unwrap_or_else(PoisonError::into_inner).next());
        let inner = next.transpose().map_err(|why| RecordError::new_err(why.to_string()))?;
        Ok(inner.map(|inner| Record { game: self.game.clone_ref(py), inner }))
    }
}
