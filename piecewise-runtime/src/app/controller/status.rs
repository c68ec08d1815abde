//! Says how the match stands.

use super::{Controller, Notice};
use crate::app::prose;
use crate::engine::Engine;
use crate::notation::Choices;

impl Controller {
    /// Whose turn it is, or the result.
    pub fn headline(&self) -> String {
        let (state, game) = (self.state(), self.game());
        match (self.diagram(), self.verdict) {
            (Some(of), _) => format!("How the {} moves", game.piece_name(of.piece)),
            (None, Some(verdict)) => prose::result(game, verdict.outcome),
            (None, None) => {
                let check = if state.is_check() { ", in check" } else { "" };
                format!("{} to move{check}", game.player_name(state.turn()))
            }
        }
    }

    /// A sentence to go under the headline, which may be empty.
    pub fn detail(&self) -> String {
        if let Some(diagram) = &self.diagram {
            let is_placed = self.game().piece_facts(diagram.of.piece).is_placed;
            match (is_placed, diagram.marks.is_empty()) {
                (true, true) => "It is placed on the board, and does not move.",
                (false, true) => "It has no move from here on an open board.",
                (_, false) => "As it would from here on an open board.",
            }
            .into()
        } else if let Some(verdict) = self.verdict {
            prose::reason(self.game(), verdict, self.state().turn())
        } else if self.is_paused() {
            "The computer waits.".into()
        } else if self.is_computers_turn() {
            "The computer is thinking.".into()
        } else if self.seats.is_thinking() {
            "Looking for a hint.".into()
        } else if self.is_asking() {
            "Choose one.".into()
        } else {
            let choices = Choices::of(self.state(), &self.legal);
            let duty = match self.begun() {
                [] => choices.obligation(),
                _ if !self.offers().is_empty() => Some("the piece may go on or stop".into()),
                begun => Some(choices.continuation(begun)),
            };
            duty.map(|duty| prose::sentence(&duty)).unwrap_or_default()
        }
    }
}

impl Notice {
    pub fn sentence(&self) -> String {
        match self {
            Self::News(news) => news.clone(),
            Self::Error(fault) => prose::sentence(fault),
        }
    }
}
