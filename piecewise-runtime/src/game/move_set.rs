//! Moves that are handed over together, before any of them has been made whole.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::ControlFlow;

use super::Game;
use super::cell_set::CellSet;
use crate::backend::Batch;
use crate::bits::Cells;

/// Some legal moves, each to a different cell; see [`Game::visit_moves`]. It iterates over them.
///
/// They are those of one piece, or those that several pieces make by the same step, or a single one.
#[derive(Clone)]
pub struct MoveSet<'a, G: Game> {
    /// `None` once a single move has been taken out.
    batch: Option<Batch<G::Move>>,
    destinations: CellSet<'a, G>,
}

impl<'a, G: Game> MoveSet<'a, G> {
    #[inline]
    pub(crate) fn visit<B>(
        state: &'a G,
        only_captures: bool,
        mut visit: impl FnMut(Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut result = ControlFlow::Continue(());
        _ = state.offer_batches(only_captures, &mut |batch, bits| {
            visit(Self { batch: Some(batch), destinations: CellSet { state, bits } })
                .map_break(|value| result = ControlFlow::Break(value))
        });
        result
    }

    /// The cells on which the moves end. A decision that involves no cell has none.
    #[inline]
    pub fn destinations(&self) -> CellSet<'a, G> {
        self.destinations
    }

    /// Those of the moves that end on one of `cells`.
    #[inline]
    #[must_use]
    pub fn to(self, cells: CellSet<'a, G>) -> Self {
        let destinations = self.destinations & cells;
        Self { batch: self.batch.filter(|_| !destinations.is_empty()), destinations }
    }
}

impl<G: Game> Iterator for MoveSet<'_, G> {
    type Item = G::Move;

    #[inline]
    fn next(&mut self) -> Option<G::Move> {
        if let Some(Batch::Set(group)) = self.batch {
            return self
                .destinations
                .pop()
                .map(|to| self.destinations.state.batch_member(group, to));
        }
        self.destinations.bits = Cells::NONE;
        if let Some(Batch::One(only)) = self.batch.take() { Some(only) } else { None }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = if let Some(Batch::One(_)) = self.batch { 1 } else { self.destinations.len() };
        (length, Some(length))
    }
}

impl<G: Game> ExactSizeIterator for MoveSet<'_, G> {}

impl<G: Game> FusedIterator for MoveSet<'_, G> {}

impl<G: Game> fmt::Debug for MoveSet<'_, G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}
