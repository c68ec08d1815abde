//! Carries a transcript over to rules that have changed.
//!
//! It is written down and read again, so whatever the new rules refuse is kept as a comment.

use super::lexer::Lexer;
use super::movetext::Movetext;
use super::position::Start;
use super::transcript::Transcript;
use super::{Warnings, writer};
use piecewise_runtime::notation::setup;
use piecewise_runtime::{Game, Notation};

impl<G: Game> Transcript<G> {
    /// The same game by the rules of `new_setup`, and why its main line stops early if it does.
    pub fn transfer(&self, new_setup: G) -> (Self, Option<String>) {
        // Coordinates outlast most changes of symbols and labels.
        let spell = |state: &G, chosen: &G::Move| {
            writer::quotation(&state.format_move_in(Notation::Coordinates, chosen))
        };
        let text = writer::movetext(self, None, spell).finish();
        let old = &self.start.state;
        let start = if old.snapshot() == old.restore(&setup(old.describe())).snapshot() {
            Ok(new_setup.clone())
        } else {
            new_setup.with_position(&old.position())
        };
        let mut lexer = Lexer::new(text.as_bytes());
        let state =
            Start { lacks_round: start.is_ok(), ..Start::at(start.clone().unwrap_or(new_setup)) };
        let mut movetext = Movetext::new(&mut lexer, state, self.tags.clone(), Warnings::default());
        let fault = match start {
            Ok(_) => movetext
                .read()
                .err()
                .map(|fault| format!("the game now stops before {}", fault.reason)),
            Err(fault) => {
                movetext.tree.comment(&old.position());
                Some(format!("the first position is now impossible: {fault}"))
            }
        };
        movetext.keep_rest();
        let mut transcript = movetext.finish().transcript;
        if fault.is_some() {
            transcript.reopen();
        }
        (transcript, fault)
    }
}
