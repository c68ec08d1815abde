//! `piecewise` with no command, in the line mode: asks which game to play.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use piecewise_app::{DisplayOptions, PlayOptions, finish, read_line};
use piecewise_compiler::BUNDLED;

use crate::games::{listing, play};

pub fn run(display: DisplayOptions) -> ExitCode {
    match ask() {
        Ok(Some(answer)) => {
            let numbered =
                answer.parse().ok().and_then(|number: usize| BUNDLED.get(number.checked_sub(1)?));
            let name = numbered.map_or(answer.as_str(), |(stem, _)| stem);
            play(Path::new(name), &PlayOptions { display, ..PlayOptions::default() })
        }
        Ok(None) => ExitCode::SUCCESS,
        Err(error) => finish(Err(error)),
    }
}

/// `None` if the person wants no game.
fn ask() -> io::Result<Option<String>> {
    let mut output = io::stdout().lock();
    for (number, line) in (1..).zip(listing()) {
        writeln!(output, "{number:>2}  {line}")?;
    }
    loop {
        writeln!(output, "Type a game's number or name, the path of a .game file, or quit.")?;
        match read_line(&mut io::stdin().lock())? {
            Some(answer) if answer.is_empty() => {}
            answer => return Ok(answer.filter(|answer| !answer.eq_ignore_ascii_case("quit"))),
        }
    }
}
