//! Splits a record into tokens. It knows no rules, so a word may be a move, a result or prose.

use std::io::Read;

use super::brackets;
use super::cursor::{Cursor, Place, is_invisible, is_space};
use super::words;

const LONGEST_COMMENT: usize = 16 << 20;
/// How far to look for the end of a comment that seems to hold the start of a game.
const MOST_LINES_QUOTED: usize = 1_000;
/// How many lines mail may have wrapped one tag over, and how much of a line a tag may take.
const MOST_LINES_OF_TAG: usize = 4;
const LONGEST_TAG: usize = 1 << 16;
pub(super) const LONGEST_WORD: usize = 1 << 12;
const LONGEST_HTML: usize = 200;

#[derive(PartialEq, Eq)]
pub(super) enum Token {
    Tag {
        name: String,
        value: String,
        is_repaired: bool,
    },
    /// A line that starts like a tag and is none.
    BadTag(String),
    Comment(String),
    /// Text in square brackets that is no tag.
    Remark(String),
    /// Such as `[pgn]`, `<br>` or a fence of backticks.
    Markup(String),
    /// The brackets of a variation.
    Open,
    Close,
    /// A move number. Three dots, in place of one, say that the round has begun.
    Number {
        value: u32,
        starts_round: bool,
    },
    Word(String),
    /// A move in quotation marks, which may hold any character.
    Quoted(String),
    /// The position in PDN's `/FEN "…"/`.
    Setup(String),
    /// A mistake that spoils the game that it is in.
    Fault(String),
}

/// A token, and where it starts.
pub(super) struct Lexeme {
    pub token: Token,
    pub start: Place,
    pub line: usize,
    pub starts_line: bool,
    /// Whether a blank line comes just before it.
    pub starts_paragraph: bool,
    pub is_quoted_by_mail: bool,
}

pub(super) struct Lexer<R> {
    pub cursor: Cursor<R>,
    /// Outside one, `1)` is a move number.
    pub is_in_variation: bool,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self { cursor: Cursor::new(input), is_in_variation: false }
    }

    pub fn next(&mut self) -> Option<Lexeme> {
        self.cursor.skip_space()?;
        let start = self.cursor.place;
        let line = self.cursor.line(start.row)?;
        let starts_line = line.text[line.margin..start.column].chars().rev().all(is_space);
        let (number, starts_paragraph) = (line.number, starts_line && line.follows_blank);
        let is_quoted_by_mail = line.margin > 0;
        let token = match self.cursor.rest().as_bytes()[0] {
            b'{' => self.comment(is_quoted_by_mail),
            b'[' => self.bracket(),
            _ => {
                let is_in_variation = self.is_in_variation;
                let (token, length) = within_line(self.cursor.rest(), is_in_variation);
                self.cursor.place.column += length;
                token
            }
        };
        Some(Lexeme {
            token,
            start,
            line: number,
            starts_line,
            starts_paragraph,
            is_quoted_by_mail,
        })
    }

    /// Runs `look`, and then goes back to where it began.
    pub fn ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let place = self.cursor.place;
        let seen = look(self);
        self.cursor.place = place;
        seen
    }

    pub fn peek(&mut self) -> Option<Token> {
        self.ahead(Self::next).map(|lexeme| lexeme.token)
    }

    /// Takes the next token if it is a word that `fits`.
    pub fn word_if(&mut self, fits: impl FnOnce(&str) -> bool) -> Option<String> {
        let place = self.cursor.place;
        match self.next().map(|lexeme| lexeme.token) {
            Some(Token::Word(word)) if fits(&word) => return Some(word),
            _ => self.cursor.place = place,
        }
        None
    }

    /// Puts a token back.
    pub fn unread(&mut self, lexeme: &Lexeme) {
        self.cursor.place = lexeme.start;
    }

    fn bracket(&mut self) -> Token {
        let Place { row, column } = self.cursor.place;
        let line = self.cursor.rest();
        let line = &line[..line.floor_char_boundary(LONGEST_TAG)];
        if let Some((token, length)) = brackets::read(line) {
            self.cursor.place.column += length;
            return token;
        }
        let (unclosed, mut joined) = (brackets::read_unclosed(line), line.to_owned());
        self.cursor.place.column = column + joined.len();
        for row in row + 1..row + MOST_LINES_OF_TAG {
            let Some(line) = self.cursor.line(row) else { break };
            let more = line.text[line.margin..].trim_start();
            if more.starts_with('[') {
                break;
            }
            joined = format!("{} {more}", joined.trim_end());
            if let Some((Token::Tag { name, value, .. }, length)) = brackets::read(&joined) {
                let column = line.text.len() - (joined.len() - length);
                self.cursor.place = Place { row, column };
                return Token::Tag { name, value, is_repaired: true };
            }
        }
        unclosed
    }

    /// A comment that is never closed ends where the next game begins, so that it costs only its own.
    fn comment(&mut self, is_quoted_by_mail: bool) -> Token {
        let (mut text, mut is_closed) = (String::new(), false);
        self.cursor.place.column += 1;
        while text.len() <= LONGEST_COMMENT {
            let rest = self.cursor.rest();
            if let Some((inside, _)) = rest.split_once('}') {
                text.push_str(inside);
                self.cursor.place.column += inside.len() + 1;
                return Token::Comment(text);
            }
            text.extend([rest, " "]);
            let follows_result = rest.split_whitespace().next_back().is_some_and(words::is_result);
            self.cursor.next_line();
            let Some(line) = self.cursor.line(self.cursor.place.row) else { break };
            let (start, margin) = (line.text[line.margin..].trim_start(), line.margin);
            let is_numbered = matches!(words::split_number(start), Some((1, true, _)));
            let starts_game = brackets::starts_tag(start)
                || is_numbered && (line.follows_blank || follows_result);
            if starts_game && !is_closed {
                is_closed = self.is_closed_ahead();
                if !is_closed {
                    break;
                }
            }
            self.cursor.place.column = if is_quoted_by_mail { margin } else { 0 };
        }
        Token::Fault(if text.len() > LONGEST_COMMENT {
            "this comment is longer than 16 MiB".into()
        } else {
            "this comment has no closing `}`".into()
        })
    }

    /// Whether the next brace is a closing one.
    fn is_closed_ahead(&mut self) -> bool {
        let first = self.cursor.place.row;
        let brace = (first..first + MOST_LINES_QUOTED).find_map(|row| {
            self.cursor.line(row)?.text.bytes().find(|byte| matches!(byte, b'{' | b'}'))
        });
        brace == Some(b'}')
    }
}

