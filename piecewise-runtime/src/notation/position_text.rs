//! A position as people give it: wrapped in quotes or a tag, or as the moves that lead to it.

use alloc::format;
use alloc::string::String;

use super::pdn_fen::is_pdn_fen;
use super::position::{read_checked, setup};
use super::probe::Probe;
use super::words::quoted;
use super::{epd, fen_hands};
use crate::description::Description;
use crate::snapshot::Snapshot;

pub(crate) fn read_position(probe: &dyn Probe, text: &str) -> Result<Snapshot, String> {
    let text = unwrapped(text);
    let text = text.strip_prefix("position ").map_or(text, str::trim_start);
    // An operation of EPD may hold any word.
    let head = if text.contains([';', '"']) { epd::split(text).0 } else { text };
    let (first, moves) = match head.split_whitespace().find(|&word| word == "moves") {
        Some(word) => {
            let (first, rest) = text.split_at(word.as_ptr().addr() - text.as_ptr().addr());
            (first.trim_end(), Some(&rest[word.len()..]))
        }
        None => (text, None),
    };
    let is_start = ["start", "startpos"].contains(&first) || first.is_empty() && moves.is_some();
    let first = first.strip_prefix("fen ").unwrap_or(first);
    let mut snapshot = if is_start {
        setup(probe.game())
    } else {
        read_checked(probe, &tidied(probe.game(), first))?
    };
    for (ply, word) in (1..).zip(moves.unwrap_or_default().split_whitespace()) {
        snapshot = (probe.after(&snapshot, word.trim_end_matches(',')))
            .map_err(|reason| format!("move {ply}, {}: {reason}", quoted(word)))?;
    }
    Ok(snapshot)
}

/// Takes a position out of its tag or its quotes.
fn unwrapped(text: &str) -> &str {
    let is_wrapping = |mark: char| mark.is_whitespace() || "\u{feff}[]\"'“”‘’".contains(mark);
    let text = text.trim_start_matches(is_wrapping);
    let is_tag = text.get(..3).is_some_and(|name| name.eq_ignore_ascii_case("fen"))
        && text.contains(['"', '“']);
    let text = if is_tag { text[3..].trim_start_matches(is_wrapping) } else { text };
    let inner = text.trim_end_matches(is_wrapping);
    // The brackets of the hands may be the last thing in it.
    match &text[inner.len()..] {
        rest if rest.starts_with("[]") => &text[..inner.len() + 2],
        rest if rest.starts_with(']') && inner.contains('[') && !inner.contains(']') => {
            &text[..=inner.len()]
        }
        _ => inner,
    }
}

/// Mends spaces beside slashes and before the hands, and commas between the fields.
fn tidied(game: &Description, text: &str) -> String {
    let mut joined = String::new();
    for (index, row) in text.split('/').enumerate() {
        // On lichess, an empty hand is a last row with nothing in it.
        let is_hand = index == game.board.rows.into() && fen_hands::has_hands(game);
        joined.extend((index > 0).then_some('/'));
        joined += if is_hand { row.trim_end() } else { row.trim() };
    }
    let text = joined.replace(['–', '—', '−'], "-").replacen(" [", "[", 1);
    let after_board = text.trim_start_matches(|mark: char| !mark.is_whitespace() && mark != ',');
    if is_pdn_fen(&text) || !after_board.trim_start().starts_with(',') {
        return text;
    }
    // The fields with names have commas of their own.
    let (plain, named) = text.split_at(text.find('=').unwrap_or(text.len()));
    plain.replace(',', " ") + named
}
