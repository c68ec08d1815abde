//! Runs the computer on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, panic};

use crate::any_game::AnyGame;
use piecewise_computer::Computer;
use piecewise_runtime::{Match, MoveDetails};

/// A search in progress. Dropping it cancels it.
pub(super) struct SearchThread {
    thread: Option<JoinHandle<Option<MoveDetails>>>,
    is_cancelled: Arc<AtomicBool>,
    started: Instant,
}

impl SearchThread {
    /// A reply that came sooner would be hard to follow.
    const LEAST_TIME: Duration = Duration::from_millis(400);
    /// A deep search keeps a list of moves and a state on the stack for each ply.
    const STACK_BYTES: usize = 64 << 20;

    pub fn start(computer: Computer, game: Match<AnyGame>) -> io::Result<Self> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_cancelled);
        let think =
            move || AnyGame::choose_until(&computer, &game, || flag.load(Ordering::Relaxed));
        let thread =
            Builder::new().name("computer".into()).stack_size(Self::STACK_BYTES).spawn(think)?;
        Ok(Self { thread: Some(thread), is_cancelled, started: Instant::now() })
    }

    pub fn is_ready(&self) -> bool {
        self.started.elapsed() >= Self::LEAST_TIME && self.is_finished()
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Makes it settle for the best move so far.
    pub fn hurry(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn wait(mut self) -> Option<MoveDetails> {
        self.thread.take()?.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.hurry();
    }
}
