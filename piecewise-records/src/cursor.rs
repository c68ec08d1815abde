//! A place in a record's text that can look ahead and go back.
//!
//! Whether words are moves or prose often depends on what follows them. So lines are kept until
//! the reader has done with them, and no longer, which lets a file of any size stream through.

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use piecewise_runtime::text::Text;

/// A line that is longer is handed on in pieces.
const LONGEST_LINE: usize = 1 << 20;

/// A line that is not blank.
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
    /// How many bytes at its start are the `> ` with which mail quotes it.
    pub margin: usize,
    pub follows_blank: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place {
    /// Counts the lines that are not blank.
    pub row: usize,
    pub column: usize,
}

pub(super) struct Cursor<R> {
    pub place: Place,
    /// Why the text ended early, and on which line.
    pub failure: Option<(usize, String)>,
    /// `None` once it has ended.
    blocks: Option<Text<R>>,
    lines: VecDeque<Line>,
    /// The row of the first of `lines`.
    first_row: usize,
    /// The start of a line whose end has not been read, and its number.
    partial: String,
    number: usize,
    follows_blank: bool,
}

impl<R: Read> Cursor<R> {
    pub fn new(input: R) -> Self {
        Self {
            place: Place::default(),
            failure: None,
            blocks: Some(Text::labelled(input, charset)),
            lines: VecDeque::new(),
            first_row: 0,
            partial: String::new(),
            number: 1,
            follows_blank: false,
        }
    }

    pub fn line(&mut self, row: usize) -> Option<&Line> {
        while row - self.first_row >= self.lines.len() && self.blocks.is_some() {
            self.read_block();
        }
        self.lines.get(row - self.first_row)
    }

    /// What is left of the present line.
    pub fn rest(&mut self) -> &str {
        let Place { row, column } = self.place;
        self.line(row).map_or("", |line| &line.text[column..])
    }

    pub fn next_line(&mut self) {
        self.place = Place { row: self.place.row + 1, column: 0 };
    }

    /// Goes on to something that can be seen, and gives its line.
    pub fn skip_space(&mut self) -> Option<&Line> {
        loop {
            let Place { row, column } = self.place;
            let line = self.line(row)?;
            let rest = line.text[column.max(line.margin)..].trim_start_matches(is_space);
            if !rest.is_empty() {
                self.place.column = line.text.len() - rest.len();
                return self.line(row);
            }
            self.next_line();
        }
    }

    /// The text from `start` up to here, on one line.
    pub fn text_since(&mut self, start: Place) -> String {
        let (end, mut parts) = (self.place, Vec::new());
        for row in start.row..=end.row {
            let Some(line) = self.line(row) else { break };
            let from = if row == start.row { start.column } else { line.margin };
            let to = if row == end.row { end.column } else { line.text.len() };
            parts.push(line.text.get(from..to).unwrap_or_default().to_owned());
        }
        parts.join(" ").trim().into()
    }

    /// Lets go of the lines before this one.
    pub fn forget(&mut self) {
        let passed = (self.place.row - self.first_row).min(self.lines.len());
        self.lines.drain(..passed);
        self.first_row += passed;
    }

    /// Reads no further.
    pub fn give_up(&mut self, line: usize, reason: String) {
        (self.failure, self.blocks) = (Some((line, reason)), None);
        self.lines.clear();
    }

    fn read_block(&mut self) {
        match self.blocks.as_mut().and_then(Iterator::next) {
            Some(Ok(block)) => {
                for (index, piece) in block.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
                    if index > 0 {
                        self.end_line();
                        self.number += 1;
                    }
                    self.partial.push_str(piece);
                }
                if self.partial.len() > LONGEST_LINE {
                    self.end_line();
                }
            }
            ending => {
                self.failure = ending.and_then(Result::err).map(|e| (self.number, e.to_string()));
                self.blocks = None;
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let text = mem::take(&mut self.partial);
        let unquoted = text.trim_start_matches(|mark| mark == '>' || is_space(mark));
        let indent = &text[..text.len() - unquoted.len()];
        let margin = if indent.contains('>') { indent.len() } else { 0 };
        let is_blank = unquoted.is_empty();
        let follows_blank = mem::replace(&mut self.follows_blank, is_blank);
        if !is_blank {
            self.lines.push_back(Line { number: self.number, text, margin, follows_blank });
        }
    }
}

/// Byte order marks also come in the middle of files that were joined, and DOS ends a file with
/// Ctrl-Z.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character, '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}')
}

pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// The encoding that SGF's first `CA` among some bytes names.
fn charset(bytes: &[u8]) -> Option<&[u8]> {
    let is_name = |four: &[u8]| !four[0].is_ascii_alphabetic() && &four[1..] == b"CA[";
    bytes[bytes.windows(4).position(is_name)? + 4..].split(|&byte| byte == b']').next()
}
