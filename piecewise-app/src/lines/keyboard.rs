//! Lines of input, from a pipe or from a person who may press Ctrl-C instead.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::console::read_line;
use crate::interrupts::Interrupts;

/// How often Ctrl-C is looked for.
pub(super) const TICK: Duration = Duration::from_millis(10);

pub(super) enum Input {
    Line(String),
    End,
    Interrupt,
}

pub(super) struct Keyboard {
    /// Absent if the input is piped.
    interrupts: Option<Interrupts>,
    /// A signal does not cut a read short, so each is made on a thread, and may outlast a call.
    reading: Option<Receiver<io::Result<Option<String>>>>,
}

impl Keyboard {
    pub fn new() -> io::Result<Self> {
        let interrupts = io::stdin().is_terminal().then(Interrupts::watch).transpose()?;
        Ok(Self { interrupts, reading: None })
    }

    pub fn has_person(&self) -> bool {
        self.interrupts.is_some()
    }

    /// Says whether Ctrl-C is to be reported, or is to end the program.
    pub fn report_interrupts(&self, is_wanted: bool) {
        self.interrupts.iter().for_each(|interrupts| interrupts.hold_back(is_wanted));
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupts.as_ref().is_some_and(Interrupts::take)
    }

    /// Reads a line that the terminal does not show, from the moment that `prompt` can be seen.
    pub fn read_hidden(&mut self, prompt: impl FnOnce() -> io::Result<()>) -> io::Result<Input> {
        // Otherwise Ctrl-C would leave the terminal mute.
        self.report_interrupts(true);
        set_echo(false);
        let input = prompt().and_then(|()| self.read());
        set_echo(true);
        input
    }

    pub fn read(&mut self) -> io::Result<Input> {
        let input = |line: Option<String>| line.map_or(Input::End, Input::Line);
        if !self.has_person() {
            return read_line(&mut io::stdin().lock()).map(input);
        }
        let reading = self.reading.take().map_or_else(start_reading, Ok)?;
        while !self.is_interrupted() {
            match reading.recv_timeout(TICK) {
                Ok(line) => return line.map(input),
                Err(RecvTimeoutError::Disconnected) => return Ok(Input::End),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        self.reading = Some(reading);
        Ok(Input::Interrupt)
    }
}

#[cfg(unix)]
fn set_echo(is_on: bool) {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    // Input that is no terminal has no echo.
    if let Ok(mut modes) = tcgetattr(io::stdin()) {
        modes.local_modes.set(LocalModes::ECHO, is_on);
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
    }
}

#[cfg(not(unix))]
fn set_echo(_: bool) {}

fn start_reading() -> io::Result<Receiver<io::Result<Option<String>>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(read_line(&mut io::stdin().lock())))?;
    Ok(receiver)
}
