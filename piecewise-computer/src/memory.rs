//! What a player keeps from one move of a match to the next.

#![doc(hidden)]

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::Description;
use piecewise_runtime::engine::Searchable;

use crate::alpha_beta::{History, TranspositionTable};
use crate::cursor::Sketcher;
use crate::evaluation::{self, Character, Evaluator, Grid, Impression, Knowledge};

/// It serves any game and any weights, and begins afresh when they change.
pub struct Memory {
    bytes: usize,
    mind: Option<Mind>,
}

/// The tables for one game.
pub(crate) struct Mind {
    fingerprint: u64,
    is_trained: bool,

    pub grid: Grid,
    pub character: Character,
    pub knowledge: Knowledge,
    pub table: TranspositionTable,
    /// One for each thread.
    pub workers: Vec<Worker>,
}

pub(crate) struct Worker {
    pub evaluator: Box<dyn Evaluator>,
    pub history: History,
    /// The latest impressions, each with its key, at the place that the key gives.
    pub impressions: Vec<(u64, Impression)>,
}

impl Memory {
    /// The transposition table takes up to so many bytes.
    pub fn new(bytes: usize) -> Self {
        Self { bytes, mind: None }
    }

    pub(crate) fn prepare(
        &mut self,
        state: &impl Searchable,
        learned: Option<&Knowledge>,
        threads: usize,
    ) -> &mut Mind {
        self.fit(state.describe(), Grid::of(state), learned, threads)
    }

    fn fit(
        &mut self,
        game: &Description,
        grid: Grid,
        learned: Option<&Knowledge>,
        threads: usize,
    ) -> &mut Mind {
        self.mind.take_if(|mind| {
            (mind.fingerprint, &mind.grid) != (game.facts.fingerprint, &grid)
                || mind.is_trained.then_some(&mind.knowledge) != learned
        });
        let mind = self.mind.get_or_insert_with(|| Mind {
            fingerprint: game.facts.fingerprint,
            is_trained: learned.is_some(),

            grid,
            character: Character::of(game),
            knowledge: learned.cloned().unwrap_or_else(|| Knowledge::from_rules(game)),
            table: TranspositionTable::new(self.bytes),
            workers: Vec::new(),
        });
        mind.workers.resize_with(threads, || Worker {
            evaluator: evaluation::evaluator(game, &mind.grid, &mind.knowledge),
            impressions: vec![
                (0, Impression::default());
                (self.bytes / 64).clamp(64, 1 << 14).next_power_of_two()
            ],
            history: History::new(game.pieces.len(), mind.grid.cells.len(), self.bytes),
        });
        mind
    }
}

impl Mind {
    /// Readies a search for the team of `player`.
    pub fn sketcher(&self, game: &Description, player: u8) -> Sketcher {
        // With two teams, what one gains the other loses, so either can be the first camp.
        let team = super::team_of(game, if game.facts.teams == 2 { 0 } else { player });
        Sketcher::new(game, &self.character, self.workers[0].evaluator.width(), team)
    }
}
