//! A position as it is to be drawn, with marks on its cells. Every way of drawing a board takes one.

use crate::view::View;
use piecewise_runtime::Cell;
use piecewise_runtime::engine::{Engine, Snapshot};

pub struct Scene {
    pub view: View,
    /// With any chain that is begun shown as far as it has got.
    pub snapshot: Snapshot,
    pub(crate) marks: Vec<(Cell, Mark)>,
    /// The route of the suggested move.
    pub hint: Vec<Cell>,
    /// The routes of the pieces that the latest turn moved.
    pub trails: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Part of the latest move.
    Last,
    /// Emptied by it, other than by moving away.
    Gone,
    /// A piece that it changed or carried there, and did not move.
    Changed,
    /// A royal in check.
    Check,
    Selected,
    /// Where a piece can go.
    Target,
    /// Where it can capture.
    Victim,
    /// Where it can go only by way of another piece.
    Hop,
    /// An empty cell on which nothing may be placed, where most will do.
    Barred,
    /// A piece that must move.
    Duty,
    /// Out of play, as the game's looks say.
    Dim,
    /// Part of what ended the game.
    Ending,
}

impl Scene {
    /// A position with nothing marked.
    pub fn of(state: &impl Engine) -> Self {
        let view = View::of(state.describe(), false);
        Self {
            view,
            snapshot: state.snapshot(),
            marks: Vec::new(),
            hint: Vec::new(),
            trails: Vec::new(),
        }
    }

    pub fn has(&self, cell: Cell, mark: Mark) -> bool {
        self.marks.contains(&(cell, mark))
    }

    pub(crate) fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) {
        self.marks.extend(cells.into_iter().map(|cell| (cell, mark)));
    }
}
