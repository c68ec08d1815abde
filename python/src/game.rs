//! A game's rules, with the tables that all its states share.

use pyo3::call::PyCallArgs;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use numpy::{PyArray1, PyArrayMethods};
use piecewise_app::{AnyGame, document};
use piecewise_compiler::{BUNDLED, Compilation, Loaded, Style};
use piecewise_environment::{ActionState, Actions, Observations, Symmetry, Viewpoint};
use piecewise_runtime::Description;
use piecewise_runtime::engine::{Engine, SmallVec};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::OnceLockExt;
use pyo3::types::{PyBytes, PyDict, PyInt, PyList, PyTuple};

use crate::arrays::{given_or_new, writable};
use crate::errors::{self, data, within};
use crate::move_texts::MoveTexts;
use crate::state::State;

/// A game's name, players and pieces, and how its actions and observations are laid out.
#[pyclass(frozen, module = "piecewise")]
pub struct Game {
    pub start: Loaded,
    pub actions: Actions,
    pub observations: Observations,
    texts: OnceLock<MoveTexts>,
    /// Each action's number, made once.
    integers: Vec<Py<PyInt>>,
    /// How to compile it again: the name of its file, and what each file held.
    source: Py<PyTuple>,
    /// The compiler's warnings.
    #[pyo3(get)]
    warnings: Py<PyTuple>,
}

/// The name of each bundled game.
#[pyfunction]
pub fn bundled_games() -> Vec<&'static str> {
    BUNDLED.iter().map(|&(stem, _)| stem).collect()
}

/// Compiles a bundled game, or else a file.
#[pyfunction]
pub fn compile_file(
    py: Python<'_>,
    path: PathBuf,
    is_bundled: bool,
    from_mover: bool,
) -> PyResult<Game> {
    match BUNDLED.iter().find(|(stem, _)| is_bundled && path.as_os_str() == *stem) {
        Some((stem, text)) => compile_text(py, &format!("{stem}.game"), text, from_mover),
        None => Game::new(py, &path, || Compilation::of_file(&path), from_mover),
    }
}

/// Compiles rules that name no other file than a bundled one.
#[pyfunction]
pub fn compile_text(py: Python<'_>, name: &str, text: &str, from_mover: bool) -> PyResult<Game> {
    compile_contents(py, name.into(), [(name.into(), text.into())].into(), from_mover)
}

/// Compiles a file from `contents`, which hold it and any others that it names.
#[pyfunction]
pub fn compile_contents(
    py: Python<'_>,
    path: PathBuf,
    contents: BTreeMap<PathBuf, Vec<u8>>,
    from_mover: bool,
) -> PyResult<Game> {
    Game::new(py, &path, || Compilation::of_contents(&path, contents), from_mover)
}

/// The fields of each `piecewise.Diagnostic`.
fn diagnostics(compilation: &Compilation) -> Vec<impl for<'py> PyCallArgs<'py> + Send + use<>> {
    let all = compilation.diagnostics().iter().cloned().map(|fault| {
        let (place, rendered) =
            (compilation.location(&fault), compilation.render(&fault, Style::Plain));
        let (code, file, is_error) =
            (fault.code.to_string(), place.file.to_owned(), fault.is_error());
        (
            code,
            fault.path,
            file,
            place.line,
            place.column,
            fault.message,
            fault.help,
            rendered,
            is_error,
        )
    });
    all.collect()
}

