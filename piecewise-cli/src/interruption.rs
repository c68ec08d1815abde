//! Lets a long run end in good order at Ctrl-C.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

const INTERRUPTED: u8 = 130;

pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// A second signal ends the program at once, and so does the first if it cannot be caught.
    pub fn watch() -> Self {
        let has_come = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            _ = flag::register_conditional_default(signal, Arc::clone(&has_come));
            _ = flag::register(signal, Arc::clone(&has_come));
        }
        Self(has_come)
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn status(&self) -> ExitCode {
        if self.has_come() { INTERRUPTED.into() } else { ExitCode::SUCCESS }
    }
}
