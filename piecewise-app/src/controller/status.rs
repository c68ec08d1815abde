//! Says how the match stands.

use super::Controller;
use crate::notice::Notice;
use crate::prose;
use piecewise_records::Score;
use piecewise_runtime::engine::{Engine, Named, Occupant, Register, Role, Stage};
use piecewise_runtime::notation::{Choices, in_words, list, printable, sentence};
use piecewise_runtime::{Game, MoveDetails, Outcome};

impl Controller {
    /// Whose turn it is, or the result.
    pub fn headline(&self) -> String {
        let (state, game) = (self.state(), self.game());
        if let Some(editor) = &self.editor {
            return format!("Setting up: {} to move", game.player_name(editor.snapshot.turn));
        }
        match (self.diagram(), self.verdict) {
            (Some(of), _) => format!("How the {} moves", in_words(game.piece_name(of.piece))),
            _ if let Some(concession) = self.concession() => {
                prose::result(game, concession.outcome)
            }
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
        self.transcript.result().filter(|_| self.is_at_end())
    }

    fn recorded_outcome(&self) -> Option<Outcome<u8>> {
        match self.recorded_result()?.1? {
            Score::Draw => Some(Outcome::Draw),
            _ if self.game().facts.teams != 2 => None,
            Score::FirstWins => Some(Outcome::Win(0)),
            Score::SecondWins => Some(Outcome::Win(1)),
            Score::BothLose | Score::Unfinished => None,
        }
    }

    /// A sentence on a recorded result that the rules do not account for.
    pub fn recorded_ending(&self) -> Option<String> {
        let (text, score) = self.recorded_result().filter(|_| self.concession.is_none())?;
        (score != Some(Score::of(&self.history)))
            .then(|| format!("The record ends here, with the result {}.", printable(text)))
    }

    /// A sentence that names the phase, unless this is a turn's usual move.
    pub fn phase(&self) -> Option<String> {
        let state = self.state();
        let name = in_words(state.phase()?);
        match state.stage() {
            Stage::Sealed(_) => Some(format!("{name}: choose in secret.")),
            Stage::Ask(_) => Some(format!("{name}: choose one.")),
            Stage::Pick(true) => Some(format!("{name}: pick a piece to remove.")),
            Stage::Pick(false) => Some(format!("{name}: pick a cell.")),
            Stage::Play => Some(format!("{name}: the turn goes on.")),
            _ => None,
        }
    }

    /// A player's partners, score, army and counters; empty if the game has none.
    pub fn tally(&self, player: u8) -> String {
        let (game, snapshot) = (self.game(), self.state().snapshot());
        let script = &game.script;
        let is_mustered = snapshot.step >= script.step_where(|stage| stage == Stage::Begin);
        let value = |Named { name, facts }: &Named<Register>| {
            let value = *snapshot.values[facts.slots()].get(usize::from(player))?;
            match facts.role {
                Role::Army => {
                    is_mustered.then(|| in_words(&script.armies[usize::from(value)].name))
                }
                Role::Counter => Some(format!("{name} {value}")),
                Role::Hand(_) | Role::Chosen | Role::Passes => None,
            }
        };
        let partners = prose::team(game, player).filter(|&other| other != player);
        let partners: Vec<&str> = partners.map(|other| game.player_name(other)).collect();
        let team = (!partners.is_empty()).then(|| format!("with {}", list(partners, "and")));
        let score = self.state().score(player.into()).map(|score| format!("score {score}"));
        let parts = team.into_iter().chain(score).chain(script.registers.iter().filter_map(value));
        parts.collect::<Vec<_>>().join(", ")
    }

    /// The pieces that `player` has lost, the strongest first, unless they go to a hand.
    pub fn lost(&self, player: u8) -> Vec<(Occupant, usize)> {
        let game = self.game();
        let mut pieces: Vec<Occupant> = self
            .move_list
            .taken(self.ply)
            .filter(|of| of.player == player && !game.facts.captures_to_hand)
            .collect();
        pieces.sort_by_key(|of| {
            (u16::MAX - game.piece_facts(of.piece).strength, of.piece, of.player)
        });
        pieces.chunk_by(|one, next| one == next).map(|run| (run[0], run.len())).collect()
    }

    /// Whether anyone has taken a piece anywhere in the line that is shown.
    pub fn has_captures(&self) -> bool {
        !self.game().facts.captures_to_hand
            && self.move_list.taken(self.move_list.len()).next().is_some()
    }

    /// Whether [`tally`](Self::tally) can have anything to say.
    pub fn has_tallies(&self) -> bool {
        let game = self.game();
        let mut roles = game.script.registers.iter().map(|register| register.facts.role);
        game.facts.has_score
            || game.facts.teams < game.player_count()
            || roles.any(|role| matches!(role, Role::Army | Role::Counter))
    }

    /// The same, and the pieces in hand, for a front end that draws no hands.
    pub fn holdings(&self, player: u8) -> String {
        let hands = self.hands().into_iter().filter(|hand| hand.player == player);
        let pieces = hands.flat_map(|hand| hand.pieces);
        let pieces = pieces
            .map(|(of, count)| format!("{} in hand: {count}", self.game().piece_name(of.piece)));
        let tally = Some(self.tally(player)).filter(|tally| !tally.is_empty());
        tally.into_iter().chain(pieces).collect::<Vec<_>>().join(", ")
    }

    /// A sentence to go under the headline, which may be empty.
    pub fn detail(&self) -> String {
        if let Some(editor) = &self.editor {
            editor.brush.map_or("A click clears a cell.".into(), |of| {
                format!("A click puts {} down.", self.name_of(of))
            })
        } else if let Some(diagram) = &self.diagram {
            let nothing_moves = self.game().facts.capture_styles == Some(0);
            let is_placed = self.game().piece_facts(diagram.of.piece).is_placed;
            match (is_placed, diagram.marks.is_empty()) {
                (true, true) if nothing_moves => "It is placed on the board, and does not move.",
                (true, true) => "It is placed on the board. Any moves depend on the position.",
                (false, true) => "It has no move from here on an open board.",
                (_, false) => "As it would from here on an open board.",
            }
            .into()
        } else if let Some(concession) = self.concession() {
            concession.why.clone()
        } else if let Some(ending) = self.recorded_ending().filter(|_| self.held().is_none()) {
            ending
        } else if let Some(verdict) = self.verdict {
            prose::reason(self.game(), verdict, self.state().turn())
        } else if self.is_paused() {
            "The computer waits.".into()
        } else if self.is_computers_turn() {
            "The computer is thinking.".into()
        } else if self.players.is_thinking() && !self.is_analysing {
            "Looking for a hint.".into()
        } else if self.is_asking() {
            let is_drop = self.partial_move.question.iter().all(MoveDetails::is_placement);
            if is_drop { "Choose what to put there." } else { "Choose one." }.into()
        } else if let Some(of) = self.dropping() {
            format!("Choose a cell for the {}.", in_words(self.game().piece_name(of.piece)))
        } else if let Some(phase) = self.phase() {
            phase
        } else {
            let choices = Choices::of(self.state(), &self.legal);
            let duty = match self.begun() {
                [] => choices.obligation(),
                _ if !self.offers().is_empty() => Some("the piece may go on or stop".into()),
                begun => Some(choices.continuation(begun)),
            };
            duty.map(|duty| sentence(&duty)).unwrap_or_default()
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
            Self::Error(fault) => sentence(fault),
        }
    }
}