impl Game {
    fn new(
        py: Python<'_>,
        path: &Path,
        compile: impl FnOnce() -> Compilation + Send,
        from_mover: bool,
    ) -> PyResult<Self> {
        let (start, faults, contents) = py.detach(|| {
            let compilation = compile();
            (compilation.load(), diagnostics(&compilation), compilation.contents().clone())
        });
        let faults = faults.into_iter().map(|fields| data(py, "Diagnostic", fields));
        let diagnostics = PyTuple::new(py, faults.collect::<PyResult<Vec<_>>>()?)?;
        let Some(start) = start else {
            return Err(PyErr::from_value(data(py, "RulesError", (diagnostics,))?));
        };
        let (game, viewpoint) =
            (start.describe(), if from_mover { Viewpoint::Mover } else { Viewpoint::Fixed });
        let (actions, observations) =
            py.detach(|| (Actions::new(game, viewpoint), Observations::new(game, viewpoint)));
        let files =
            contents.iter().map(|(path, bytes)| (path.as_os_str(), PyBytes::new(py, bytes)));
        Ok(Self {
            integers: (0..actions.count()).map(|number| PyInt::new(py, number).unbind()).collect(),
            source: (path.as_os_str(), PyTuple::new(py, files)?).into_pyobject(py)?.unbind(),
            warnings: diagnostics.unbind(),
            texts: OnceLock::new(),
            start,
            actions,
            observations,
        })
    }

    pub fn description(&self) -> &Description {
        self.start.describe()
    }

    pub fn texts(&self, py: Python<'_>) -> &MoveTexts {
        self.texts
            .get_or_init_py_attached(py, || MoveTexts::new(py, self.description(), &self.actions))
    }

    /// In rising order.
    #[inline]
    pub fn legal_actions<'py>(
        &self,
        py: Python<'py>,
        now: &ActionState<Loaded>,
    ) -> PyResult<Bound<'py, PyList>> {
        let mut room = SmallVec::<[u32; 256]>::from_elem(0, now.count_actions());
        let numbers = &mut room[..];
        now.legal_actions().enumerate().for_each(|(index, number)| numbers[index] = number as u32);
        sort(numbers);
        PyList::new(py, numbers.iter().map(|&number| &self.integers[number as usize]))
    }

    pub fn mask<'py>(
        &self,
        py: Python<'py>,
        now: &ActionState<Loaded>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let shape = [self.actions.count()];
        let out = given_or_new::<bool>(py, out, &shape)?;
        now.write_mask(writable("out", &out, &shape)?.as_slice_mut()?);
        Ok(out)
    }

    pub fn observation<'py>(
        &self,
        py: Python<'py>,
        now: &ActionState<Loaded>,
        player: Option<i64>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (shape, player) =
            (self.observations.shape(), self.player(player.unwrap_or(now.state().turn().into()))?);
        let out = given_or_new::<f32>(py, out, &shape)?;
        self.observations.write(now, player, writable("out", &out, &shape)?.as_slice_mut()?);
        Ok(out)
    }

    pub fn rewards(&self, now: &ActionState<Loaded>) -> Vec<f32> {
        (0..self.description().players().len()).map(|player| now.reward(player)).collect()
    }

    fn player(&self, player: i64) -> PyResult<usize> {
        within("player", player, [0, self.description().players().len() - 1])
    }
}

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

/// What `__reduce__` gives: a function of `piecewise._pickles`, and its arguments.
pub fn reduced<'py>(
    py: Python<'py>,
    kind: &str,
    arguments: impl IntoPyObject<'py>,
) -> PyResult<Bound<'py, PyTuple>> {
    (py.import("piecewise._pickles")?.getattr(format!("{kind}_v1"))?, arguments).into_pyobject(py)
}

/// Sorts different numbers. A few are each put after those that are less, which takes no branches.
#[inline]
fn sort(numbers: &mut [u32]) {
    const FEW: usize = 48;
    if numbers.is_sorted() || numbers.len() > FEW {
        return numbers.sort_unstable();
    }
    let mut all = [i32::MAX; FEW];
    all.iter_mut().zip(&*numbers).for_each(|(slot, number)| *slot = number.cast_signed());
    for &number in &all[..numbers.len()] {
        let less: u32 = all.iter().map(|&other| u32::from(other < number)).sum();
        numbers[less as usize] = number.cast_unsigned();
    }
}
