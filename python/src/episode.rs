//! One game as an agent plays it.

use piecewise_compiler::Loaded;
use piecewise_runtime::engine::Engine;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::errors::{self, illegal, within};
use crate::game::Game;
use crate::pickles::reduced;
use crate::state::{State, outcome};

pub fn most_steps(max_steps: i64) -> PyResult<u32> {
    Ok(within("max_steps", max_steps, [1, u32::MAX as usize])? as u32)
}

/// A game that is played by actions and changes in place. Unlike a state, it heeds repetition and superko.
#[pyclass(module = "piecewise")]
pub struct Episode {
    /// Where it began.
    #[pyo3(get)]
    start: Py<State>,
    /// The actions that have been taken.
    #[pyo3(get)]
    actions: Vec<usize>,
    most_steps: u32,
    inner: piecewise_environment::Episode<Loaded>,
}

impl Episode {
    fn game(&self) -> &Game {
        self.start.get().game.get()
    }
}

/// Where an episode stands, without its history.
pub fn state_of(
    game: Py<Game>,
    episode: &piecewise_environment::Episode<Loaded>,
) -> PyResult<State> {
    let mut state = State::new(game, episode.now().state().clone());
    for &number in episode.now().begun() {
        state.now = state.now.step(&state.game.get().actions, number).map_err(illegal)?;
    }
    Ok(state)
}

#[pymethods]
impl Episode {
    #[new]
    #[pyo3(signature = (start, *, max_steps = 10_000))]
    fn new(start: Py<State>, max_steps: i64) -> PyResult<Self> {
        let (state, most_steps) = (start.get(), most_steps(max_steps)?);
        let inner = piecewise_environment::Episode::new(
            &state.game.get().actions,
            state.between_moves()?.clone(),
        );
        Ok(Self { start, actions: Vec::new(), most_steps, inner: inner.at_most(most_steps) })
    }

    /// Where it stands, without its history.
    #[getter]
    fn state(&self, py: Python<'_>) -> PyResult<State> {
        state_of(self.start.get().game.clone_ref(py), &self.inner)
    }

    /// The index of the player who decides next.
    #[getter]
    fn to_move(&self) -> u8 {
        self.inner.now().state().turn()
    }

    /// Whether the rules have ended it.
    #[getter]
    fn terminated(&self) -> bool {
        self.inner.now().verdict().is_some()
    }

    /// Whether it was cut short, after `max_steps` or at the limit on chains of captures.
    #[getter]
    fn truncated(&self) -> bool {
        self.inner.is_truncated()
    }

    /// The legal actions, in rising order. There are none once it has ended.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.game().legal_actions(py, self.inner.now())
    }

    /// Takes an action.
    fn step(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        let number = errors::action(action)?;
        self.inner.step(&self.start.get().game.get().actions, number).map_err(illegal)?;
        self.actions.push(number);
        Ok(())
    }

    /// For each action, whether it is legal.
    #[pyo3(signature = (*, out = None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.game().mask(py, self.inner.now(), out)
    }

    /// The planes that a player sees; by default the one to move.
    #[pyo3(signature = (player = None, *, out = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.game().observation(py, self.inner.now(), player, out)
    }

    /// How the game ended, or `None` if it has not.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        outcome(py, self.inner.now().state(), self.inner.now().verdict())
    }

    /// For each player: 1 for a win, -1 for a loss, and otherwise 0.
    fn rewards(&self) -> Vec<f32> {
        self.game().rewards(self.inner.now())
    }

    fn __copy__(&self, py: Python<'_>) -> Self {
        Self {
            start: self.start.clone_ref(py),
            actions: self.actions.clone(),
            most_steps: self.most_steps,
            inner: self.inner.clone(),
        }
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyDict>) -> Self {
        self.__copy__(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        reduced(py, "episode", (&self.start, self.most_steps, &self.actions))
    }
}
