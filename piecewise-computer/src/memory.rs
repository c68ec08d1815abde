//! What a player keeps from one move of a match to the next.

#![doc(hidden)]

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::Description;
use piecewise_runtime::engine::Searchable;

use crate::alpha_beta::{History, Tables, TranspositionTable, Worker};
use crate::evaluation::{self, Character, Grid, Impression, Knowledge};

/// It serves any game and any weights, and begins afresh when they change.
pub struct Memory {
    bytes: usize,
    tables: Option<Tables>,
}

impl Memory {
    /// The transposition table takes up to so many bytes.
    pub fn new(bytes: usize) -> Self {
        Self { bytes, tables: None }
    }

    pub(crate) fn prepare(
        &mut self,
        state: &impl Searchable,
        learned: Option<&Knowledge>,
        threads: usize,
    ) -> &mut Tables {
        self.fit(state.describe(), Grid::of(state), learned, threads)
    }

    fn fit(
        &mut self,
        game: &Description,
        grid: Grid,
        learned: Option<&Knowledge>,
        threads: usize,
    ) -> &mut Tables {
        self.tables.take_if(|tables| {
            (tables.fingerprint, &tables.grid) != (game.facts.fingerprint, &grid)
                || tables.is_trained.then_some(&tables.knowledge) != learned
        });
        let tables = self.tables.get_or_insert_with(|| Tables {
            fingerprint: game.facts.fingerprint,
            is_trained: learned.is_some(),
            grid,
            character: Character::of(game),
            knowledge: learned.cloned().unwrap_or_else(|| Knowledge::from_rules(game)),
            table: TranspositionTable::new(self.bytes),
            workers: Vec::new(),
        });
        tables.workers.resize_with(threads, || Worker {
            evaluator: evaluation::evaluator(game, &tables.grid, &tables.knowledge),
            impressions: vec![
                (0, Impression::default());
                (self.bytes / 64).clamp(64, 1 << 14).next_power_of_two()
            ],
            history: History::new(game.pieces.len(), tables.grid.cells.len(), self.bytes),
        });
        tables
    }
}
