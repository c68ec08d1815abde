//! `piecewise check`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use piecewise_compiler::{Compilation, Diagnostic, Style};
use piecewise_runtime::app::{Watch, allows_colour};
use serde_json::{Value, json};

use crate::games;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    /// For people to read
    #[default]
    Human,
    /// For programs, on standard output
    Json,
}

/// Checks the files again whenever one is saved, until the process is ended.
pub fn watch(files: &[PathBuf], format: Format) -> ExitCode {
    loop {
        let compilations: Vec<Compilation> = files.iter().map(|file| compile(file)).collect();
        let paths = compilations.iter().flat_map(Compilation::paths).map(PathBuf::from);
        let mut watch =
            Watch::new(&files[0], &paths.chain(files.iter().cloned()).collect::<Vec<_>>());
        report(&compilations, format);
        let faults: Vec<&Diagnostic> =
            compilations.iter().flat_map(Compilation::diagnostics).collect();
        let errors = faults.iter().filter(|fault| fault.is_error()).count();
        if writeln!(
            io::stderr(),
            "Errors: {errors}. Warnings: {}. Waiting for a change; Ctrl-C stops.",
            faults.len() - errors
        )
        .is_err()
        {
            return ExitCode::FAILURE;
        }
        while !watch.has_changed() {
            thread::sleep(Duration::from_millis(50));
        }
    }
}

pub fn run(files: &[PathBuf], format: Format) -> ExitCode {
    report(&files.iter().map(|file| compile(file)).collect::<Vec<_>>(), format)
}

fn compile(file: &Path) -> Compilation {
    if file.exists() { Compilation::of_file(file) } else { games::compile(file) }
}

fn report(compilations: &[Compilation], format: Format) -> ExitCode {
    let mut has_errors = false;
    let mut objects = Vec::new();
    for compilation in compilations {
        has_errors |= compilation.has_errors();
        match format {
            Format::Human => show(compilation),
            Format::Json => objects
                .extend(compilation.diagnostics().iter().map(|fault| object(compilation, fault))),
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
