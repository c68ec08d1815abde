//! Splits a record into tags and words, passing over comments and variations.

use std::collections::VecDeque;
use std::io::Read;

use super::decoder::Decoder;
use crate::notation::quoted;

/// The most characters in a word, or in the line of a tag.
const LONGEST: usize = 1 << 16;

pub(super) enum Token {
    Tag(String, String),
    Word(String),
    /// A move in quotation marks, which may hold any character.
    Quoted(String),
    /// A mistake that spoils the game that it is in.
    Fault(String),
    /// A line that starts like a tag and is none.
    BadTag(String),
}

pub(super) struct Lexer<R> {
    decoder: Decoder<R>,
    ahead: VecDeque<char>,
    /// The line of the next character, from 1.
    line: usize,
    is_at_line_start: bool,
    /// Whether the line before this one was blank.
    follows_blank_line: bool,
}

impl<R: Read> Lexer<R> {
    pub fn new(input: R) -> Self {
        Self {
            decoder: Decoder::new(input),
            ahead: VecDeque::new(),
            line: 1,
            is_at_line_start: true,
            follows_blank_line: false,
        }
    }

    /// The next token, with the line that it starts on.
    pub fn token(&mut self) -> Option<(Token, usize)> {
        loop {
            let line = self.line;
            let Some(first) = self.peek(0) else {
                return self.decoder.fault.take().map(|fault| (Token::Fault(fault), line));
            };
            let token = match first {
                _ if first.is_whitespace() => {
                    self.take();
                    None
                }
                ',' => self.take().and(None),
                // A clock that has lost its braces.
                '[' if self.peek(1) == Some('%') => {
                    while self.take_if(|next| next != '\n').is_some_and(|next| next != ']') {}
                    None
                }
                '[' => Some(self.tag()),
                '(' => self.skip_variation().err().map(Token::Fault),
                ')' | '}' | ']' => {
                    self.take();
                    Some(Token::Fault(format!("this `{first}` closes nothing")))
                }
                '"' | '“' => Some(self.quotation()),
                _ => match self.skip_comment() {
                    Ok(true) => None,
                    Ok(false) => Some(self.word()),
                    Err(fault) => Some(Token::Fault(fault)),
                },
            };
            if let Some(token) = token {
                return Some((token, line));
            }
        }
    }

    fn peek(&mut self, distance: usize) -> Option<char> {
        while self.ahead.len() <= distance {
            self.ahead.push_back(self.decoder.next()?);
        }
        Some(self.ahead[distance])
    }

    fn take(&mut self) -> Option<char> {
        let character = self.ahead.pop_front().or_else(|| self.decoder.next())?;
        if character == '\n' {
            self.line += 1;
            self.follows_blank_line = self.is_at_line_start;
            self.is_at_line_start = true;
        } else if !character.is_whitespace() {
            self.is_at_line_start = false;
        }
        Some(character)
    }

    fn take_if(&mut self, is_wanted: impl Fn(char) -> bool) -> Option<char> {
        self.peek(0).filter(|&next| is_wanted(next)).and_then(|_| self.take())
    }

    /// Takes characters while they belong. `None` if there are too many to keep.
    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> Option<String> {
        let mut text = String::new();
        while let Some(character) = self.take_if(&belongs) {
            text.extend((text.len() <= LONGEST).then_some(character));
        }
        (text.len() <= LONGEST).then_some(text)
    }

    /// Whether a game's tags start here, so that whatever is open was never closed.
    fn is_at_next_game(&mut self) -> bool {
        if !self.is_at_line_start || self.peek(0) != Some('[') {
            return false;
        }
        let start: String = (1..24).map_while(|distance| self.peek(distance)).collect();
        start.split_once(" \"").is_some_and(|(name, _)| {
            name == "Event" || self.follows_blank_line && name.chars().all(char::is_alphanumeric)
        })
    }

