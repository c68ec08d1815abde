//! The text of a game, and how it is read from a file as people save them.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use piecewise_runtime::text::Text;
use unicode_normalization::UnicodeNormalization;

use crate::BUNDLED;
use crate::diagnostic::{Code, Diagnostic, Location, closest};
use crate::span::Span;

pub const MAX_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub struct File {
    pub name: String,
    pub text: String,
    /// Where it begins among the sources.
    pub start: usize,
    /// Where it is, or for inline rules a file in the folder that `extends` looks in.
    pub path: Option<PathBuf>,
}

impl File {
    pub fn is_same(&self, other: &Self) -> bool {
        let canonical =
            |file: &Self| file.path.as_ref().and_then(|path| fs::canonicalize(path).ok());
        canonical(self) == canonical(other) && self.text == other.text
    }

    /// The part of this file's text that `span` covers.
    pub fn range(&self, span: Span) -> Range<usize> {
        span.start - self.start..span.end - self.start
    }

    pub fn locate(&self, offset: usize) -> Location<'_> {
        let before = &self.text[..offset - self.start];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Location {
            file: &self.name,
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

/// A game's own file, and then those that it draws on.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<File>,
    /// The other files that they name.
    attachments: Vec<PathBuf>,
    /// Whether the game must do without those.
    pub is_alone: bool,
    /// If an image that cannot be used is to be left out, and is no error: why each was.
    pub lost_images: Option<Vec<String>>,
    /// The contents of each file that has been read.
    pub contents: BTreeMap<PathBuf, Vec<u8>>,
    /// Whether those are the only files that there are, so that the disk is left alone.
    pub is_packed: bool,
}

impl Sources {
    /// Adds a file and returns its number.
    pub fn add(&mut self, name: &str, text: &str, path: Option<PathBuf>) -> usize {
        let start = self.files.last().map_or(0, |last| last.start + last.text.len() + 1);
        self.files.push(File { name: name.into(), text: text.into(), start, path });
        self.files.len() - 1
    }

    /// Adds the file that `child` extends: one beside it, or else a bundled game.
    pub fn add_parent(&mut self, name: &str, child: usize) -> Result<usize, Box<Diagnostic>> {
        let own = self.files[child].path.as_deref();
        let beside = own.and_then(|own| Some(own.parent()?.join(name))).filter(|path| {
            if self.is_packed { self.contents.contains_key(path) } else { path.exists() }
        });
        let bundled = BUNDLED.iter().find(|(stem, _)| name.strip_suffix(".game") == Some(stem));
        // A file may have the name of the bundled game that it extends.
        match (beside.filter(|path| bundled.is_none() || Some(path.as_path()) != own), bundled) {
            (Some(path), _) => {
                let text = self.read(&path)?;
                Ok(self.add(&path.display().to_string(), &text, Some(path)))
            }
            (None, Some((_, text))) => Ok(self.add(name, text, None)),
            (None, None) => {
                let stems = BUNDLED.iter().map(|&(stem, _)| stem);
                let help = match closest(name.trim_end_matches(".game"), stems) {
                    Some(stem) => format!("did you mean `\"{stem}.game\"`?"),
                    None => {
                        "it is looked for beside this file, then among the bundled games".into()
                    }
                };
                Err(unreadable(&io::ErrorKind::NotFound.into()).help(help).into())
            }
        }
    }

    /// Notes a file that is named at `span`, and returns its path.
    pub fn attach(&mut self, name: &str, span: Span) -> PathBuf {
        let folder = self.holding(span.start).path.as_deref().and_then(Path::parent);
        let path = folder.unwrap_or(Path::new("")).join(name);
        self.attachments.push(path.clone());
        path
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let texts = self.files.iter().filter_map(|file| file.path.as_deref());
        texts.chain(self.attachments.iter().map(PathBuf::as_path))
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.text.as_str())
    }

    pub fn file(&self, number: usize) -> &File {
        &self.files[number]
    }

    pub fn holding(&self, offset: usize) -> &File {
        &self.files[self.files.partition_point(|file| file.start <= offset) - 1]
    }

    pub fn read_bytes(&mut self, path: &Path) -> Result<Vec<u8>, Box<Diagnostic>> {
        if self.is_packed {
            let bytes = self.contents.get(path).cloned();
            return bytes.ok_or_else(|| unreadable(&io::ErrorKind::NotFound.into()).into());
        }
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(&error))?;
        if bytes.len() > MAX_BYTES {
            return Err(too_long().into());
        }
        self.contents.insert(path.into(), bytes.clone());
        Ok(bytes)
    }

    /// Reads a file as text with `\n` line ends and composed accents.
    pub fn read(&mut self, path: &Path) -> Result<String, Box<Diagnostic>> {
        let text: io::Result<String> = Text::new(&self.read_bytes(path)?[..]).collect();
        let text = text.map_err(|error| unreadable(&error))?;
        if text.contains('\0') {
            let fault = Diagnostic::of_file(Code::NotText, "the file is not text");
            return Err(fault.help("save the rules as plain text, in UTF-8").into());
        }
        Ok(normalised(&text))
    }
}

/// `text` with no byte order mark, with `\n` line ends, and with composed accents.
pub fn normalised(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // Rust treats `é` and `e` with an accent after it as one identifier.
    if text.is_ascii() { text } else { text.nfc().collect() }
}

pub fn too_long() -> Diagnostic {
    Diagnostic::of_file(Code::LimitExceeded, "the file is larger than the limit of 1 MiB")
}

fn unreadable(error: &io::Error) -> Diagnostic {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".into(),
        _ => format!("the file cannot be read: {error}"),
    };
    Diagnostic::of_file(Code::UnreadableFile, message)
}
