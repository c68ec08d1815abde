//! Finds the game that an argument names.

use std::path::Path;
use std::process::ExitCode;

use piecewise::Game;
use piecewise_compiler::{BUNDLED, Code, Compilation};
use piecewise_runtime::notation::quoted;
use piecewise_runtime::terminal::fail;

use crate::check;

/// Something to do with a game, whatever its type.
pub trait Job {
    fn run(&self, start: &impl Game) -> ExitCode;
}

pub fn with_game(name: &Path, job: &impl Job) -> ExitCode {
    macro_rules! run_if_bundled {
        ($($stem:ident: $game:ty,)*) => {
            $(if name.as_os_str() == stringify!($stem) {
                return job.run(&<$game>::new());
            })*
        };
    }
    piecewise::__bundled_games!(run_if_bundled);
    let start = compile_valid(name).and_then(|compilation| compilation.interpret());
    start.map_or(ExitCode::FAILURE, |start| job.run(&start))
}

/// Compiles a bundled game or a file.
pub fn compile(name: &Path) -> Compilation {
    match BUNDLED.iter().find(|(stem, _)| name.as_os_str() == *stem) {
        Some((stem, text)) => Compilation::of_text(&format!("{stem}.game"), text),
        None => Compilation::of_file(name),
    }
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
pub fn catalogue() -> Vec<String> {
    let width = BUNDLED.iter().map(|(stem, _)| stem.len()).max().unwrap_or(0);
    let line = |&(stem, text): &(&str, &str)| {
        let start = Compilation::of_text(stem, text).interpret();
        let summary = start.as_ref().and_then(|start| start.description().doc().lines().next());
        format!("{stem:width$}  {}", summary.unwrap_or_default())
    };
    BUNDLED.iter().map(line).collect()
}
