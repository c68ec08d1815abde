//! Turns bytes into characters, in whichever encoding they were saved.

use std::io::{self, Read};

const BLOCK: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    /// With Latin-1 for each byte that is not part of a valid sequence.
    Utf8,
    Utf16(Order),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Little,
    Big,
}

/// Yields characters, with every kind of line break as `\n`.
pub(super) struct Decoder<R> {
    input: R,
    bytes: Vec<u8>,
    /// How many of the bytes have been decoded.
    used: usize,
    is_exhausted: bool,
    encoding: Option<Encoding>,
    follows_return: bool,
    /// Why the characters ended early.
    pub fault: Option<String>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            bytes: Vec::new(),
            used: 0,
            is_exhausted: false,
            encoding: None,
            follows_return: false,
            fault: None,
        }
    }

    /// The bytes ahead: at least the four that a character can need, unless the input ends.
    fn ahead(&mut self) -> &[u8] {
        while self.bytes.len() - self.used < 4 && !self.is_exhausted {
            self.bytes.drain(..std::mem::take(&mut self.used));
            let kept = self.bytes.len();
            self.bytes.resize(kept + BLOCK, 0);
            let result = self.input.read(&mut self.bytes[kept..]);
            self.bytes.truncate(kept + result.as_ref().map_or(0, |&length| length));
            match result {
                Ok(length) => self.is_exhausted = length == 0,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.give_up(error.to_string()),
            }
        }
        &self.bytes[self.used..]
    }

    fn give_up(&mut self, reason: String) {
        (self.fault, self.is_exhausted, self.used) = (Some(reason), true, self.bytes.len());
    }

    fn decode(&mut self) -> Option<char> {
        let known = self.encoding;
        let bytes = self.ahead();
        let encoding = known.unwrap_or(match bytes {
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Encoding::Utf16(Order::Little),
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Encoding::Utf16(Order::Big),
            _ => Encoding::Utf8,
        });
        let (character, length) = match encoding {
            Encoding::Utf8 => utf8(bytes)?,
            Encoding::Utf16(order) => utf16(bytes, order)?,
        };
        self.encoding = Some(encoding);
        self.used += length;
        Some(character)
    }
}

impl<R: Read> Iterator for Decoder<R> {
    type Item = char;

    fn next(&mut self) -> Option<char> {
        loop {
            let character = self.decode()?;
            let follows_return = std::mem::replace(&mut self.follows_return, character == '\r');
            match character {
                '\0' => self.give_up("this is not a text file: it holds a zero byte".into()),
                '\n' if follows_return => {}
                // Byte order marks also come in the middle of files that were joined.
                '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}' => {}
                '\r' => return Some('\n'),
                _ => return Some(character),
            }
        }
    }
}

fn utf8(bytes: &[u8]) -> Option<(char, usize)> {
    let first = *bytes.first()?;
    if first.is_ascii() {
        return Some((first.into(), 1));
    }
    let valid = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
    Some(valid.map_or((latin(first), 1), |character| (character, character.len_utf8())))
}

/// Latin-1, with the punctuation that Windows puts in place of its control codes.
fn latin(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        0x97 => '—',
        _ => byte.into(),
    }
}

fn utf16(bytes: &[u8], order: Order) -> Option<(char, usize)> {
    let units = bytes.as_chunks().0.iter().map(|&pair| match order {
        Order::Little => u16::from_le_bytes(pair),
        Order::Big => u16::from_be_bytes(pair),
    });
    let character = char::decode_utf16(units).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((character, 2 * character.len_utf16()))
}
