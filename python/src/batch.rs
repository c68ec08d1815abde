//! Many games that step together, and write into the caller's arrays.

use numpy::PyArrayDescrMethods;
use numpy::{PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods, dtype};
use piecewise_compiler::Loaded;
use piecewise_environment::{ActionError, Steps};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arrays::{given_or_new, writable};
use crate::episode::{most_steps, state_of};
use crate::errors::{data, illegal, within};
use crate::game::Game;
use crate::state::State;

/// At a few kilobytes each, more games would risk an allocation that fails, and that aborts.
const MOST_GAMES: usize = 1 << 20;

/// So many episodes of one game, which step in one call. One that ends begins again at once.
#[pyclass(module = "piecewise")]
pub struct Batch {
    /// Its rules.
    #[pyo3(get)]
    game: Py<Game>,
    inner: piecewise_environment::Batch<Loaded>,
}

type Work<'a> =
    dyn Fn(&mut piecewise_environment::Batch<Loaded>, Steps) -> Result<(), ActionError> + Sync + 'a;

impl Batch {
    /// Runs `work` without the interpreter's lock, on the arrays of `out` or on new ones.
    fn write<'py>(
        &mut self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
        work: &Work,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (game, size) = (self.game.get(), self.inner.size());
        let [planes, rows, columns] = game.observations.shape();
        let shapes: [&[usize]; 4] = [
            &[size, planes, rows, columns],
            &[size, game.actions.count()],
            &[size, game.description().players().len()],
            &[size],
        ];
        let out = if let Some(out) = out {
            out
        } else {
            let (floats, flags) = (
                |shape| given_or_new::<f32>(py, None, shape),
                |shape| given_or_new::<bool>(py, None, shape),
            );
            let players = given_or_new::<u8>(py, None, shapes[3])?;
            data(
                py,
                "Steps",
                (
                    floats(shapes[0])?,
                    flags(shapes[1])?,
                    players,
                    floats(shapes[2])?,
                    flags(shapes[3])?,
                    flags(shapes[3])?,
                ),
            )?
        };
        let arrays = out.cast::<PyTuple>().ok().filter(|arrays| arrays.len() == 6);
        let arrays = arrays.ok_or_else(|| {
            PyTypeError::new_err(
                "out must be the Steps that an earlier call gave, or six such arrays in a tuple",
            )
        })?;
        let mut observations = writable("out.observations", &arrays.get_item(0)?, shapes[0])?;
        let mut masks = writable("out.masks", &arrays.get_item(1)?, shapes[1])?;
        let mut players = writable("out.players", &arrays.get_item(2)?, shapes[3])?;
        let mut rewards = writable("out.rewards", &arrays.get_item(3)?, shapes[2])?;
        let mut terminated = writable("out.terminated", &arrays.get_item(4)?, shapes[3])?;
        let mut truncated = writable("out.truncated", &arrays.get_item(5)?, shapes[3])?;
        let buffers = Steps {
            observations: observations.as_slice_mut()?,
            masks: masks.as_slice_mut()?,
            players: players.as_slice_mut()?,
            rewards: rewards.as_slice_mut()?,
            terminated: terminated.as_slice_mut()?,
            truncated: truncated.as_slice_mut()?,
        };
        py.detach(|| work(&mut self.inner, buffers)).map_err(illegal)?;
        Ok(out)
    }

    /// One number for each game, from any sequence of integers.
    fn numbers(&self, actions: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        let py = actions.py();
        let array = py
            .import("numpy")?
            .call_method1("asarray", (actions,))?
            .cast_into::<PyUntypedArray>()?;
        if array.shape() != [self.inner.size()] {
            let found = PyTuple::new(py, array.shape())?;
            return Err(PyValueError::new_err(format!(
                "actions must have the shape ({},), not {found}",
                self.inner.size()
            )));
        } else if !b"iu".contains(&array.dtype().kind()) {
            return Err(PyTypeError::new_err(format!(
                "actions must be integers, not {}",
                array.dtype()
            )));
        }
        // A copy is aligned and contiguous, and no other thread can change it.
        let copy = array
            .call_method1("astype", (dtype::<i64>(py),))?
            .cast_into::<PyArray1<i64>>()?
            .readonly();
        let number = |(game, &number): (usize, &i64)| {
            usize::try_from(number)
                .map_err(|_| illegal(format!("game {game}: there is no action {number}")))
        };
        copy.as_slice()?.iter().enumerate().map(number).collect()
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (start, size, *, threads = 1, max_steps = 10_000, seed = 0))]
    fn new(
        py: Python<'_>,
        start: &State,
        size: i64,
        threads: i64,
        max_steps: i64,
        seed: u64,
    ) -> PyResult<Self> {
        let (size, threads) =
            (within("size", size, [1, MOST_GAMES])?, within("threads", threads, [1, 1024])?);
        let (state, viewpoint, most) =
            (start.between_moves()?, start.game.get().actions.viewpoint(), most_steps(max_steps)?);
        let made = py.detach(|| {
            piecewise_environment::Batch::new(state, size, viewpoint)
                .map(|it| it.at_most(most).threads(threads).seed(seed))
        });
        Ok(Self {
            game: start.game.clone_ref(py),
            inner: made.map_err(|why| PyValueError::new_err(why.to_string()))?,
        })
    }

    /// Begins every game again.
    #[pyo3(signature = (*, out = None))]
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.write(py, out, &|batch, buffers| {
            batch.reset();
            batch.observe(buffers);
            Ok(())
        })
    }

    /// Takes one action in each game. If any is illegal, no game changes.
    ///
    /// With `out`, it writes into the arrays that an earlier call gave, which is faster.
    #[pyo3(signature = (actions, *, out = None))]
    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let numbers = self.numbers(actions)?;
        self.write(actions.py(), out, &|batch, buffers| batch.step(&numbers, buffers))
    }

    /// For each game, one of its legal actions, each as likely as the next.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(
            py,
            self.inner.random_actions().map(|number| number.cast_signed() as i64),
        )
    }

    /// Where one of the games stands, without its history.
    fn state(&self, py: Python<'_>, index: i64) -> PyResult<State> {
        state_of(
            self.game.clone_ref(py),
            &self.inner.episodes()[within("index", index, [0, self.inner.size() - 1])?],
        )
    }

    fn __len__(&self) -> usize {
        self.inner.size()
    }
}
