//! Play in a terminal, a line at a time.

mod board;
mod lines;
mod prose;
mod symbols;

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::process::ExitCode;
use std::{env, fmt};

use clap::{Args, Command, FromArgMatches};

use crate::Game;
use crate::notation::printable;

/// The flags that `piecewise play` and every embedded game share.
#[derive(Args, Clone, Debug, Default)]
#[command(about = None, long_about = None)]
pub struct PlayOptions {
    /// Start from this position
    #[arg(long, value_name = "FEN")]
    pub position: Option<String>,
    /// Never use colour; NO_COLOR and TERM=dumb do the same
    #[arg(long)]
    #[expect(clippy::doc_markdown, reason = "this is the text of `--help`")]
    pub no_color: bool,
}

/// Plays a game in the terminal, as the whole of a `main` function.
///
/// It reads the program's arguments, which are the flags of `piecewise play`. The exit status is
/// 0 at `quit` or the end of input, 1 for a bad position and 2 for bad usage.
#[expect(clippy::needless_pass_by_value, reason = "`run(Game::new())` reads best")]
pub fn run<G: Game>(start: G) -> ExitCode {
    let game = start.description();
    let command = PlayOptions::augment_args(Command::new("game"));
    let matches = command.about(format!("Play {}", game.name())).try_get_matches();
    match matches.and_then(|matches| PlayOptions::from_arg_matches(&matches)) {
        Ok(options) => play(&start, &options),
        Err(usage) => {
            // Nothing more can be said if even this cannot be printed.
            let _ = usage.print();
            ExitCode::from(if usage.use_stderr() { 2 } else { 0 })
        }
    }
}

/// Plays a game on standard input and output.
pub fn play<G: Game>(start: &G, options: &PlayOptions) -> ExitCode {
    starting_at(start, options.position.as_deref(), |start| {
        let screen = lines::Screen {
            output: &mut io::stdout().lock(),
            colour: io::stdout().is_terminal() && allows_colour() && !options.no_color,
            prompts: io::stdin().is_terminal(),
        };
        finish(lines::play(start.clone(), &mut io::stdin().lock(), screen))
    })
}

/// Runs `job` on the position that `--position` gave, if it gave one, or else on `start`.
pub fn starting_at<G: Game>(
    start: &G,
    position: Option<&str>,
    job: impl FnOnce(&G) -> ExitCode,
) -> ExitCode {
    match position.map(|text| start.with_position(text)).transpose() {
        Ok(state) => job(state.as_ref().unwrap_or(start)),
        Err(error) => fail(format_args!("bad position: {error}")),
    }
}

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

/// Reports bad input.
pub fn fail(message: impl fmt::Display) -> ExitCode {
    complain(message);
    ExitCode::FAILURE
}

fn complain(message: impl fmt::Display) {
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "error: {}", printable(&message.to_string()));
}
