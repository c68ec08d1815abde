//! What the search has worked out about a game, which is kept from one move to the next.

use alloc::boxed::Box;
use alloc::vec::Vec;

use piecewise_runtime::Description;

use super::{History, TranspositionTable};
use crate::cursor::Sketcher;
use crate::evaluation::{Character, Evaluator, Grid, Impression, Knowledge};

/// The tables for one game.
pub struct Tables {
    pub fingerprint: u64,
    pub is_trained: bool,
    pub grid: Grid,
    pub character: Character,
    pub knowledge: Knowledge,
    pub table: TranspositionTable,
    /// One for each thread.
    pub workers: Vec<Worker>,
}

pub struct Worker {
    pub evaluator: Box<dyn Evaluator>,
    pub history: History,
    /// The latest impressions, each with its key, at the place that the key gives.
    pub impressions: Vec<(u64, Impression)>,
}

impl Tables {
    /// Readies a search for the team of `player`.
    pub fn sketcher(&self, game: &Description, player: u8) -> Sketcher {
        // With two teams, what one gains the other loses, so either can be the first camp.
        let team = crate::team_of(game, if game.facts.teams == 2 { 0 } else { player });
        Sketcher::new(game, &self.character, self.workers[0].evaluator.width(), team)
    }
}
