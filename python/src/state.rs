//! An immutable position, which is played by moves as text or by action numbers.

use piecewise_app::depiction;
use piecewise_compiler::{Loaded, LoadedMove};

use piecewise_runtime::engine::{Engine, Mixer, Verdict};
use piecewise_runtime::{Cell, Game as _, Notation, Outcome, within_limits};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use crate::counting;
use crate::errors::{self, PositionError, data, illegal, past_the_limit, within};
use crate::game::Game;
use crate::pickles::reduced;
use crate::signals::Signals;
use crate::spare::Pooled;

/// A position of a game. It is immutable and has no history, so it knows nothing of repetition.
#[pyclass(frozen, module = "piecewise")]
pub struct State {
    /// Its rules.
    #[pyo3(get)]
    pub game: Py<Game>,
    pub now: Pooled,
}

impl State {
    /// `state` must be one whose moves can be listed.
    #[inline]
    pub fn new(game: Py<Game>, state: Loaded) -> Self {
        let now = Pooled::new(&game.get().actions, state);
        Self { game, now }
    }

    fn at(&self, py: Python<'_>, state: Loaded) -> Self {
        Self::new(self.game.clone_ref(py), state)
    }

    fn loaded(&self) -> &Loaded {
        self.now.state()
    }

    /// The position, for what cannot begin in the middle of a move.
    pub fn between_moves(&self) -> PyResult<&Loaded> {
        let fault =
            || PyValueError::new_err("a move is under way; finish it with step() or play() first");
        self.now.begun().is_empty().then(|| self.loaded()).ok_or_else(fault)
    }

    fn parse(&self, text: &str) -> PyResult<LoadedMove> {
        let chosen = self.loaded().parse_move(text).map_err(illegal)?;
        if self.now.meant().is_some_and(|meant| !meant.contains(&chosen)) {
            return Err(illegal(format!(
                "{text} does not go on from the actions that have been taken"
            )));
        }
        Ok(chosen)
    }

    fn caption(&self) -> String {
        let state = self.loaded();
        let to_move = || format!("{} to move", state.describe().player_name(state.turn()));
        let status = self.now.verdict().map_or_else(to_move, |it| depiction::ending(state, it).0);
        format!("{status}: {}", state.position())
    }
}

/// A `piecewise.Outcome`, if there is a verdict.
pub fn outcome<'py>(
    py: Python<'py>,
    state: &Loaded,
    verdict: Option<Verdict>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let Some(verdict) = verdict else { return Ok(None) };
    let (game, (result, reason)) = (state.describe(), depiction::ending(state, verdict));
    let side = |player: u8, is_with: bool| {
        let players =
            (0..game.players().len()).filter(|&it| game.are_allies(it, player.into()) == is_with);
        players.collect::<Vec<_>>()
    };
    let (winners, losers) = match verdict.outcome {
        Outcome::Win(player) => (side(player, true), side(player, false)),
        Outcome::Loss(player) => (Vec::new(), side(player, true)),
        _ => Default::default(),
    };
    data(py, "Outcome", (PyTuple::new(py, winners)?, PyTuple::new(py, losers)?, result, reason))
        .map(Some)
}

pub fn notation(name: Option<&str>) -> PyResult<Option<Notation>> {
    Ok(Some(match name {
        None => return Ok(None),
        Some("numeric") => Notation::Numeric,
        Some("coordinates") => Notation::Coordinates,
        Some("san") => Notation::San,
        Some("draughts") => Notation::Draughts,
        Some(other) => {
            return Err(PyValueError::new_err(format!(
                "notation must be 'coordinates', 'san', 'numeric' or 'draughts', not {other:?}"
            )));
        }
    }))
}

#[pymethods]
impl State {
    /// The index of the player who decides next, or would if the game were not over.
    #[getter]
    fn to_move(&self) -> u8 {
        self.loaded().turn()
    }

    /// The name of the phase that awaits a move, in a game whose turns have phases.
    #[getter]
    fn phase(&self) -> Option<&str> {
        self.loaded().phase()
    }

