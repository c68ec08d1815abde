//! Splits one game of SGF into brackets and nodes.
//!
//! The crates that parse SGF take a whole file, fail without a line, and build a tree as deep as the
//! game is long. Here a game is a flat list, and a bad one costs only itself.

use std::io::Read;

use crate::Fault;
use crate::cursor::{Cursor, Place};
use piecewise_runtime::notation::quoted;

const MOST_BYTES: usize = 64 << 20;
const MOST_ITEMS: usize = 2_000_000;
/// The properties that only the first node of a game has.
const OF_A_ROOT: [&str; 3] = ["GM", "FF", "SZ"];
/// Those in which people leave a `]` bare.
const OF_PROSE: [&str; 7] = ["C", "GC", "GN", "EV", "N", "PB", "PW"];

pub(crate) enum Item {
    Open,
    Close,
    Node(Vec<Property>),
}

pub(crate) struct Property {
    pub name: String,
    /// As they were written, with their escapes.
    pub values: Vec<String>,
    pub line: usize,
    /// Whether it held a `]` with no `\` before it.
    pub is_repaired: bool,
}

impl Property {
    pub fn written(&self) -> String {
        format!("{}[{}]", self.name, self.values.join("]["))
    }

    pub fn text(&self) -> String {
        self.values.iter().map(|value| unescaped(value)).collect::<Vec<_>>().join("\n")
    }
}

pub(super) fn unescaped(value: &str) -> String {
    let (mut text, mut characters) = (String::new(), value.chars());
    while let Some(character) = characters.next() {
        match character {
            '\\' => text.extend(characters.next().filter(|&escaped| escaped != '\n')),
            _ => text.push(character),
        }
    }
    text
}

/// A value that ends where it should, whatever `text` holds.
pub(super) fn escaped(text: &str) -> String {
    let mut value = String::new();
    for character in text.chars() {
        value.extend(matches!(character, ']' | '\\').then_some('\\'));
        value.push(if character.is_control() && character != '\n' { ' ' } else { character });
    }
    value
}

/// Splits `text` after the name of a property.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|next: char| !next.is_ascii_alphabetic()).unwrap_or(text.len()))
}

fn starts_property(text: &str) -> bool {
    let (name, rest) = split_name(text);
    name.contains(char::is_uppercase) && rest.trim_start().starts_with('[')
}

/// Whether a game of SGF begins here.
pub(crate) fn is_next<R: Read>(cursor: &mut Cursor<R>) -> bool {
    let start = cursor.place;
    let mut takes = |mark: char| {
        let is_next = cursor.skip_space().is_some() && cursor.rest().starts_with(mark);
        cursor.place.column += usize::from(is_next);
        is_next
    };
    let (is_open, has_node) = (takes('('), takes(';'));
    let is_bare = is_open && has_node && [';', '(', ')'].into_iter().any(takes);
    let is_game = is_bare || is_open && starts_property(cursor.rest());
    cursor.place = start;
    is_game
}

/// Reads the game that [`is_next`], and goes on to its end even if it has a mistake.
pub(crate) fn nodes<R: Read>(cursor: &mut Cursor<R>) -> Result<Vec<Item>, Fault> {
    let mut scanner = Scanner { cursor, bytes: 0 };
    scanner.game().inspect_err(|_| scanner.skip_game())
}

struct Scanner<'a, R> {
    cursor: &'a mut Cursor<R>,
    bytes: usize,
}

