//! Lists the games of a file by their tags, without playing their moves.

use std::io::Read;
use std::sync::Arc;

use super::between::{Gap, Setup, Until};
use super::cursor::{Cursor, Place};
use super::header::Header;
use super::lexer::Lexer;
use super::tags::Tags;
use super::variant::GameTags;
use super::{Fault, RecordError, Warnings, brackets, movetext, sgf};

/// The results as the export forms spell them.
const RESULTS: [&str; 7] = ["1-0", "0-1", "1/2-1/2", "*", "2-0", "0-2", "1-1"];
/// A game of more lines is passed over by the lexer, which keeps none of them.
const MOST_LINES: usize = 2_000;
const LONGEST_SUMMARY: usize = 600;

/// What a list says of one game.
pub struct Summary {
    /// The players, the result, the date, and the variant with the event, with tabs between.
    columns: Box<str>,
    /// The values of all its tags, in lower case.
    words: Box<str>,
    pub kind: Arc<GameTags>,
}

impl Summary {
    fn new(tags: &Tags, line: usize, kind: Arc<GameTags>) -> Self {
        let tag =
            |name: &str| tags.get(name).filter(|value| !value.starts_with('?')).unwrap_or_default();
        let players = match [tag("White"), tag("Black")] {
            ["", ""] => format!("The game on line {line}"),
            names => names.map(|name| if name.is_empty() { "?" } else { name }).join(" - "),
        };
        let event = [tag("Variant"), tag("Event")].into_iter().filter(|text| !text.is_empty());
        let event = event.collect::<Vec<_>>().join(", ");
        let columns = [&players, tag("Result"), tag("Date").trim_end_matches(['.', '?']), &event];
        let words = tags.0.iter().map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(" ");
        let cut = |text: &str| text[..text.floor_char_boundary(LONGEST_SUMMARY)].into();
        let columns = columns.map(|text| text.replace('\t', " ")).join("\t");
        Self { columns: cut(&columns), words: cut(&words.to_lowercase()), kind }
    }

    pub fn columns(&self) -> [&str; 4] {
        let mut columns = self.columns.split('\t');
        [(); 4].map(|()| columns.next().unwrap_or_default())
    }

    /// Whether a tag holds `word`, which is in lower case.
    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }
}

/// Hands each game to `take` until that returns false. `setup` tells moves from prose where there
/// are no tags.
///
/// # Errors
///
/// Fails if the file cannot be read to its end, or is not text.
pub fn list(
    setup: &dyn Setup,
    input: &mut dyn Read,
    take: &mut dyn FnMut(Summary) -> bool,
) -> Result<(), RecordError> {
    let (mut lexer, mut kind) = (Lexer::new(input), Arc::new(GameTags::default()));
    let mut gap = Gap { is_first: true, ..Gap::default() };
    while gap.read(&mut lexer, setup, Until::Game) {
        let (tags, line) = pass_over(&mut lexer, setup);
        let own = GameTags::of(&tags);
        if own != *kind {
            kind = own.into();
        }
        if !take(Summary::new(&tags, line, Arc::clone(&kind))) {
            return Ok(());
        }
        gap = Gap::default();
    }
    lexer.cursor.failure.map_or(Ok(()), |(line, reason)| Err(Fault::new(line, reason).into()))
}

/// Goes past the game that is next, and gives its tags and its first line.
pub(super) fn pass_over<R: Read>(lexer: &mut Lexer<R>, setup: &dyn Setup) -> (Tags, usize) {
    let line = lexer.cursor.skip_space().map_or(1, |line| line.number);
    if sgf::is_next(&mut lexer.cursor) {
        return (sgf::tags(&sgf::nodes(&mut lexer.cursor).unwrap_or_default()), line);
    }
    let header = Header::read(lexer, setup.game(), &mut Warnings::default());
    if !skip_export_form(&mut lexer.cursor) {
        movetext::skip_game(lexer, setup.game(), None, 0);
    }
    (header.tags, line)
}

/// Goes past moves that are written as programs export them, which needs no tokens. False, with the
/// cursor where it was, for anything else.
fn skip_export_form<R: Read>(cursor: &mut Cursor<R>) -> bool {
    let (Place { row: first, mut column }, mut scan) = (cursor.place, Scan::default());
    for row in first..first + MOST_LINES {
        let Some(line) = cursor.line(row) else { break };
        match scan.line(&line.text[column..]) {
            None => break,
            Some(false) => column = 0,
            Some(true) => {
                cursor.place = Place { row: row + 1, column: 0 };
                return true;
            }
        }
    }
    false
}

#[derive(Default)]
struct Scan {
    is_in_comment: bool,
    /// How many variations are open.
    depth: usize,
    has_begun: bool,
}

impl Scan {
    /// Whether the game ends with `line`, or `None` if only the lexer can tell.
    fn line(&mut self, line: &str) -> Option<bool> {
        if brackets::starts_tag(line.trim_start()) {
            return None;
        }
        let (bytes, mut index) = (line.trim_end().as_bytes(), 0);
        while index < bytes.len() {
            let rest = &bytes[index..];
            if self.is_in_comment {
                let end = rest.iter().position(|&byte| byte == b'}');
                (self.is_in_comment, index) =
                    (end.is_none(), index + end.map_or(rest.len(), |end| end + 1));
                continue;
            }
            let is_of_a_word =
                |byte: &u8| byte.is_ascii_alphanumeric() || b".-+#=/*!?$@:".contains(byte);
            let length = rest.iter().take_while(|byte| is_of_a_word(byte)).count();
            match &rest[..length.max(1)] {
                b" " => {}
                b"{" => self.is_in_comment = true,
                b"(" => self.depth += 1,
                b")" => self.depth = self.depth.checked_sub(1)?,
                _ if length == 0 => return None,
                _ if self.depth > 0 => {}
                word if RESULTS.iter().any(|result| result.as_bytes() == word) => {
                    return (length == rest.len()).then_some(true);
                }
                // Another game may begin here.
                word if self.has_begun && word.starts_with(b"1.") && !word.starts_with(b"1..") => {
                    return None;
                }
                _ => self.has_begun = true,
            }
            index += length.max(1);
        }
        Some(false)
    }
}
