//! Words among the moves that are not in braces, such as `Black resigns`.
//!
//! They are kept as a comment, with a warning. The danger is a mistyped move that passes for a word,
//! so prose must be borne out by what follows it: the end of the game, or the move number that is due.

use std::io::Read;

use super::Movetext;
use crate::lexer::Lexeme;
use crate::{Fault, brackets, words};
use piecewise_runtime::{Description, Game};

impl<G: Game, R: Read> Movetext<'_, G, R> {
    /// Takes the prose that starts at `first`. Gives `fault` if it may be a move after all.
    pub(super) fn prose(&mut self, first: &Lexeme, fault: Fault) -> Result<(), Fault> {
        self.lexer.unread(first);
        self.is_in_paragraph |= first.starts_paragraph;
        let game = self.tree.line.point.state.describe();
        let line = self.lexer.cursor.rest();
        let length = extent(game, line, self.is_in_paragraph).filter(|_| self.tree.depth() == 0);
        // A move number promises a move, or word that there will be none.
        let text = length.map(|length| line[..length].trim_end().to_owned());
        let Some(text) = text.filter(|text| !self.awaits_move || words::tells_ending(text)) else {
            return Err(fault);
        };
        self.lexer.cursor.place.column += text.len();
        self.awaits_move = false;
        self.pass_over(&text, first.line);
        if self.tree.plies > 0 {
            self.doubt.get_or_insert(fault);
        }
        Ok(())
    }
}

/// How much of `line` is prose; `None` if it does not start with any, or may hide a move.
fn extent(game: &Description, line: &str, is_in_paragraph: bool) -> Option<usize> {
    let is_move = |word: &str| words::is_like_move(game, word);
    let is_wordy = |word: &&str| words::is_prose(game, word);
    let mut words = line.split_whitespace();
    let first = words.clone().next()?;
    let opening = || line.split_whitespace().take(3);
    let is_sentence = !is_move(first) && opening().any(|word| is_wordy(&word))
        || !first.contains(char::is_alphanumeric)
        || is_in_paragraph && opening().filter(is_wordy).count() == 2;
    if !is_sentence {
        return None;
    }
    // What follows a resignation on its line is why, and was never played.
    let mut is_settled = is_in_paragraph;
    while let Some(word) = words.next() {
        let (start, next) = (word.as_ptr().addr() - line.as_ptr().addr(), words.clone().next());
        let numbered = words::split_number(word.trim_start_matches('('));
        let is_numbered_move = numbered.is_some_and(|(_, _, rest)| {
            is_move(rest) || rest.is_empty() && next.is_some_and(is_move)
        });
        let is_result = words::is_result(word) && (next.is_none() || !is_in_paragraph);
        let is_markup =
            word.starts_with('{') || word.starts_with("[/") || brackets::starts_tag(&line[start..]);
        if start > 0 && (is_result || is_markup || is_numbered_move && !is_settled) {
            return Some(start);
        }
        if !is_settled && is_move(word) && !words::is_digits(word.trim_end_matches(['.', ','])) {
            return next.and_then(words::split_number).map(|_| start);
        }
        is_settled |= word.to_lowercase().starts_with("resign");
    }
    Some(line.len())
}
