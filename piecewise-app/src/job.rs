//! Work on a thread of its own, so that the screen or the window goes on answering.

use std::io;
use std::panic;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

/// Searches and the compiler both recurse.
const STACK_BYTES: usize = 64 << 20;

/// To drop it is to lose interest: the thread runs on, and its result goes nowhere.
pub struct Job<T> {
    thread: Option<JoinHandle<()>>,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> io::Result<Self> {
        let (sender, result) = mpsc::channel();
        let thread =
            Builder::new().stack_size(STACK_BYTES).spawn(move || drop(sender.send(work())))?;
        Ok(Self { thread: Some(thread), result })
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// The result, if it comes within `patience`. It is given once.
    pub fn take(&mut self, patience: Duration) -> Option<T> {
        match self.result.recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                self.thread.take()?.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
                None
            }
        }
    }
}
