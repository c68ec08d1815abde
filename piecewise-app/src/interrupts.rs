//! Ctrl-C where the terminal turns it into a signal: in the line mode, and behind the window.
//!
//! While there is nothing to lose it ends the program as usual. Otherwise it is only noted, so that
//! the front end can ask first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// The status with which shells report Ctrl-C.
pub(super) const INTERRUPTED: u8 = 130;

pub(super) struct Interrupts {
    is_fatal: Arc<AtomicBool>,
    has_come: Arc<AtomicBool>,
}

impl Interrupts {
    pub fn watch() -> io::Result<Self> {
        let (is_fatal, has_come) = (Arc::new(AtomicBool::new(true)), Arc::default());
        flag::register_conditional_default(SIGINT, Arc::clone(&is_fatal))?;
        flag::register(SIGINT, Arc::clone(&has_come))?;
        Ok(Self { is_fatal, has_come })
    }

    pub fn hold_back(&self, is_held: bool) {
        self.is_fatal.store(!is_held, Ordering::SeqCst);
    }

    /// Whether one has come since this was last asked.
    pub fn take(&self) -> bool {
        self.has_come.swap(false, Ordering::SeqCst)
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.hold_back(false);
    }
}
