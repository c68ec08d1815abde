//! Standard input, standard error and exit statuses.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::{env, fmt};

use piecewise_runtime::notation::printable;

/// The next line without the space around it, or `None` at the end of the input.
///
/// # Errors
///
/// Fails if the input does, or if a line is so long that it might never end.
pub fn read_line(input: &mut dyn BufRead) -> io::Result<Option<String>> {
    const MAX_BYTES: usize = 1 << 16;
    let mut bytes = Vec::new();
    let length = input.take(MAX_BYTES as u64).read_until(b'\n', &mut bytes)?;
    if length == MAX_BYTES {
        return Err(io::Error::other("a line of input is longer than 64 KiB"));
    }
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}

/// Whether the environment lets a terminal show colour.
pub fn allows_colour() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// The exit status after some output. A reader that has gone away is no failure.
pub fn finish(result: io::Result<()>) -> ExitCode {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => fail(error),
        _ => ExitCode::SUCCESS,
    }
}

/// Prints the help that was asked for, or what is wrong with the arguments.
pub fn show_usage(usage: &clap::Error) -> ExitCode {
    let printed = usage.print().and_then(|()| io::stdout().flush());
    if usage.use_stderr() { ExitCode::from(2) } else { finish(printed) }
}

/// Reports bad input.
pub fn fail(message: impl fmt::Display) -> ExitCode {
    complain(message);
    ExitCode::FAILURE
}

/// Writes an error on standard error.
pub fn complain(message: impl fmt::Display) {
    report("error", message);
}

/// Writes a warning on standard error.
pub fn warn(message: impl fmt::Display) {
    report("warning", message);
}

fn report(severity: &str, message: impl fmt::Display) {
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "{severity}: {}", printable(&message.to_string()));
}
