//! The text of a game, and how it is read from a file as people save them.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Code, Diagnostic, Location};

pub const MAX_BYTES: usize = 1 << 20;

/// A range of bytes in a game's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn locate(&self, offset: usize) -> Location<'_> {
        let before = &self.text[..offset];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Location {
            file: &self.name,
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

/// Reads a file as text with `\n` line ends and composed accents.
pub fn read(path: &Path) -> Result<String, Box<Diagnostic>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(&error))?;
    if bytes.len() > MAX_BYTES {
        return Err(too_long().into());
    }
    let text = decode(&bytes).ok_or_else(|| {
        Diagnostic::of_file(Code::NotText, "the file is not text")
            .help("save the rules as plain text, in UTF-8")
    })?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // Rust treats `é` and `e` with an accent after it as one identifier.
    Ok(if text.is_ascii() { text } else { text.nfc().collect() })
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

fn decode(bytes: &[u8]) -> Option<String> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => str::from_utf8(bytes).ok().map(String::from).or_else(|| western(bytes))?,
    };
    (!text.contains('\0')).then_some(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    let text: String =
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()?;
    // Nearly any bytes are valid UTF-16, but a game holds some ASCII.
    (text.len() <= '\u{feff}'.len_utf8() || text.contains([' ', '{', '\n'])).then_some(text)
}

/// Reads Latin-1, with the quotes that Windows adds to it, if the bytes look like a game.
fn western(bytes: &[u8]) -> Option<String> {
    let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let character = |&byte: &u8| match byte {
        0x91 | 0x92 => '\'',
        0x93 | 0x94 => '"',
        0x80..=0x9f => char::REPLACEMENT_CHARACTER,
        _ => char::from(byte),
    };
    (bytes.contains(&b'{') && !bytes.iter().any(is_binary))
        .then(|| bytes.iter().map(character).collect())
}