    /// Whether the next move is a secret until the sealed moves that follow it have been made.
    #[getter]
    fn is_sealed(&self) -> bool {
        self.loaded().is_sealed()
    }

    /// Whether the last royal of the player to move is open to capture.
    #[getter]
    fn in_check(&self) -> bool {
        self.loaded().in_check()
    }

    /// Whether there is an outcome.
    #[getter]
    fn is_over(&self) -> bool {
        self.now.verdict().is_some()
    }

    /// The actions of a move that is under way. The position is still that before the move.
    #[getter]
    fn begun(&self) -> &[usize] {
        self.now.begun()
    }

    /// Every legal move, in the game's own labels or in another notation.
    ///
    /// A draw for lack of progress or by dead material leaves the moves, so ask `is_over`.
    #[pyo3(signature = (notation = None))]
    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        notation: Option<&str>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (state, notation) = (self.loaded(), self::notation(notation)?);
        if self.now.is_plain() && notation.is_none() {
            return PyList::new(
                py,
                self.game.get().texts(py).of(py, state, self.now.completions())?,
            );
        }
        let moves = self.now.meant().unwrap_or_else(|| state.legal_moves().to_vec());
        PyList::new(
            py,
            if moves.is_empty() { Vec::new() } else { state.format_moves(notation, &moves) },
        )
    }

    /// The state after a move, which may be written in any notation.
    #[pyo3(signature = (r#move))]
    fn play(&self, py: Python<'_>, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        let Ok(text) = r#move.cast::<PyString>() else {
            return Err(PyTypeError::new_err(format!(
                "a move is text, not {}; step() takes an action's number",
                r#move.get_type().name()?
            )));
        };
        let game = self.game.get();
        match game.texts(py).action(&self.now, text) {
            Some(number) => Ok(Self {
                game: self.game.clone_ref(py),
                now: self.now.step(&game.actions, number).map_err(illegal)?,
            }),
            None => {
                Ok(self.at(py, self.loaded().play(self.parse(text.to_str()?)?).map_err(illegal)?))
            }
        }
    }

    /// A legal move in the game's own labels, or in another notation.
    #[pyo3(signature = (r#move, notation = None))]
    fn format_move(&self, r#move: &str, notation: Option<&str>) -> PyResult<String> {
        Ok(self.loaded().format_moves(self::notation(notation)?, &[self.parse(r#move)?]).concat())
    }

    /// The legal actions, in rising order. There are none once the game is over.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.game.get().legal_actions(py, &self.now)
    }

    /// The state after an action.
    fn step(&self, py: Python<'_>, action: &Bound<'_, PyAny>) -> PyResult<Self> {
        let now =
            self.now.step(&self.game.get().actions, errors::action(action)?).map_err(illegal)?;
        Ok(Self { game: self.game.clone_ref(py), now })
    }

    /// The actions that make a legal move. Most moves have one, and a chain has one for each jump.
    #[pyo3(signature = (r#move))]
    fn actions_of(&self, r#move: &str) -> PyResult<Vec<usize>> {
        Ok(self.game.get().actions.numbers(self.between_moves()?, &self.parse(r#move)?))
    }

    /// The move that a legal action completes, or `None` if more must follow it.
    fn move_of(&self, action: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        let number = errors::action(action)?;
        self.now.step(&self.game.get().actions, number).map_err(illegal)?;
        let found = self.now.completions().iter().find(|(other, _)| *other as usize == number);
        Ok(found.map(|(_, chosen)| self.loaded().format_move(chosen)))
    }

    /// For each action, whether it is legal.
    #[pyo3(signature = (*, out = None))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.game.get().mask(py, &self.now, out)
    }

    /// The planes that a player sees; by default the one to move.
    #[pyo3(signature = (player = None, *, out = None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        player: Option<i64>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.game.get().observation(py, &self.now, player, out)
    }

    /// How the game ended, or `None` while it goes on.
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        outcome(py, self.loaded(), self.now.verdict())
    }

    /// For each player: 1 for a win, -1 for a loss, and otherwise 0.
    fn rewards(&self) -> Vec<f32> {
        self.game.get().rewards(&self.now)
    }

    /// Each player's score as it stands, in a game that has one.
    fn scores(&self) -> Option<Vec<f64>> {
        (0..self.loaded().describe().players().len()).map(|it| self.loaded().score(it)).collect()
    }

    /// The indices of the player and of the piece on a cell, counted from 0 at the top left.
    fn piece_at(&self, row: i64, column: i64) -> PyResult<Option<(usize, usize)>> {
        let [_, rows, columns] = self.game.get().observations.shape();
        let (row, column) =
            (within("row", row, [0, rows - 1])?, within("column", column, [0, columns - 1])?);
        Ok(self.loaded().piece_at(Cell::new(row as u8, column as u8)))
    }

    /// The position as FEN. It holds any sealed choice.
    fn position(&self) -> String {
        self.loaded().position()
    }

    /// The position as SFEN, if the game has that form.
    fn sfen(&self) -> Option<String> {
        self.loaded().sfen()
    }

    /// A hash of the position without its counters of moves, the same on every platform and in every version.
    fn position_key(&self) -> u64 {
        self.loaded().position_key()
    }

    /// A state of the same game, from FEN, SFEN or the FEN of PDN.
    fn with_position(&self, py: Python<'_>, text: &str) -> PyResult<Self> {
        Ok(self.at(
            py,
            self.loaded()
                .with_position(text)
                .map_err(|why| PositionError::new_err(why.to_string()))?,
        ))
    }

    /// The same game at its start, with the setup in one of its arrangements.
    fn with_arrangement(&self, py: Python<'_>, number: u64) -> PyResult<Self> {
        let count = self.loaded().describe().arrangements();
        let fault = || {
            PositionError::new_err(format!(
                "there is no arrangement {number}; the game has {count}, counted from 0"
            ))
        };
        let start = self.loaded().with_arrangement(number).ok_or_else(fault)?;
        within_limits(|| self.at(py, start)).map_err(past_the_limit)
    }

    /// Counts the sequences of exactly `depth` moves.
    fn perft(&self, py: Python<'_>, depth: i64) -> PyResult<u64> {
        let (start, depth) = (self.between_moves()?, within("depth", depth, [0, 10_000])? as u32);
        Signals::during(py, |signals| within_limits(|| counting::perft(start, depth, signals)))?
            .map_err(past_the_limit)
    }

    /// Plays random games to their ends, or for 10,000 moves.
    #[pyo3(signature = (count, seed = 0))]
    fn playouts<'py>(&self, py: Python<'py>, count: i64, seed: u64) -> PyResult<Bound<'py, PyAny>> {
        let (start, count) =
            (self.between_moves()?, within("count", count, [0, usize::MAX / 2])? as u64);
        let tally = Signals::during(py, |signals| {
            within_limits(|| counting::playouts(start, count, seed, signals))
        })?;
        data(py, "Playouts", tally.map_err(past_the_limit)?)
    }

    /// The board as an SVG file, within a square of `size` pixels.
    #[pyo3(signature = (size = 400))]
    fn svg(&self, size: i64) -> PyResult<String> {
        within("size", size, [100, 10_000])?;
        Ok(depiction::svg(self.loaded(), size as i32))
    }

    fn _repr_html_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        data(py, "figure", (self.svg(400)?, self.caption()))
    }

    fn __str__(&self) -> String {
        format!("{}\n{}", depiction::text(self.loaded()), self.caption())
    }

    fn __repr__(&self) -> String {
        let begun =
            Some(self.now.begun()).filter(|it| !it.is_empty()).map(|it| format!(" after {it:?}"));
        format!(
            "<piecewise.State {} {:?}{}>",
            self.loaded().describe().name(),
            self.position(),
            begun.unwrap_or_default()
        )
    }

    fn __eq__(&self, other: &Self) -> bool {
        *self.now == *other.now
            && self.game.get().actions.viewpoint() == other.game.get().actions.viewpoint()
    }

    fn __hash__(&self) -> u64 {
        Mixer::of(&*self.now)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        reduced(py, "state", (&self.game, self.position(), self.now.begun()))
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyDict>) -> Py<Self> {
        this
    }
}
