//! `piecewise rules`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use piecewise_app::{Opened, document, fail, warn};
use piecewise_runtime::notation::printable;

#[derive(Args)]
#[group(skip)]
pub struct Rules {
    /// How to write them; by default as the output's name ends, or else as text
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Write to this file; what it held is kept under another name
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    /// One page with pictures, which needs no other file
    Html,
}

impl Rules {
    pub fn run(&self, game: &Opened) -> ExitCode {
        game.source.lost_images.iter().for_each(warn);
        let extension = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        let usual = match extension.to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Format::Html,
            Some("md" | "markdown") => Format::Markdown,
            _ => Format::Text,
        };
        let rules = document::rules(&game.start);
        let text = match self.format.unwrap_or(usual) {
            Format::Text => rules.to_text(),
            Format::Markdown => rules.to_markdown(),
            Format::Html => rules.to_html(),
        };
        match &self.output {
            Some(path) => write(path, &text).map_or_else(fail, |news| crate::print([news])),
            None => crate::print(text.lines()),
        }
    }
}

/// Writes a page, and returns a sentence that says so.
pub fn write(path: &Path, text: &str) -> Result<String, String> {
    let name = path.display();
    if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("game")) {
        return Err(format!(
            "{name} would be taken for rules; choose a name that does not end in .game"
        ));
    }
    let backup = piecewise_app::save(path, text, None)
        .map_err(|error| format!("cannot write {name}: {error}"))?;
    let kept = backup.and_then(|backup| {
        Some(format!(" What it held is now in {}.", backup.file_name()?.display()))
    });
    Ok(printable(&format!("Wrote {name}.{}", kept.unwrap_or_default())))
}
