//! `piecewise check`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueEnum;
use piecewise_compiler::{Compilation, Diagnostic, Style};
use piecewise_runtime::app::allows_colour;
use serde_json::{Value, json};

use crate::games;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    /// With excerpts, on standard error
    #[default]
    Human,
    /// One array, on standard output
    Json,
}

pub fn run(files: &[PathBuf], format: Format) -> ExitCode {
    let mut has_errors = false;
    let mut objects = Vec::new();
    for file in files {
        let compilation =
            if file.exists() { Compilation::of_file(file) } else { games::compile(file) };
        has_errors |= compilation.has_errors();
        match format {
            Format::Human => show(&compilation),
            Format::Json => objects
                .extend(compilation.diagnostics().iter().map(|fault| object(&compilation, fault))),
        }
    }
    let printed =
        crate::print((!objects.is_empty()).then(|| format!("{:#}", Value::from(objects))));
    if has_errors { ExitCode::FAILURE } else { printed }
}

/// How to show diagnostics on standard error.
pub fn style() -> Style {
    if io::stderr().is_terminal() && allows_colour() { Style::Coloured } else { Style::Plain }
}

pub fn show(compilation: &Compilation) {
    let (mut errors, style) = (io::stderr().lock(), style());
    for diagnostic in compilation.diagnostics() {
        // With standard error closed, the exit status is all that can be said.
        let _ = writeln!(errors, "{}\n", compilation.render(diagnostic, style));
    }
}

fn object(compilation: &Compilation, diagnostic: &Diagnostic) -> Value {
    let location = compilation.location(diagnostic);
    json!({
        "severity": if diagnostic.is_error() { "error" } else { "warning" },
        "code": diagnostic.code.to_string(),
        "path": diagnostic.path,
        "file": location.file,
        "line": location.line,
        "column": location.column,
        "message": diagnostic.message,
        "help": diagnostic.help,
        "rendered": compilation.render(diagnostic, Style::Plain),
    })
}