/// The token at the start of `text`, and its length.
fn within_line(text: &str, is_in_variation: bool) -> (Token, usize) {
    let upto = |rest: &str| text.len() - rest.len();
    match text.as_bytes()[0] {
        b';' | b'%' => (Token::Comment(text[1..].into()), text.len()),
        b'(' => match text[1..].trim_start_matches(['!', '?']).strip_prefix(')') {
            Some(rest) if upto(rest) > 2 => {
                (Token::Word(text[1..upto(rest) - 1].into()), upto(rest))
            }
            _ => (Token::Open, 1),
        },
        b')' => (Token::Close, 1),
        b'}' | b']' => (Token::Fault(format!("this `{}` closes nothing", &text[..1])), 1),
        b'<' if let Some(end) = text.bytes().take(LONGEST_HTML).position(|byte| byte == b'>')
            && brackets::is_markup(&text[1..end]) =>
        {
            (Token::Markup(text[..=end].into()), end + 1)
        }
        b'`' if text.starts_with("```") => {
            let rest = text.trim_start_matches('`');
            let rest =
                ["pgn", "pdn"].iter().find_map(|name| rest.strip_prefix(name)).unwrap_or(rest);
            (Token::Markup(text[..upto(rest)].into()), upto(rest))
        }
        b'/' if let Some((position, rest)) = setup(text) => (Token::Setup(position), upto(rest)),
        _ if text.starts_with(['"', '“']) => match quotation(text) {
            Some((inside, rest)) => (Token::Quoted(inside), upto(rest)),
            None => (Token::Fault("this quotation has no closing `\"`".into()), text.len()),
        },
        _ if let Some((value, starts_round, rest)) = words::split_number(text) => {
            (Token::Number { value, starts_round }, upto(rest))
        }
        _ => {
            let (word, length) = word(text);
            match word.parse() {
                _ if length > LONGEST_WORD => {
                    (Token::Fault("this word is longer than 4 KiB".into()), length)
                }
                Ok(value) if !is_in_variation && text[length..].starts_with(')') => {
                    (Token::Number { value, starts_round: true }, length + 1)
                }
                _ => (Token::Word(word), length),
            }
        }
    }
}

fn quotation(text: &str) -> Option<(String, &str)> {
    let curly = || text.strip_prefix('“')?.split_once(['”', '"']);
    brackets::string(text).or_else(|| curly().map(|(inside, rest)| (inside.into(), rest)))
}

fn setup(text: &str) -> Option<(String, &str)> {
    let (position, rest) = quotation(text[1..].trim_start().strip_prefix("FEN")?.trim_start())?;
    Some((position, rest.trim_start().strip_prefix('/')?))
}

/// A word with the comma that may follow it, and their length. It is at least one character long.
fn word(text: &str) -> (String, usize) {
    let mut word = String::new();
    for (index, character) in text.char_indices() {
        let (follows_digit, rest) =
            (word.ends_with(|last: char| last.is_ascii_digit()), &text[index..]);
        match rest.as_bytes() {
            // `a8(Q)` is `a8=Q`.
            [b'(', letter @ b'A'..=b'Z', b')', ..] if follows_digit => {
                return (format!("{word}={}", char::from(*letter)), index + 3);
            }
            [b',', b'0'..=b'9', ..]
                if word.bytes().all(|byte| byte.is_ascii_digit() || byte == b',') => {}
            [b',', ..] => return (word, index + 1),
            _ if index > 0
                && (character.is_whitespace() || "[]{}();\"“$<`".contains(character)) =>
            {
                return (word, index);
            }
            _ => {}
        }
        word.extend((!is_invisible(character)).then_some(character));
    }
    (word, text.len())
}
