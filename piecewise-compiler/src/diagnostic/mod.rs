//! Errors and warnings, and the report that gathers them.

mod code;
mod suggest;

pub use code::Code;
pub use suggest::{closest, suggest};

use crate::span::Span;

/// Past this many, more diagnostics help nobody and cost time.
const MAX_DIAGNOSTICS: usize = 100;

/// One fault in a game file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of fault.
    pub code: Code,
    /// The part of the model at fault, such as `pieces.Man.owners`.
    pub path: String,
    /// The text at fault, unless that is the whole file.
    pub span: Option<Span>,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    /// Another place that explains the fault, with a label.
    pub related: Option<(Span, String)>,
}

impl Diagnostic {
    pub(crate) fn new(
        code: Code,
        path: impl Into<String>,
        span: Span,
        message: impl Into<String>,
    ) -> Self {
        Self { path: path.into(), span: Some(span), ..Self::of_file(code, message) }
    }

    pub(crate) fn of_file(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, path: "game".into(), span: None, message, help: None, related: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn related(self, span: Span, label: impl Into<String>) -> Self {
        Self { related: Some((span, label.into())), ..self }
    }

    /// Whether this stops the game from compiling. Otherwise it is a warning.
    pub fn is_error(&self) -> bool {
        self.code.is_error()
    }
}

/// A place in a file, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file's name.
    pub file: &'a str,
    /// The line.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
}

#[derive(Debug, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    allowed: Vec<Code>,
    has_errors: bool,
    has_overflowed: bool,
}

impl Report {
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.has_errors |= diagnostic.is_error();
        // A fault in an entry is met again in every piece that inherits the entry.
        let is_same = |other: &Diagnostic| {
            (other.span, &other.message) == (diagnostic.span, &diagnostic.message)
        };
        if self.allowed.contains(&diagnostic.code) || self.diagnostics.iter().any(is_same) {
            return;
        }
        if self.diagnostics.len() < MAX_DIAGNOSTICS {
            self.diagnostics.push(diagnostic);
        } else {
            self.has_overflowed = true;
        }
    }

    pub fn extend(&mut self, diagnostics: impl IntoIterator<Item = Diagnostic>) {
        for diagnostic in diagnostics {
            self.add(diagnostic);
        }
    }

    /// Drops the warnings that have any of these codes, now and later.
    pub fn allow(&mut self, codes: impl IntoIterator<Item = Code>) {
        self.allowed.extend(codes);
        self.diagnostics.retain(|diagnostic| !self.allowed.contains(&diagnostic.code));
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// Whether further diagnostics are dropped, so that looking for fixes is wasted work.
    pub fn is_full(&self) -> bool {
        self.has_overflowed
    }

    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| span.start));
        if self.has_overflowed && self.has_errors {
            let message = format!("only the first {MAX_DIAGNOSTICS} faults are shown");
            self.diagnostics.push(Diagnostic::of_file(Code::LimitExceeded, message));
        }
        self.diagnostics
    }
}
