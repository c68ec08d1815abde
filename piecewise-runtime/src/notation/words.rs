//! Helpers for messages.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

/// `text` with every character that a terminal would obey written as an escape.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let reorders_text = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || reorders_text {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// A user's text in backticks, made printable and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// Joins items as prose does: `a, b or c`. A long list is cut short.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const MOST: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > MOST {
        let others = items.split_off(MOST - 1).len();
        items.push(format!("{others} more"));
    }
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

/// A name as words: `ConnectFour` is `Connect Four`.
pub fn in_words(name: &str) -> String {
    let mut words = String::new();
    for character in name.trim_end_matches('_').chars() {
        // A size such as `9x9` is one word, and so is a cell such as `b2`.
        let follows_word = words.chars().rev().take(2).filter(|it| it.is_alphabetic()).count() == 2;
        let starts_word = (character.is_uppercase() || character.is_numeric() && follows_word)
            && words.ends_with(char::is_lowercase);
        words.extend(starts_word.then_some(' '));
        words.push(if character == '_' { ' ' } else { character });
    }
    words
}

/// A clause, with a capital letter and a full stop.
pub fn sentence(clause: &str) -> String {
    let mut characters = clause.chars();
    let first = characters.next().filter(char::is_ascii_lowercase);
    let stop = if clause.ends_with(['.', '!', '?']) { "" } else { "." };
    // A cell such as `e4` keeps its small letter.
    match first.filter(|_| !characters.as_str().starts_with(|next: char| next.is_ascii_digit())) {
        Some(first) => format!("{}{}{stop}", first.to_ascii_uppercase(), characters.as_str()),
        None => format!("{clause}{stop}"),
    }
}

/// Splits `text` after the characters at its start that pass `belongs`.
pub(super) fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|character| !belongs(character)).unwrap_or(text.len()))
}

/// The index of `wanted` among `names`; letter case matters only where it tells two apart.
pub fn find_name<'a>(mut names: impl Iterator<Item = &'a str> + Clone, wanted: &str) -> Option<u8> {
    fn lower(text: &str) -> impl Iterator<Item = char> {
        text.chars().flat_map(char::to_lowercase)
    }
    let alike = names.clone().enumerate().filter(|(_, name)| lower(name).eq(lower(wanted)));
    let index = (names.position(|name| name == wanted))
        .or_else(|| Some(crate::description::only(alike)?.0))?;
    Some(index as u8)
}
