//! What Python sees of a `Game`. It stands apart because a game gives states, which hold their game.

use numpy::{PyArray1, PyArrayMethods};
use piecewise_app::{AnyGame, document};
use piecewise_environment::{Symmetry, Viewpoint};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::errors::{self, data};
use crate::game::Game;
use crate::pickles::reduced;
use crate::state::State;

#[pymethods]
impl Game {
    /// The state at the first decision.
    #[getter]
    fn start(this: &Bound<'_, Self>) -> State {
        State::new(this.clone().unbind(), this.get().start.clone())
    }

    /// The name after `game` in the file.
    #[getter]
    fn name(&self) -> &str {
        self.description().name()
    }

    /// The text of the game's `///` comments.
    #[getter]
    fn doc(&self) -> &str {
        self.description().doc()
    }

    /// The players' names in turn order. Elsewhere a player is an index into these.
    #[getter]
    fn players(&self) -> Vec<&str> {
        self.description().players().iter().map(|player| player.name()).collect()
    }

    /// The players of each team. Without teams, each player is one.
    #[getter]
    fn teams(&self) -> Vec<Vec<usize>> {
        let (players, teams) =
            (self.description().players().len(), usize::from(self.description().facts.teams));
        (0..teams).map(|team| (team..players).step_by(teams).collect()).collect()
    }

    /// The names of the types of piece.
    #[getter]
    fn pieces(&self) -> Vec<&str> {
        self.description().pieces().iter().map(|piece| piece.name()).collect()
    }

    /// Whether any choice is made in secret.
    #[getter]
    fn has_sealed_choices(&self) -> bool {
        !self.description().repertoire.secrets.is_empty()
    }

    /// How many arrangements its setup has; 960 in Chess960, and mostly 1.
    #[getter]
    fn arrangements(&self) -> u64 {
        self.description().arrangements()
    }

    /// Whether actions and observations are seen from the player's own side.
    #[getter]
    #[expect(clippy::wrong_self_convention, reason = "it is named for an argument of `load`")]
    fn from_mover(&self) -> bool {
        self.actions.viewpoint() == Viewpoint::Mover
    }

    /// One more than the highest action.
    #[getter]
    fn action_count(&self) -> usize {
        self.actions.count()
    }

    /// What an action stands for when `player` is to move, such as `e7 to e8 as Queen`.
    #[pyo3(signature = (action, player = 0))]
    fn action_name(&self, action: &Bound<'_, PyAny>, player: i64) -> PyResult<String> {
        let found = self.actions.action(errors::action(action)?, self.player(player)?);
        let found = found.ok_or_else(|| errors::illegal(format!("there is no action {action}")))?;
        Ok(found.name(self.description()))
    }

    /// The numbers of planes, rows and columns.
    #[getter]
    fn observation_shape(&self) -> (usize, usize, usize) {
        self.observations.shape().into()
    }

    /// What each plane of an observation shows.
    #[getter]
    fn plane_names(&self) -> &[String] {
        self.observations.names()
    }

    /// The turns and reflections that make no difference to play. The first changes nothing.
    fn symmetries<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let [_, rows, columns] = self.observations.shape();
        let array =
            |indices: &[usize]| PyArray1::from_iter(py, indices.iter().map(|&it| it.cast_signed()));
        let all = Symmetry::all(self.description(), &self.actions).into_iter();
        all.map(|it| {
            data(py, "Symmetry", (array(it.cells()).reshape([rows, columns])?, array(it.actions())))
        })
        .collect()
    }

    /// The rules in plain words, as `text`, `markdown` or one page of `html`.
    #[pyo3(signature = (format = "text"))]
    fn rules(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let write = match format {
            "text" => document::Document::to_text,
            "markdown" => document::Document::to_markdown,
            "html" => document::Document::to_html,
            _ => {
                return Err(PyValueError::new_err(format!(
                    "format must be 'text', 'markdown' or 'html', not {format:?}"
                )));
            }
        };
        Ok(py.detach(|| write(&document::rules(&AnyGame::new(self.start.clone())))))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.start == other.start && self.actions.viewpoint() == other.actions.viewpoint()
    }

    fn __hash__(&self) -> u64 {
        self.description().facts.fingerprint
    }

    fn __repr__(&self) -> String {
        format!("<piecewise.Game {}>", self.name())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        reduced(py, "game", (&self.source, self.from_mover()))
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyDict>) -> Py<Self> {
        this
    }
}
