//! `piecewise check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use piecewise_app::{Watch, finish};
use piecewise_compiler::{Compilation, Diagnostic, Style};
use serde_json::{Value, json};

use crate::{diagnostics, games};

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
        let faults: Vec<&Diagnostic> =
            compilations.iter().flat_map(Compilation::diagnostics).collect();
        let errors = faults.iter().filter(|fault| fault.is_error()).count();
        let summary = format!(
            "Errors: {errors}. Warnings: {}. Waiting for a change; Ctrl-C stops.",
            faults.len() - errors
        );
        let reported =
            report(&compilations, format).and_then(|()| writeln!(io::stderr(), "{summary}"));
        if reported.is_err() {
            return finish(reported);
        }
        while !watch.has_changed() {
            thread::sleep(Duration::from_millis(50));
        }
    }
}

pub fn run(files: &[PathBuf], format: Format) -> ExitCode {
    let compilations: Vec<Compilation> = files.iter().map(|file| compile(file)).collect();
    let status = finish(report(&compilations, format));
    if compilations.iter().any(Compilation::has_errors) { ExitCode::FAILURE } else { status }
}

fn compile(file: &Path) -> Compilation {
    if file.exists() { Compilation::of_file(file) } else { games::compile(file) }
}

fn report(compilations: &[Compilation], format: Format) -> io::Result<()> {
    if matches!(format, Format::Human) {
        return compilations.iter().try_for_each(diagnostics::write);
    }
    let objects = compilations.iter().flat_map(|compilation| {
        compilation.diagnostics().iter().map(|fault| object(compilation, fault))
    });
    match objects.collect::<Vec<Value>>() {
        objects if objects.is_empty() => write_nothing(),
        objects => writeln!(io::stdout(), "{:#}", Value::from(objects)),
    }
}

/// An empty report means that all is well, so it too must reach its reader. Standard output would
/// not pass a write of no bytes on to the system.
fn write_nothing() -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;

        let _none = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?).write(&[])?;
    }
    Ok(())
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
