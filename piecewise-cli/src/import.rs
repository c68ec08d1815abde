//! `piecewise import`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use piecewise_app::fail;
use piecewise_import::{File, Refusal};
use piecewise_runtime::notation::printable;
use piecewise_runtime::text::Text;

use crate::print;

#[derive(Args)]
#[group(skip)]
pub struct Import {
    /// A variants.ini of Fairy-Stockfish
    file: PathBuf,
    /// The variant to print as a game file; without one, they are listed
    variant: Option<String>,
}

impl Import {
    pub fn run(&self) -> ExitCode {
        let read = |file| Text::new(io::BufReader::new(file)).collect::<io::Result<String>>();
        let text = match fs::File::open(&self.file).and_then(read) {
            Ok(text) => text,
            Err(error) => {
                return fail(format_args!("cannot read {}: {error}", self.file.display()));
            }
        };
        let lines = File::parse(&text).and_then(|file| match &self.variant {
            Some(name) => Ok(file.import(name)?.lines().map(String::from).collect()),
            None => Ok(listing(&file)),
        });
        lines.map_or_else(|refusal| fail(placed(&self.file, &refusal)), print)
    }
}

fn placed(file: &Path, Refusal { line, message }: &Refusal) -> String {
    let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
    printable(&format!("{}{line}: {message}", file.display()))
}

fn listing(file: &File) -> Vec<String> {
    let width = file.names().map(|name| name.chars().count()).max().unwrap_or(0).min(32);
    let row = |name| {
        let verdict = match file.import(name) {
            Ok(_) => "can be imported".into(),
            Err(Refusal { line: Some(line), message }) => {
                format!("refused: line {line}: {message}")
            }
            Err(Refusal { message, .. }) => format!("refused: {message}"),
        };
        printable(&format!("{name:width$}  {verdict}"))
    };
    file.names().map(row).collect()
}
