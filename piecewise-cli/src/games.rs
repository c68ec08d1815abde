//! Finds the game that an argument names.

use std::path::Path;
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};

use piecewise::within_limits;
use piecewise_app::{
    self as app, AnyGame, Catalog, Compiled, Opened, PlayOptions, Provenance, fail,
};
use piecewise_compiler::{BUNDLED, Code, Compilation, Style};
use piecewise_runtime::notation::quoted;

use crate::{bundled, diagnostics};

/// Runs `job` on a bundled game, or on a file if it compiles.
pub fn with_game(name: &Path, job: impl FnOnce(&AnyGame) -> ExitCode) -> ExitCode {
    let from_file = || compile_valid(name)?.load().map(AnyGame::new);
    let run = || {
        let start = name.to_str().and_then(bundled::start).or_else(from_file);
        start.map_or(ExitCode::FAILURE, |start| job(&start))
    };
    within_limits(run).unwrap_or_else(fail)
}

/// The same for a person who wants to play it or to read its rules, whom a missing image does not stop.
pub fn with_opened(name: &Path, job: impl FnOnce(&Opened) -> ExitCode) -> ExitCode {
    let run = || {
        let stem = BUNDLED.iter().find_map(|&(stem, _)| (name.as_os_str() == stem).then_some(stem));
        let game = stem
            .map(bundled::open)
            .or_else(|| opened(&if_valid(name, Compilation::for_play(name))?));
        game.map_or(ExitCode::FAILURE, |game| job(&game))
    };
    within_limits(run).unwrap_or_else(fail)
}

fn opened(compilation: &Compilation) -> Option<Opened> {
    let (start, lift) = (AnyGame::new(compilation.load()?), compilation.lifter());
    let source = Provenance {
        stem: None,
        paths: compilation.paths().map(Path::to_owned).collect(),
        lost_images: compilation.lost_images().into(),
        lifter: Some(Arc::new(move |limit| lift(limit).map(AnyGame::new))),
    };
    Some(Opened { start, source })
}

pub fn play(name: &Path, options: &PlayOptions) -> ExitCode {
    if app::is_record(name) {
        let name = quoted(&name.to_string_lossy());
        return fail(format_args!(
            "{name} holds saved games, not rules; `piecewise open` opens it"
        ));
    }
    with_opened(name, |game| app::play(game, options, Some(catalog())))
}

pub fn catalog() -> Catalog {
    let compile = |path: &Path| {
        let compilation = Compilation::for_play(path);
        let render = |fault| compilation.render(fault, Style::Plain);
        Compiled {
            game: opened(&compilation),
            diagnostics: compilation.diagnostics().iter().map(render).collect(),
            paths: compilation.paths().map(Path::to_owned).collect(),
        }
    };
    Catalog { games: Arc::new(LazyLock::new(bundled::all)), compile }
}

/// Compiles a bundled game or a file.
pub fn compile(name: &Path) -> Compilation {
    name.to_str().and_then(bundled::compile).unwrap_or_else(|| Compilation::of_file(name))
}

/// Compiles a game and shows its diagnostics; `None` if any is an error.
pub fn compile_valid(name: &Path) -> Option<Compilation> {
    if_valid(name, compile(name))
}

fn if_valid(name: &Path, compilation: Compilation) -> Option<Compilation> {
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
    diagnostics::show(&compilation);
    (!compilation.has_errors()).then_some(compilation)
}

/// A line for each bundled game: its stem and the first line of its doc.
pub fn listing() -> Vec<String> {
    let width = BUNDLED.iter().map(|(stem, _)| stem.len()).max().unwrap_or(0);
    BUNDLED.iter().map(|(stem, _)| format!("{stem:width$}  {}", bundled::title(stem).1)).collect()
}
