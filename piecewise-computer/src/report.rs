//! What a search has found so far, for whoever is watching it.

#![doc(hidden)]

use alloc::vec::Vec;

use piecewise_runtime::{MoveDetails, Outcome};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// 0 for the best move, 1 for the next best, and so on.
    pub rank: usize,
    pub value: Value,
    /// The best move, and the play that is expected after it.
    pub line: Vec<MoveDetails>,
    /// How many moves ahead it has looked, if it looks equally far at all of them.
    pub depth: Option<u8>,
    pub positions: u64,
}

/// How the position stands for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// In hundredths of about a pawn.
    Lead(i32),
    /// The share of the points that random games give.
    Chance(f32),
    /// A win, a loss, or with `None` a draw, in so many moves of any player.
    Forced(Option<bool>, u16),
}

impl Value {
    /// The share of the points that it promises.
    pub fn chance(self) -> f32 {
        match self {
            Self::Lead(lead) => crate::evaluation::chance(lead),
            Self::Chance(chance) => chance,
            Self::Forced(is_won, _) => is_won.map_or(0.5, f32::from),
        }
    }

    /// The lead that promises as much, up to twenty pawns.
    pub fn lead(self) -> i32 {
        let chance = self.chance().clamp(1.5e-5, 1.0 - 1.5e-5);
        if let Self::Lead(lead) = self {
            lead
        } else {
            (crate::evaluation::SPREAD * libm::logf(chance / (1.0 - chance))) as i32
        }
    }
    /// `team` has a bit for each player whose side this is seen from.
    pub(super) fn proved(outcome: Outcome<u8>, moves: u16, team: u8) -> Self {
        let is_won = match outcome {
            Outcome::Win(winner) => Some(team >> winner & 1 == 1),
            Outcome::Loss(loser) => Some(team >> loser & 1 == 0),
            _ => None,
        };
        Self::Forced(is_won, moves)
    }
}
