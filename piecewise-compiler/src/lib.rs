//! The compiler behind the `piecewise!` macro and the `piecewise` command.
//!
//! ```text
//! text ─syntax→ tree ─resolve─┬─check→ errors
//!                             └─lower→ Rules ─┬─lint→ warnings
//!                                             ├─plan→ Program ─┬─emit→ Rust
//!                                             │                └─assemble→ bytecode for the machine
//!                                             └─interpret→ the reference, for tests
//! ```
//!
//! This crate is released in step with `piecewise` and makes no promise of its own about
//! compatibility.

mod assemble;
mod budget;
mod check;
mod diagnostic;
mod emit;
#[cfg(feature = "reference")]
mod interpret;
mod lint;
mod lower;
mod plan;
mod program;
mod render;
mod resolve;
mod rulebook;
mod rules;
mod sheet;
mod source;
mod span;
mod syntax;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use heck::ToUpperCamelCase;
use piecewise_machine::STRIDE;
use piecewise_machine::bytecode::Bytecode;
use piecewise_runtime::engine::{Engine, Reason, Verdict, within_patience};
use piecewise_runtime::rulebook::Limit;
use proc_macro2::TokenStream;

pub use diagnostic::{Code, Diagnostic, Location, closest, suggest};
#[cfg(feature = "reference")]
pub use interpret::Interpreted;
pub use piecewise_games::{BUNDLED, FAMILIES};
pub use piecewise_machine::{Loaded, LoadedMove};
pub use render::Style;
pub use sheet::{LibraryPiece, library, piece_sheet};
pub use span::Span;
pub use syntax::notation::betza;

use budget::{MAX_SETUP_ROUNDS, within_budget};
use diagnostic::Report;
use plan::Plan;
use program::Program;
use rules::{Fate, Rules};
use source::Sources;
use syntax::tree::Game;

/// One game file, checked and ready to emit or to play.
#[derive(Debug)]
pub struct Compilation {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    /// After an error, a trivial game with the names that could be read.
    rules: Rules,
    program: Program,
    start: Option<Loaded>,
}

impl Compilation {
    /// Compiles the file at `path`. A file that cannot be read gives a diagnostic.
    pub fn of_file(path: &Path) -> Self {
        Self::reading(Sources::default(), path)
    }

    /// The same for someone who wants to play. An image that cannot be used is left out, and is
    /// among [`lost_images`](Self::lost_images) in place of the errors.
    pub fn for_play(path: &Path) -> Self {
        let mut sources = Sources::default();
        sources.lost_images = Some(Vec::new());
        Self::reading(sources, path)
    }

    /// Compiles `path` from the [`contents`](Self::contents) of an earlier compilation, and reads no file.
    pub fn of_contents(path: &Path, contents: BTreeMap<PathBuf, Vec<u8>>) -> Self {
        let mut sources = Sources::default();
        (sources.contents, sources.is_packed) = (contents, true);
        Self::reading(sources, path)
    }

    fn reading(mut sources: Sources, path: &Path) -> Self {
        let name = path.display().to_string();
        match sources.read(path) {
            Ok(text) => Self::of(sources, &name, &text, Some(path)),
            Err(fault) => {
                sources.add(&name, "", Some(path.into()));
                let (rules, program, start) = stand_in(None, &name);
                Self { sources, diagnostics: vec![*fault], rules, program, start }
            }
        }
    }

    /// Compiles `text`, which diagnostics will say came from the file `name`. It can extend only
    /// the bundled games.
    pub fn of_text(name: &str, text: &str) -> Self {
        Self::of_text_at(name, text, None)
    }

    /// Compiles `text` as if it were the file at `path`, so that it can extend the files beside it.
    pub fn of_text_at(name: &str, text: &str, path: Option<&Path>) -> Self {
        Self::of(Sources::default(), name, text, path)
    }

    /// Compiles text that may come from anyone. It is read as a file is, and no file is read for it.
    pub fn of_lone_text(name: &str, text: &str) -> Self {
        let mut sources = Sources::default();
        sources.is_alone = true;
        Self::of(sources, name, &source::normalised(text), None)
    }

    fn of(mut sources: Sources, name: &str, text: &str, path: Option<&Path>) -> Self {
        sources.add(name, text, path.map(Path::to_owned));
        let mut report = Report::default();
        let game = syntax::parse(&mut sources, &mut report);
        let compiled = game.as_ref().and_then(|game| lowered(game, text.len(), &mut report));
        let (rules, program, start) = compiled.unwrap_or_else(|| stand_in(game.as_ref(), name));
        let mut diagnostics = report.into_sorted();
        for fault in diagnostics
            .iter_mut()
            .filter(|fault| fault.span.is_some_and(|span| span.start > text.len()))
        {
            let heir = if name.is_empty() { "this game" } else { name };
            let advice = fault.help.take().map(|help| format!("; {help}")).unwrap_or_default();
            fault.help = Some(format!(
                "{heir} inherits this entry, and can give its own in its place{advice}"
            ));
        }
        Self { sources, diagnostics, rules, program, start }
    }

