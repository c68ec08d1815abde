//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Once};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};
use signal_hook::consts::TERM_SIGNALS;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Guard {
    /// The signal that has asked the program to end, or 0.
    signal: Arc<AtomicUsize>,
}

impl Guard {
    pub fn take() -> io::Result<Self> {
        static HOOK: Once = Once::new();
        // The hook runs before the message is printed, and even where a panic aborts.
        HOOK.call_once(|| {
            let previous = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                give_back();
                previous(info);
            }));
        });
        let guard = Self { signal: Arc::default() };
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register_usize(
                signal,
                guard.signal.clone(),
                signal.unsigned_abs() as usize,
            )?;
        }
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
        // Old Windows consoles lack this, and manage without.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(guard)
    }

    /// The exit status, if a signal or a panic on another thread has ended the program.
    pub fn ending(&self) -> Option<u8> {
        match self.signal.load(Ordering::Relaxed) {
            0 => (!IS_TAKEN.load(Ordering::SeqCst)).then_some(101),
            signal => Some(128 + signal as u8),
        }
    }

    /// Writes to the screen, unless it has been given back.
    pub fn write(bytes: &[u8]) -> io::Result<()> {
        let mut output = io::stdout().lock();
        if IS_TAKEN.load(Ordering::SeqCst) {
            output.write_all(bytes)?;
        }
        output.flush()
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    let mut output = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // Each step is tried, whatever became of the one before.
        let _ = execute!(output, DisableBracketedPaste);
        let _ = execute!(
            output,
            DisableMouseCapture,
            ResetColor,
            EnableLineWrap,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
