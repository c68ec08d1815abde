//! Games whose rules are read while the program runs.

use std::borrow::ToOwned;
use std::fmt;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use piecewise_compiler::{Compilation, Loaded, Style};

/// What diagnostics call a game that came as text.
const UNNAMED: &str = "text";

/// Opens a `.game` file, and gives the game's first state.
///
/// It reads the files that the game extends too. Warnings are passed over; [`check`] lists them.
///
/// ```
/// use piecewise::Game;
///
/// let start = piecewise::load("games/capablanca_chess.game")?;
/// assert_eq!(start.description().name(), "CapablancaChess");
/// assert_eq!(piecewise::perft(&start, 2), 784);
/// # Ok::<(), piecewise::LoadError>(())
/// ```
///
/// # Errors
///
/// Fails if the file cannot be read, has a mistake, or is past one of the language's limits.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, LoadError> {
    start(&Compilation::of_file(path.as_ref()))
}

/// The same for the text of a game. It reads no file, so the game can extend only bundled ones, and can have
/// no image files.
///
/// ```
/// let error = piecewise::load_text("game Pair { board { size: 1x } }").unwrap_err();
/// let first = &error.diagnostics()[0];
/// assert!(first.is_error() && first.line == 1);
/// assert!(error.to_string().starts_with("error["));
/// ```
///
/// # Errors
///
/// Fails if the text has a mistake, or is past one of the language's limits.
pub fn load_text(text: &str) -> Result<Loaded, LoadError> {
    start(&Compilation::of_lone_text(UNNAMED, text))
}

/// The errors and the warnings that `piecewise check` reports for a file.
pub fn check(path: impl AsRef<Path>) -> Vec<Diagnostic> {
    diagnostics(&Compilation::of_file(path.as_ref()))
}

/// The same for the text of a game.
pub fn check_text(text: &str) -> Vec<Diagnostic> {
    diagnostics(&Compilation::of_lone_text(UNNAMED, text))
}

fn start(compilation: &Compilation) -> Result<Loaded, LoadError> {
    compilation.load().ok_or_else(|| LoadError(diagnostics(compilation)))
}

fn diagnostics(compilation: &Compilation) -> Vec<Diagnostic> {
    let all = compilation.diagnostics().iter().map(|fault| {
        let location = compilation.location(fault);
        Diagnostic {
            code: fault.code.to_string(),
            path: fault.path.clone(),
            file: location.file.to_owned(),
            line: location.line,
            column: location.column,
            message: fault.message.clone(),
            help: fault.help.clone(),
            rendered: compilation.render(fault, Style::Plain),
            is_error: fault.is_error(),
        }
    });
    all.collect()
}

/// One fault in a game, with the fields that `piecewise check --format json` gives it. It displays
/// as `piecewise check` shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of fault, such as `unknown_piece`.
    pub code: String,
    /// The part of the game at fault, such as `pieces.Man.owners`.
    pub path: String,
    /// The file that it is in, which may be one that the game extends.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// All of that with the lines at fault, as plain text.
    pub rendered: String,
    is_error: bool,
}

impl Diagnostic {
    /// Whether it keeps the game from loading. Otherwise it is a warning.
    pub fn is_error(&self) -> bool {
        self.is_error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.rendered)
    }
}

/// Why a game did not load. It displays as `piecewise check` shows it.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError(Vec<Diagnostic>);

impl LoadError {
    /// The errors and the warnings, in the order of the file. At least one is an error.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<&str> = self.0.iter().map(|fault| fault.rendered.as_str()).collect();
        formatter.write_str(&texts.join("\n\n"))
    }
}

/// The same text, since this is what `unwrap` and an error from `main` show.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for LoadError {}
