//! The grammar that the wording needs: articles, plurals, ordinals and lists.

use std::fmt::Display;

use piecewise_runtime::notation::{cell_label, in_words};
use piecewise_runtime::{Board, Cell};

pub fn with_article(noun: &str) -> String {
    let is_vowel = noun
        .trim_start_matches('“')
        .starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']);
    // A lone letter is said by its name.
    let is_vowel = if noun.len() == 1 { "AEFHILMNORSX".contains(noun) } else { is_vowel };
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

pub fn plural(noun: &str) -> String {
    let is_after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    if noun == "Man" || noun.ends_with(" Man") {
        format!("{}en", &noun[..noun.len() - 2])
    } else if let Some(stem) = noun.strip_suffix('y').filter(is_after_consonant) {
        format!("{stem}ies")
    } else if ["s", "x", "z", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    }
}

/// Only a plain plural is undone.
pub fn singular(noun: &str) -> &str {
    noun.strip_suffix('s')
        .filter(|stem| {
            !stem.ends_with(['s', 'i', 'u']) && !noun.ends_with("ies") && !noun.ends_with("sses")
        })
        .unwrap_or(noun)
}

/// As in `1 cell` and `2 cells`.
pub fn counted(count: i32, noun: &str) -> String {
    format!("{count} {}", if count == 1 { noun.into() } else { plural(noun) })
}

pub fn ordinal(number: i32) -> String {
    let ending = match number % 10 {
        _ if (11..=13).contains(&(number % 100)) => "th",
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// Its label, in brackets if that is two numbers.
pub fn cell_name(board: &Board, cell: Cell) -> String {
    let label = cell_label(board, cell);
    if label.contains(' ') { format!("({label})") } else { label }
}

/// A name that the author has coined, marked as one.
pub fn term(name: &str) -> String {
    format!("“{}”", in_words(name))
}

/// `a, b or c`. Unlike a list in a message, it is never cut short.
pub fn either<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, "or")
}

/// `a, b and c`.
pub fn each<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    joined(items, "and")
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}
