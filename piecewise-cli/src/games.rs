//! Finds the game that an argument names.

use std::cell::LazyCell;
use std::path::Path;
use std::process::ExitCode;

use piecewise::within_limits;
use piecewise_app::{self as app, AnyGame, Catalog, Compiled, PlayOptions, fail};
use piecewise_compiler::{BUNDLED, Code, Compilation, Style};
use piecewise_runtime::notation::quoted;

use crate::{bundled, check};

/// Runs `job` on a bundled game, or on a file if it compiles.
pub fn with_game(name: &Path, job: impl FnOnce(&AnyGame) -> ExitCode) -> ExitCode {
    let from_file = || compile_valid(name)?.load().map(AnyGame::new);
    let run = || {
        let start = name.to_str().and_then(bundled::start).or_else(from_file);
        start.map_or(ExitCode::FAILURE, |start| job(&start))
    };
    within_limits(run).unwrap_or_else(fail)
}

pub fn play(name: &Path, options: &PlayOptions) -> ExitCode {
    let is_file = BUNDLED.iter().all(|(stem, _)| name.as_os_str() != *stem);
    with_game(name, |start| app::play(start, options, Some(catalog()), is_file.then_some(name)))
}

pub fn catalog() -> Catalog {
    let compile = |path: &Path| {
        let compilation = Compilation::of_file(path);
        let render = |fault| compilation.render(fault, Style::Plain);
        Compiled {
            start: compilation.load().map(AnyGame::new),
            diagnostics: compilation.diagnostics().iter().map(render).collect(),
            paths: compilation.paths().map(Path::to_owned).collect(),
        }
    };
    Catalog { games: LazyCell::new(bundled::all), compile }
}

/// Compiles a bundled game or a file.
pub fn compile(name: &Path) -> Compilation {
    name.to_str().and_then(bundled::compile).unwrap_or_else(|| Compilation::of_file(name))
}

/// Compiles a game and shows its diagnostics; `None` if any is an error.
pub fn compile_valid(name: &Path) -> Option<Compilation> {
    let compilation = compile(name);
    let is_bare_word = name.extension().is_none() && name.components().count() <= 1;
    let is_missing =
        compilation.diagnostics().iter().any(|fault| fault.code == Code::UnreadableFile);
    if is_bare_word && is_missing && !name.exists() {
        let word = name.to_string_lossy();
        let stems: Vec<&str> = BUNDLED.iter().map(|&(stem, _)| stem).collect();
        let help = piecewise_compiler::suggest(&word, &stems, "bundled games");
        fail(format_args!("{} is neither a bundled game nor a file; {help}", quoted(&word)));
        return None;
    }
    check::show(&compilation);
    (!compilation.has_errors()).then_some(compilation)
}

/// A line for each bundled game: its stem and the first line of its doc.
pub fn listing() -> Vec<String> {
    let width = BUNDLED.iter().map(|(stem, _)| stem.len()).max().unwrap_or(0);
    let games = BUNDLED.iter().zip(bundled::all());
    games.map(|((stem, _), game)| format!("{stem:width$}  {}", game.summary)).collect()
}
