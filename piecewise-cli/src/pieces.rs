//! `piecewise list` and `piecewise piece`.

use std::io::{self, Write};
use std::process::ExitCode;

use piecewise_compiler::{library, piece_sheet};

use crate::{diagnostics, games, print};

pub fn list() -> ExitCode {
    let mut names: Vec<String> = library().into_iter().map(|piece| piece.name).collect();
    names.sort();
    let width = names.iter().map(String::len).max().unwrap_or(0) + 2;
    let row = |names: &[String]| {
        names.iter().fold(String::new(), |row, name| format!("{row}{name:width$}"))
    };
    let pieces = names.chunks(4).map(|names| row(names).trim_end().to_owned());
    let heading =
        [String::new(), "Pieces of the library, which `piecewise piece NAME` shows:".into()];
    print(games::listing().into_iter().chain(heading).chain(pieces))
}

pub fn show(piece: &str) -> ExitCode {
    match piece_sheet(piece, diagnostics::style()) {
        Ok(lines) => print(lines),
        Err(errors) => {
            // With standard error closed, the exit status is all that can be said.
            let _ = writeln!(io::stderr(), "{errors}");
            ExitCode::FAILURE
        }
    }
}
