//! Lets long work run without the interpreter's lock, and still hear Ctrl-C.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Taking the lock more often would slow the work, or other threads.
const INTERVAL: Duration = Duration::from_millis(50);

pub struct Signals {
    due: Instant,
    raised: Option<PyErr>,
}

impl Signals {
    /// Runs `work` without the lock. What it gives is dropped if a signal's handler has raised.
    pub fn during<T: Send>(
        py: Python<'_>,
        work: impl FnOnce(&mut Self) -> T + Send,
    ) -> PyResult<T> {
        let mut signals = Self { due: Instant::now() + INTERVAL, raised: None };
        let result = py.detach(|| work(&mut signals));
        signals.raised.map_or(Ok(result), Err)
    }

    /// Whether the work should end now.
    pub fn have_raised(&mut self) -> bool {
        if self.raised.is_none() && Instant::now() >= self.due {
            self.raised = Python::attach(|py| py.check_signals()).err();
            self.due = Instant::now() + INTERVAL;
        }
        self.raised.is_some()
    }
}