    /// The paths of the game's own file, of those that it extends, and of its images.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.sources.paths()
    }

    /// What each of those files held.
    pub fn contents(&self) -> &BTreeMap<PathBuf, Vec<u8>> {
        &self.sources.contents
    }

    /// The errors and warnings, in the order of the file.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A clause on each image that was left out.
    pub fn lost_images(&self) -> &[String] {
        self.sources.lost_images.as_deref().unwrap_or_default()
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Where one of this compilation's diagnostics points.
    pub fn location(&self, diagnostic: &Diagnostic) -> Location<'_> {
        let offset = diagnostic.span.map_or(0, |span| span.start);
        self.sources.holding(offset).locate(offset)
    }

    /// One of this compilation's diagnostics as text.
    pub fn render(&self, diagnostic: &Diagnostic, style: Style) -> String {
        render::render(diagnostic, &self.sources, style)
    }

    /// The game as Rust items, which reach the `piecewise` crate through the path `facade`.
    ///
    /// After an error the items have the right names and no meaning, so that the code that uses
    /// them raises no further errors.
    pub fn emit(&self, facade: &TokenStream) -> TokenStream {
        emit::emit(&self.rules, &self.program, facade)
    }

    /// The program that [`emit`](Self::emit) prints, as text for people to read.
    pub fn program(&self) -> String {
        self.program.to_string()
    }

    /// In words, the strategies that [`emit`](Self::emit) uses and what kept it from faster ones.
    pub fn plan(&self) -> Vec<String> {
        Plan::new(&self.rules).explain()
    }

    /// The ways in which the rules say that the game can end.
    pub fn endings(&self) -> Vec<Reason> {
        let endings = self.rules.endings.iter();
        // A stuck player draws unless the rules say otherwise.
        let written =
            endings.filter(|ending| (ending.reason, ending.fate) != (Reason::NoMoves, Fate::Draw));
        let repetition = self.rules.repetition.map(|(times, _)| Reason::Repetition(times));
        let perpetual = self.rules.perpetual_check.map(|(times, _)| Reason::PerpetualCheck(times));
        written.map(|ending| ending.reason).chain(repetition).chain(perpetual).collect()
    }

    /// The game's starting state on the machine, unless there is an error.
    pub fn load(&self) -> Option<Loaded> {
        self.start.clone().filter(|_| !self.has_errors())
    }

    /// Makes the same game with one of its limits lifted, which shows whether that is what forbids a move.
    pub fn lifter(&self) -> impl Fn(Limit) -> Option<Loaded> + Send + Sync + use<> {
        let rules = self.rules.clone();
        move |limit| {
            let rules = rules.without(limit);
            let bytecode =
                within_budget(|| assemble::assemble(&Plan::new(&rules).program())).ok()?;
            Some(first_state(bytecode, &rules).ok()?.0)
        }
    }

    /// The starting state in the reference interpreter.
    #[cfg(feature = "reference")]
    pub fn interpret(&self) -> Option<Interpreted> {
        (!self.has_errors()).then(|| Interpreted::new(self.rules.clone()))
    }
}

/// The rules, the program and the first state of a game with no error. Only the first `own_length`
/// bytes of its sources are warned of.
fn lowered(
    game: &Game,
    own_length: usize,
    report: &mut Report,
) -> Option<(Rules, Program, Option<Loaded>)> {
    let planned = within_budget(|| {
        check::errors(game, report);
        lint::allow(game, own_length, report);
        let (mut rules, notes) = (!report.has_errors()).then(|| lower::lower(game))?;
        rules.rulebook = rulebook::write(game, &rules);
        lint::chains(game, &rules, report);
        lint::mates(game, &rules, report);
        lint::routes(game, plan::obstacle_to_jumps(&rules), report);
        let program = (!report.has_errors()).then(|| Plan::new(&rules).program())?;
        let bytecode = assemble::assemble(&program);
        Some((rules, notes, program, bytecode))
    });
    let (rules, notes, mut program, bytecode) =
        planned.map_err(|fault| report.add(*fault)).ok()??;
    let (start, verdict) =
        first_state(bytecode, &rules).map_err(|fault| report.add(*fault)).ok()?;
    program.start_at(rules.board, &start.snapshot());
    lint::warnings(game, &rules, &notes, verdict, own_length, report);
    Some((rules, program, Some(start)))
}

/// The state at the first decision with its verdict, unless its moves are too much work to list.
fn first_state(
    bytecode: Bytecode,
    rules: &Rules,
) -> Result<(Loaded, Option<Verdict>), Box<Diagnostic>> {
    let begin = || {
        let start = Loaded::new(bytecode, rules.describe(), &rules.start);
        _ = (start.is_check(), start.move_count());
        (start.verdict(), start)
    };
    let (verdict, start) = within_patience(MAX_SETUP_ROUNDS / STRIDE, begin).ok_or_else(|| {
        let message = format!("listing the first moves is past the limit of {MAX_SETUP_ROUNDS} rounds of loops");
        let help = "chains of captures, and moves that must each be tried against `attacking`, cost most; use fewer pieces or a smaller board";
        Diagnostic::of_file(Code::LimitExceeded, message).help(help)
    })?;
    Ok((start, verdict))
}

/// What takes the place of a game with errors in the file `name`.
fn stand_in(game: Option<&Game>, name: &str) -> (Rules, Program, Option<Loaded>) {
    let rules = lower::stand_in(game, &game_name(name));
    let program = Plan::new(&rules).program();
    (rules, program, None)
}

/// The name and the doc of a game, which take far less to find than the rest.
pub fn heading(text: &str) -> Option<(String, String)> {
    let mut sources = Sources::default();
    sources.add("", text, None);
    let game = syntax::parse(&mut sources, &mut Report::default())?;
    Some((game.name?.value, game.doc))
}

/// Each block that bears on play, with its keys.
#[cfg(feature = "reference")]
pub fn keys() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let kinds = syntax::BlockKind::ALL.into_iter().filter(|kind| !kind.is_cosmetic());
    kinds.map(|kind| (kind.keyword(), kind.keys()))
}

/// The name that suits the game in a file, and that one which cannot be read most likely has.
pub fn game_name(file: &str) -> String {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let mut name = stem.to_upper_camel_case();
    name.retain(|character| character.is_ascii_alphanumeric());
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        name
    } else {
        "Unnamed".into()
    }
}
