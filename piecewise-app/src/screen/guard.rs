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
#[cfg(unix)]
use signal_hook::consts::{SIGALRM, SIGHUP, SIGTSTP, SIGUSR1, SIGUSR2, SIGXCPU};
use signal_hook::flag;

#[cfg(unix)]
const OTHER_FATAL_SIGNALS: &[i32] = &[SIGHUP, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];
#[cfg(not(unix))]
const OTHER_FATAL_SIGNALS: &[i32] = &[];

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(super) struct Guard {
    /// The signal that has asked the program to end, or 0.
    signal: Arc<AtomicUsize>,
    must_pause: Arc<AtomicBool>,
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
        let guard = Self { signal: Arc::default(), must_pause: Arc::default() };
        for &signal in TERM_SIGNALS.iter().chain(OTHER_FATAL_SIGNALS) {
            flag::register_usize(signal, guard.signal.clone(), signal.unsigned_abs() as usize)?;
        }
        #[cfg(unix)]
        flag::register(SIGTSTP, guard.must_pause.clone())?;
        take_over()?;
        Ok(guard)
    }

    /// Gives the terminal back for as long as a signal stops the program. True if one did.
    pub fn pause_if_asked(&self, before: impl FnOnce()) -> io::Result<bool> {
        let must_pause = self.must_pause.swap(false, Ordering::Relaxed);
        if must_pause {
            before();
            give_back();
            #[cfg(unix)]
            signal_hook::low_level::emulate_default_handler(SIGTSTP)?;
            take_over()?;
        }
        Ok(must_pause)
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

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
    // Old Windows consoles lack this, and manage without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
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
