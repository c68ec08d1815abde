//! A game's rules, with the tables that all its states share.

use pyo3::call::PyCallArgs;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use piecewise_compiler::{BUNDLED, Compilation, Loaded, Style};
use piecewise_environment::{ActionState, Actions, Observations, Viewpoint};
use piecewise_runtime::Description;
use piecewise_runtime::engine::{Engine, SmallVec};
use pyo3::prelude::*;
use pyo3::sync::OnceLockExt;
use pyo3::types::{PyBytes, PyInt, PyList, PyTuple};

use crate::arrays::{given_or_new, writable};
use crate::errors::{data, within};
use crate::move_texts::MoveTexts;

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
    pub source: Py<PyTuple>,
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

    pub fn player(&self, player: i64) -> PyResult<usize> {
        within("player", player, [0, self.description().players().len() - 1])
    }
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
