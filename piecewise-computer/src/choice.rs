//! Hands a task to the search that suits it.

use alloc::vec::Vec;

use piecewise_runtime::engine::{Rng, Searchable, SmallVec, goes_back};

use crate::cursor::Stack;
use crate::task::{Brief, Task};
use crate::{Method, alpha_beta, monte_carlo, sealed};

impl Task<'_> {
    /// The computer's move in `state`, which is the latest of the match.
    pub fn choose<E: Searchable>(&mut self, state: &E) -> Option<E::RawMove> {
        let state = &state.for_one_thread();
        if let Some((secrets, root_player)) = self.sealed {
            // Two computers with one seed must not draw alike.
            self.rng = Rng::new(u64::from(self.rng.below(u32::MAX)) << 8 | u64::from(root_player));
            return sealed::choose(state, secrets, root_player, self);
        }
        let mut legal = SmallVec::new();
        state.fill(&mut legal);
        let is_open = |&index: &u32| {
            let (chosen, only) = (&legal[index as usize], &self.brief.only);
            (self.boards.is_empty() || !goes_back(self.boards, &state.advance(chosen)))
                && (only.is_empty() || only.contains(&state.details(chosen)))
        };
        let mut open: Vec<u32> = (0..legal.len() as u32).filter(is_open).collect();
        self.rng.shuffle(&mut open);
        // Whoever watches wants the value even of a move that is forced.
        let fewest = if self.brief.watcher.is_some() { 1 } else { 2 };
        let index = if open.len() < fewest || self.rng.below(100) < self.blunders {
            open.pop()?
        } else if self.method(state) == Method::AlphaBeta {
            let Brief { watcher, other_lines, depth, usual_share, .. } = self.brief;
            let orders = alpha_beta::Orders { watcher, other_lines, depth, usual_share };
            let (game, tables) =
                (state.describe(), self.memory.prepare(state, self.learned, self.threads));
            let cursor = &mut Stack::new(state, tables.sketcher(game, state.turn()));
            alpha_beta::choose(
                game,
                cursor,
                &open,
                tables,
                (&orders, &self.line, self.seed),
                &mut self.budget,
            )
        } else {
            let moves = open.iter().map(|&index| legal[index as usize].clone());
            return Some(monte_carlo::choose(state, moves.collect(), self));
        };
        Some(legal.swap_remove(index as usize))
    }
}
