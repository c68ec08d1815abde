//! What is wrong with a record, each thing with its line.

use std::error::Error;
use std::fmt::{self, Display};

use super::lexer::Lexeme;
use piecewise_runtime::notation::quoted;

const MOST_WARNINGS: usize = 100;

/// A mistake that spoils a game.
pub(super) struct Fault {
    pub line: usize,
    pub reason: String,
}

impl Fault {
    pub fn new(line: usize, reason: impl Into<String>) -> Self {
        Self { line, reason: reason.into() }
    }
}

/// A saved game that cannot be read. Its text names the line and the move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError(String);

impl Display for RecordError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl Error for RecordError {}

impl From<Fault> for RecordError {
    fn from(Fault { line, reason }: Fault) -> Self {
        Self(format!("line {line}: {reason}"))
    }
}

/// What was repaired or passed over in one game.
#[derive(Clone, Default)]
pub(super) struct Warnings(pub Vec<String>);

impl Warnings {
    const MAIL: &str = "passed over the `>` that quotes each line";

    pub fn add(&mut self, line: usize, what: impl Display) {
        self.push(format!("line {line}: {what}"));
    }

    pub fn passed_over(&mut self, line: usize, text: &str) {
        self.add(line, format_args!("passed over {}", quoted(text)));
    }

    pub fn append(&mut self, others: Self) {
        others.0.into_iter().for_each(|warning| self.push(warning));
    }

    fn push(&mut self, warning: String) {
        match self.0.len() {
            ..MOST_WARNINGS => self.0.push(warning),
            MOST_WARNINGS => self.0.push("there are more warnings than these".into()),
            _ => {}
        }
    }

    /// Makes the latest warning end in `more`.
    pub fn extend_last(&mut self, more: &str) {
        if let Some(last) = self.0.last_mut().filter(|last| last.ends_with('`')) {
            last.push_str(more);
        }
    }

    /// Says once that mail has quoted the game.
    pub fn note_mail(&mut self, lexeme: &Lexeme) {
        if lexeme.is_quoted_by_mail && !self.0.iter().any(|warning| warning.ends_with(Self::MAIL)) {
            self.add(lexeme.line, Self::MAIL);
        }
    }
}