impl<R: Read> Scanner<'_, R> {
    fn game(&mut self) -> Result<Vec<Item>, Fault> {
        let (mut items, mut open) = (Vec::new(), Vec::new());
        // The latest `(`, until its first node has ended. It may turn out to begin the next game.
        let mut bracket: Option<Place> = None;
        while let Some(line) = self.cursor.skip_space().map(|line| line.number) {
            if items.len() > MOST_ITEMS {
                return Err(Fault::new(line, "a game can have at most 2,000,000 nodes"));
            }
            match self.cursor.rest().as_bytes()[0] {
                b'(' => {
                    self.cursor.forget();
                    bracket = (!open.is_empty()).then_some(self.cursor.place);
                    open.push(line);
                    items.push(Item::Open);
                }
                b')' => {
                    (bracket, _) = (None, open.pop());
                    items.push(Item::Close);
                }
                b';' => {
                    bracket = bracket.filter(|_| matches!(items.last(), Some(Item::Open)));
                    items.push(Item::Node(Vec::new()));
                }
                _ => {
                    let property = self.property(line)?;
                    if let Some(place) = bracket.filter(|_| OF_A_ROOT.contains(&&*property.name)) {
                        self.cursor.place = place;
                        return Err(unclosed(open[open.len() - 2]));
                    }
                    match items.last_mut() {
                        Some(Item::Node(properties)) => properties.push(property),
                        _ => items.push(Item::Node(vec![property])),
                    }
                    continue;
                }
            }
            self.cursor.place.column += 1;
            if open.is_empty() {
                return self.check_end(line).map(|()| items);
            }
        }
        let failure = self.cursor.failure.take().map(|(line, reason)| Fault::new(line, reason));
        Err(failure.unwrap_or_else(|| unclosed(open.pop().unwrap_or(1))))
    }

    /// One `)` too many would make the game a shorter one.
    fn check_end(&mut self, line: usize) -> Result<(), Fault> {
        let end = self.cursor.place;
        self.cursor.skip_space();
        let goes_on = self.cursor.rest().strip_prefix(';').map(str::trim_start);
        if goes_on.is_some_and(starts_property) {
            return Err(Fault::new(line, "this `)` ends the game, but more of it follows"));
        }
        self.cursor.place = end;
        Ok(())
    }

    fn property(&mut self, line: usize) -> Result<Property, Fault> {
        let rest = self.cursor.rest();
        let (written, _) = split_name(rest);
        // Older versions spell names out, as in `AddBlack`.
        let name = written.replace(|letter: char| letter.is_ascii_lowercase(), "");
        let found = quoted(&rest[..rest.ceil_char_boundary(20)]);
        self.cursor.place.column += written.len();
        let mut property = Property { name, values: Vec::new(), line, is_repaired: false };
        while self.cursor.skip_space().is_some() && self.cursor.rest().starts_with('[') {
            self.cursor.place.column += 1;
            self.value(&mut property)?;
        }
        if property.name.is_empty() || property.values.is_empty() {
            let reason = format!("expected a property such as `B[dd]`, found {found}");
            return Err(Fault::new(line, reason));
        }
        Ok(property)
    }

    fn value(&mut self, property: &mut Property) -> Result<(), Fault> {
        let (mut value, mut is_escaped) = (String::new(), false);
        let is_prose = OF_PROSE.contains(&&*property.name);
        let mut latest = None;
        while let Some(number) = self.cursor.line(self.cursor.place.row).map(|line| line.number) {
            // The cursor leaves out blank lines, and hands on a long one in pieces.
            let breaks = number - latest.replace(number).unwrap_or(number);
            value += &"\n".repeat(breaks);
            is_escaped &= breaks == 0;
            let rest = self.cursor.rest();
            for (index, character) in rest.char_indices() {
                if character == ']' && !is_escaped {
                    if !is_prose || may_follow_value(&rest[index + 1..]) {
                        self.cursor.place.column += index + 1;
                        self.bytes += value.len() + size_of::<Property>();
                        property.values.push(value);
                        return self.check_size(0, property.line);
                    }
                    value.push('\\');
                    property.is_repaired = true;
                }
                is_escaped = character == '\\' && !is_escaped;
                value.push(character);
            }
            self.cursor.next_line();
            self.check_size(value.len(), property.line)?;
        }
        Err(Fault::new(property.line, format!("this `{}[` has no closing `]`", property.name)))
    }

    fn check_size(&self, more: usize, line: usize) -> Result<(), Fault> {
        let fits = self.bytes + more <= MOST_BYTES;
        fits.then_some(()).ok_or_else(|| Fault::new(line, "a game can have at most 64 MiB"))
    }

    /// Goes on to the next `(` whose first line has what only a root has.
    fn skip_game(&mut self) {
        while self.cursor.skip_space().is_some() {
            self.cursor.forget();
            if is_next(self.cursor) && self.is_at_root() {
                return;
            }
            let rest = self.cursor.rest();
            let first = rest.ceil_char_boundary(1);
            self.cursor.place.column += rest[first..].find('(').map_or(rest.len(), |at| first + at);
        }
    }

    fn is_at_root(&mut self) -> bool {
        const ENOUGH: usize = 200;
        let (row, rest) = (self.cursor.place.row, self.cursor.rest());
        let mut head = rest[..rest.ceil_char_boundary(ENOUGH)].to_owned();
        for row in row + 1..row + 4 {
            let text = self.cursor.line(row).map_or("", |line| &line.text);
            head += &text[..text.ceil_char_boundary(ENOUGH)];
        }
        let node = head.split(';').nth(1).unwrap_or_default();
        OF_A_ROOT.iter().any(|name| node.contains(&format!("{name}[")))
    }
}

/// Whether the rest of a line can come after the `]` of a value.
fn may_follow_value(rest: &str) -> bool {
    let rest = rest.trim_start_matches(crate::cursor::is_space);
    let is_last_name =
        || matches!(split_name(rest), (name, "") if !name.contains(char::is_lowercase));
    rest.starts_with(['[', ';', '(', ')']) || starts_property(rest) || is_last_name()
}

fn unclosed(line: usize) -> Fault {
    Fault::new(line, "this `(` has no closing `)`")
}
