//! Games that are only their cells, as Othello's players write them: `f5d6c3d3c4`.
//!
//! Such a transcript leaves out the passes that a player had to make, and a file has one to a line.

use std::io::Read;

use super::Movetext;
use crate::lexer::Lexeme;
use crate::transcript::Step;
use crate::{Fault, words};
use piecewise_runtime::Game;

/// The move that `text` names, with the pass that must come before it if the player has no other.
pub(super) fn after_any_pass<G: Game>(state: &G, text: &str) -> Result<Vec<G::Move>, String> {
    let refusal = match state.parse_move(text) {
        Ok(chosen) => return Ok(vec![chosen]),
        Err(refusal) => refusal.to_string(),
    };
    let is_forced = words::only_places(state.describe()) && state.count_moves() == 1;
    let pass = is_forced.then(|| state.parse_move("pass").ok()).flatten().ok_or(refusal)?;
    let chosen = state.apply(&pass).parse_move(text).map_err(|refusal| refusal.to_string())?;
    Ok(vec![pass, chosen])
}

/// How many of `cells` can be played in turn from `start`.
fn playable<G: Game>(start: &G, cells: &[&str]) -> usize {
    let play = |state: &mut G, text: &&str| {
        after_any_pass(state, text).ok()?.iter().for_each(|chosen| *state = state.apply(chosen));
        Some(())
    };
    cells.iter().scan(start.clone(), play).count()
}

impl<G: Game, R: Read> Movetext<'_, G, R> {
    /// Takes a run of cells, or the count of discs after one. False if `word` is neither.
    pub(super) fn cells(&mut self, word: &str, lexeme: &Lexeme) -> Result<bool, Fault> {
        let line = lexeme.line;
        let Some(cells) = words::split_cells(self.state().describe(), word) else {
            let is_count = self.has_run
                && !lexeme.starts_line
                && word.chars().all(|mark| mark.is_ascii_digit() || "+-:".contains(mark))
                && !words::is_result(word);
            if is_count {
                self.tree.comment(word);
            }
            return Ok(is_count);
        };
        if lexeme.starts_line && self.has_run && self.numbered.is_none() && self.tree.depth() == 0 {
            let afresh = playable(&self.tree.transcript.start.state, &cells);
            let onward = playable(self.state(), &cells);
            if afresh == onward && onward == cells.len() && !lexeme.starts_paragraph {
                let what =
                    "this line could also go on with the game before, but is read as a new one";
                self.warnings.add(line, what);
            }
            if afresh >= onward {
                self.end_before(lexeme);
                return Ok(true);
            }
        }
        self.has_run = true;
        for text in cells {
            let moves =
                after_any_pass(self.state(), text).map_err(|why| self.refusal(line, text, why))?;
            moves.into_iter().try_for_each(|chosen| self.step(Step::Move(chosen), line))?;
        }
        Ok(true)
    }
}
