//! Says how the match stands.

use super::{Controller, Notice};
use crate::prose;
use piecewise_records::Score;
use piecewise_runtime::engine::{Engine, Named, Register, Role, Stage};
use piecewise_runtime::notation::{Choices, printable};
use piecewise_runtime::{Game, Outcome};

impl Controller {
    /// Whose turn it is, or the result.
    pub fn headline(&self) -> String {
        let (state, game) = (self.state(), self.game());
        match (self.diagram(), self.verdict) {
            (Some(of), _) => format!("How the {} moves", game.piece_name(of.piece)),
            (None, Some(verdict)) => {
                prose::result(game, self.recorded_outcome().unwrap_or(verdict.outcome))
            }
            (None, None) if !state.stage().moves_a_piece() => {
                format!("{} to choose", game.player_name(state.turn()))
            }
            (None, None) => {
                let check = if state.is_check() { ", in check" } else { "" };
                format!("{} to move{check}", game.player_name(state.turn()))
            }
        }
    }

    /// The result that the record was opened with, if its last position is being looked at.
    pub(super) fn recorded_result(&self) -> Option<(&str, Option<Score>)> {
        self.transcript.result().filter(|_| self.ply == self.move_list.len())
    }

    fn recorded_outcome(&self) -> Option<Outcome<u8>> {
        match self.recorded_result()?.1? {
            Score::Draw => Some(Outcome::Draw),
            _ if self.game().players.len() != 2 => None,
            Score::FirstWins => Some(Outcome::Win(0)),
            Score::SecondWins => Some(Outcome::Win(1)),
            Score::BothLose | Score::Unfinished => None,
        }
    }

    /// A sentence on a recorded result that the rules do not account for.
    pub fn recorded_ending(&self) -> Option<String> {
        let (text, score) = self.recorded_result()?;
        (score != Some(Score::of(&self.history)))
            .then(|| format!("The record ends here, with the result {}.", printable(text)))
    }

    /// A sentence that names the phase, unless this is a turn's usual move.
    pub fn phase(&self) -> Option<String> {
        let state = self.state();
        let name = prose::in_words(state.phase()?);
        match state.stage() {
            Stage::Sealed(_) => Some(format!("{name}: choose in secret.")),
            Stage::Ask(_) => Some(format!("{name}: choose one.")),
            Stage::Play => Some(format!("{name}: the turn goes on.")),
            _ => None,
        }
    }

    /// A player's army, counters and pieces in hand; empty if the game has none.
    pub fn holdings(&self, player: u8) -> String {
        let (script, snapshot) = (&self.game().script, self.state().snapshot());
        let is_mustered = snapshot.step >= script.step_where(|stage| stage == Stage::Begin);
        let holding = |Named { name, facts }: &Named<Register>| {
            let value = *snapshot.values[facts.slots()].get(usize::from(player))?;
            match facts.role {
                Role::Army => {
                    is_mustered.then(|| prose::in_words(&script.armies[usize::from(value)].name))
                }
                Role::Counter => Some(format!("{name} {value}")),
                Role::Hand(_) => (value > 0).then(|| format!("{name} in hand: {value}")),
                Role::Chosen => None,
            }
        };
        script.registers.iter().filter_map(holding).collect::<Vec<_>>().join(", ")
    }

    /// Whether [`holdings`](Self::holdings) can have anything to say.
    pub fn has_holdings(&self) -> bool {
        self.game().script.registers.iter().any(|register| register.facts.role != Role::Chosen)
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
        } else if let Some(ending) = self.recorded_ending().filter(|_| self.held().is_none()) {
            ending
        } else if let Some(verdict) = self.verdict {
            prose::reason(self.game(), verdict, self.state().turn())
        } else if self.is_paused() {
            "The computer waits.".into()
        } else if self.is_computers_turn() {
            "The computer is thinking.".into()
        } else if self.players.is_thinking() {
            "Looking for a hint.".into()
        } else if self.is_asking() {
            "Choose one.".into()
        } else if let Some(phase) = self.phase() {
            phase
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
            Self::Warned(news, warnings) => {
                const SHOWN: usize = 3;
                let more = match warnings.len().saturating_sub(SHOWN) {
                    0 => String::new(),
                    others => format!("; and {others} more"),
                };
                format!(
                    "{news} Warning: {}{more}.",
                    warnings[..warnings.len().min(SHOWN)].join("; ")
                )
            }
            Self::Error(fault) => prose::sentence(fault),
        }
    }
}