    /// Skips a comment if one starts here, and tells whether one did.
    fn skip_comment(&mut self) -> Result<bool, String> {
        match self.peek(0) {
            Some(';' | '%') => while self.take_if(|next| next != '\n').is_some() {},
            Some('{') => loop {
                match (!self.is_at_next_game()).then(|| self.take()).flatten() {
                    Some('}') => break,
                    Some(_) => {}
                    None => return Err("this comment has no closing `}`".into()),
                }
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn skip_variation(&mut self) -> Result<(), String> {
        let mut depth = 0_u64;
        loop {
            if self.skip_comment()? {
                continue;
            }
            match (!self.is_at_next_game()).then(|| self.take()).flatten() {
                Some('(') => depth += 1,
                Some(')') if depth == 1 => return Ok(()),
                Some(')') => depth -= 1,
                Some(_) => {}
                None => return Err("this variation has no closing `)`".into()),
            }
        }
    }

    fn word(&mut self) -> Token {
        let mut word = String::new();
        while let Some(next) = self.peek(0) {
            let (after, last) = (self.peek(1), word.chars().next_back());
            let follows_digit = last.is_some_and(|last| last.is_ascii_digit());
            // `1)` is `1.`, and `a8(Q)` is `a8=Q`.
            let character = match next {
                ')' if follows_digit && word.bytes().all(|byte| byte.is_ascii_digit()) => '.',
                '(' if follows_digit
                    && after.is_some_and(char::is_uppercase)
                    && self.peek(2) == Some(')') =>
                {
                    self.ahead.remove(2);
                    '='
                }
                ',' if !follows_digit || after.is_none_or(|after| !after.is_ascii_digit()) => break,
                '$' if last.is_some() => break,
                _ if next.is_whitespace() || "[]{}();\"“".contains(next) => break,
                _ => next,
            };
            self.take();
            word.extend((word.len() <= LONGEST).then_some(character));
        }
        if word.len() > LONGEST { too_long("word") } else { Token::Word(word) }
    }

    fn quotation(&mut self) -> Token {
        self.take();
        let mut text = String::new();
        while let Some(character) = self.take_if(|next| next != '\n' && text.len() <= LONGEST) {
            match character {
                '"' | '”' => return Token::Quoted(text),
                '\\' => text.extend(self.take_if(|next| next != '\n')),
                _ => text.push(character),
            }
        }
        Token::Fault("this quotation has no closing `\"`".into())
    }

    /// Reads `[Name "value"]`. People leave out escapes, so the value runs to the first quotation
    /// mark that a `]` follows.
    fn tag(&mut self) -> Token {
        let is_space = |next: char| next.is_whitespace() && next != '\n';
        let is_quote = |next: char| "\"“”„".contains(next);
        self.take();
        self.take_while(is_space);
        let name = self.take_while(|next| !(next.is_whitespace() || is_quote(next) || next == ']'));
        let Some(name) = name else { return too_long("tag") };
        self.take_while(is_space);
        let is_quoted = self.take_if(is_quote).is_some();
        let (mut value, mut closing) = (String::new(), None);
        while let Some(character) = self.take_if(|next| next != '\n' && value.len() <= LONGEST) {
            match character {
                ']' if closing.is_some() || !is_quoted => {
                    value.truncate(closing.unwrap_or(value.len()));
                    return Token::Tag(name, value);
                }
                '\\' if self.is_at_escape() => {
                    closing = None;
                    value.extend(self.take());
                    continue;
                }
                _ if is_quote(character) => closing = Some(value.len()),
                _ if is_space(character) => {}
                _ => closing = None,
            }
            value.push(character);
        }
        if self.take_while(|next| next != '\n').is_none() || value.len() > LONGEST {
            return too_long("tag");
        }
        Token::BadTag(format!("the tag {} does not end in `\"]`", quoted(&name)))
    }

    /// After a backslash. One before the closing `"]` of a line ends a folder's name instead.
    fn is_at_escape(&mut self) -> bool {
        match [0, 1, 2].map(|distance| self.peek(distance)) {
            [Some('"'), Some(']'), Some('\n') | None] => false,
            [next, ..] => matches!(next, Some('"' | '\\' | '“' | '”' | '„')),
        }
    }
}

fn too_long(noun: &str) -> Token {
    Token::Fault(format!("this {noun} is longer than 64 KiB"))
}
