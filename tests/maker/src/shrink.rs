//! Cuts a game down to the little that shows a fault.

use std::ops::Range;

use crate::position;
use crate::words::{Entry, entries};

/// The most words in a row that are cut at once.
const LONGEST_CUT: usize = 6;

/// Deletes blocks, lines, pieces of the setup and words from `text` for as long as it `still_fails`.
/// That is also asked of texts that are no valid game.
pub fn shrink(text: &str, mut still_fails: impl FnMut(&str) -> bool) -> String {
    let mut text = text.to_owned();
    loop {
        let before = text.clone();
        for cuts in [without_entries, without_pieces, without_words, without_alternatives] {
            // After a cut, the search goes on from the same place among the new cuts.
            let (mut smaller, mut next) = (cuts(&text), 0);
            while let Some(candidate) = smaller.get(next) {
                if still_fails(candidate) {
                    text.clone_from(candidate);
                    smaller = cuts(&text);
                } else {
                    next += 1;
                }
            }
        }
        if text == before {
            let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
            return lines.flat_map(|line| [line, "\n"]).collect();
        }
    }
}

fn replaced(text: &str, span: Range<usize>, with: &str) -> String {
    [&text[..span.start], with, &text[span.end..]].concat()
}

/// The spaces after the cut go too.
fn without(text: &str, span: Range<usize>) -> String {
    [&text[..span.start], text[span.end..].trim_start_matches(' ')].concat()
}

fn without_entries(text: &str) -> Vec<String> {
    entries(text).into_iter().skip(1).map(|entry| without(text, entry.span)).collect()
}

fn without_words(text: &str) -> Vec<String> {
    let mut smaller = Vec::new();
    for Entry { words, .. } in entries(text) {
        let runs = (1..=LONGEST_CUT).rev().flat_map(|length| words.windows(length));
        smaller.extend(runs.map(|run| without(text, run[0].start..run[run.len() - 1].end)));
    }
    smaller
}

/// The places of what stands between quotes, in the entries whose keys are `wanted`.
fn strings(text: &str, wanted: &[&str]) -> Vec<Range<usize>> {
    let entries = entries(text).into_iter().filter(|entry| wanted.contains(&entry.key));
    let quoted = entries
        .flat_map(|entry| entry.words)
        .filter(|word| word.len() > 1 && text[word.start..].starts_with('"'));
    quoted.map(|word| word.start + 1..word.end - 1).collect()
}

fn without_alternatives(text: &str) -> Vec<String> {
    let mut smaller = Vec::new();
    for span in strings(text, &["moves", "also"]) {
        let all: Vec<&str> = text[span.clone()].split(';').collect();
        for index in (0..all.len()).filter(|_| all.len() > 1) {
            let rest = [&all[..index], &all[index + 1..]].concat();
            smaller.push(replaced(text, span.clone(), rest.join(";").trim()));
        }
    }
    smaller
}

/// Takes a piece, or a missing cell, out of the position.
fn without_pieces(text: &str) -> Vec<String> {
    let mut smaller = Vec::new();
    for span in strings(text, &["position"]) {
        let field = text[span.clone()].split(' ').next().unwrap_or_default();
        let rows = position::read(field);
        for (row, cells) in rows.iter().enumerate() {
            for column in (0..cells.len()).filter(|&column| !cells[column].is_empty()) {
                let mut fewer = rows.clone();
                fewer[row][column].clear();
                let place = span.start..span.start + field.len();
                smaller.push(replaced(text, place, &position::write(&fewer)));
            }
        }
    }
    smaller
}
