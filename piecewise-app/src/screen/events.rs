//! Keys and the mouse, read on a thread of their own.
//!
//! Once the terminal has closed, crossterm's reader never returns. On its own thread it cannot keep
//! the program from noticing that, and ending.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crossterm::event::{self, Event};

use super::TICK;

pub(super) struct Events {
    receiver: Receiver<io::Result<Event>>,
    /// The thread stops when this is dropped, and leaves the input to whoever reads next.
    _interest: Arc<()>,
}

impl Events {
    pub fn start() -> io::Result<Self> {
        let ((sender, receiver), interest) = (mpsc::channel(), Arc::new(()));
        let wanted = Arc::downgrade(&interest);
        // This installs the reader, so that no change of size is missed after the first frame.
        event::poll(Duration::ZERO)?;
        thread::Builder::new().name("events".into()).spawn(move || {
            while wanted.strong_count() > 0 {
                let next =
                    event::poll(TICK).and_then(|is_ready| is_ready.then(event::read).transpose());
                if next.transpose().is_some_and(|next| sender.send(next).is_err()) {
                    break;
                }
            }
        })?;
        Ok(Self { receiver, _interest: interest })
    }

    /// The next event, if one comes within `patience`.
    pub fn next(&self, patience: Duration) -> io::Result<Option<Event>> {
        match self.receiver.recv_timeout(patience) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}
