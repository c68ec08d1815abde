//! A game with its moves, and the computer's choice in one.

use std::path::PathBuf;
use std::time::Duration;

use piecewise_compiler::Loaded;
use piecewise_computer::{Computer, Weights};
use piecewise_runtime::Game as _;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::{WeightsError, illegal, within};
use crate::game::Game;
use crate::pickles::reduced;
use crate::signals::Signals;
use crate::state::{self, State};

/// A game with the moves that led to it, which repetition, the computer and records need. It changes in place.
#[pyclass(module = "piecewise")]
pub struct Match {
    pub game: Py<Game>,
    pub inner: piecewise_runtime::Match<Loaded>,
}

/// The fields of a `piecewise.Computer`.
#[derive(FromPyObject)]
struct Settings {
    level: Option<i64>,
    nodes: Option<i64>,
    seconds: Option<f64>,
    seed: u64,
    threads: i64,
    weights: Option<PathBuf>,
}

impl Settings {
    fn computer(self, game: &Game) -> PyResult<Computer> {
        let computer = match (self.level, self.nodes, self.seconds) {
            (Some(_), Some(_), _) => {
                return Err(PyValueError::new_err("give a level or nodes, not both"));
            }
            (Some(level), ..) => Computer::with_level(within("level", level, [1, 10])? as u8),
            (_, Some(nodes), _) => {
                Computer::with_nodes(within("nodes", nodes, [1, usize::MAX / 2])? as u64)
            }
            (.., Some(_)) => Computer::with_nodes(u64::MAX),
            _ => Computer::with_level(5),
        };
        let computer = match self.seconds {
            Some(seconds) if seconds > 0.0 && seconds <= 1e6 => {
                computer.at_most(Duration::from_secs_f64(seconds))
            }
            Some(seconds) => {
                return Err(PyValueError::new_err(format!(
                    "seconds must be above 0 and at most a million, not {seconds}"
                )));
            }
            None => computer,
        };
        let open = |path: PathBuf| match path.to_str() {
            Some("shipped") => Weights::shipped(game.description())
                .ok_or_else(|| format!("no weights are shipped for {}", game.description().name())),
            _ => Weights::open(game.description(), path).map_err(|why| why.to_string()),
        };
        let weights = self.weights.map(open).transpose().map_err(WeightsError::new_err)?;
        Ok(computer
            .seed(self.seed)
            .threads(within("threads", self.threads, [1, 256])?)
            .weights(weights))
    }
}

#[pymethods]
impl Match {
    #[new]
    fn new(py: Python<'_>, start: &State) -> PyResult<Self> {
        Ok(Self {
            game: start.game.clone_ref(py),
            inner: piecewise_runtime::Match::new(start.between_moves()?.clone()),
        })
    }

    /// The state after the latest move.
    #[getter]
    fn state(&self, py: Python<'_>) -> State {
        State::new(self.game.clone_ref(py), self.inner.state().clone())
    }

    /// The first state, and then the state after each move.
    fn states(&self, py: Python<'_>) -> Vec<State> {
        self.inner
            .states()
            .iter()
            .map(|it| State::new(self.game.clone_ref(py), it.clone()))
            .collect()
    }

    /// The moves that have been made.
    #[pyo3(signature = (notation = None))]
    fn moves(&self, notation: Option<&str>) -> PyResult<Vec<String>> {
        let (notation, made) = (state::notation(notation)?, self.inner.moves().chunks(1));
        Ok(self
            .inner
            .states()
            .iter()
            .zip(made)
            .flat_map(|(state, chosen)| state.format_moves(notation, chosen))
            .collect())
    }

    /// The state's legal moves, without any that superko forbids.
    #[pyo3(signature = (notation = None))]
    fn legal_moves(&self, notation: Option<&str>) -> PyResult<Vec<String>> {
        Ok(self.inner.state().format_moves(state::notation(notation)?, &self.inner.legal_moves()))
    }

    /// Makes a move.
    #[pyo3(signature = (r#move))]
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.inner.play(self.inner.state().parse_move(r#move).map_err(illegal)?).map_err(illegal)
    }

    /// Takes back the latest move, and returns it.
    fn undo(&mut self) -> Option<String> {
        self.inner.undo().map(|chosen| self.inner.state().format_move(&chosen))
    }

    /// How the game ended, repetition included, or `None` while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        state::outcome(py, self.inner.state(), self.inner.verdict())
    }

    #[pyo3(name = "_choose")]
    fn choose(&self, py: Python<'_>, computer: Settings) -> PyResult<Option<String>> {
        let computer = computer.computer(self.game.get())?;
        let chosen = Signals::during(py, |signals| {
            computer.choose_until(&self.inner, || signals.have_raised())
        })?;
        Ok(chosen.map(|chosen| self.inner.state().format_move(&chosen)))
    }

    fn __len__(&self) -> usize {
        self.inner.moves().len()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let start = State::new(self.game.clone_ref(py), self.inner.states()[0].clone());
        reduced(py, "match", (start, self.moves(None)?))
    }
}
