//! How the regions that the rules name are shown: an outline, and a wash if they are small.

use super::{Surface, View};
use piecewise_runtime::Cell;
use piecewise_runtime::engine::CellMask;
use piecewise_runtime::facts::Scenery;

impl View {
    /// Those that the author's own looks do not show well enough.
    fn landmarks(&self, scenery: &Scenery) -> impl Iterator<Item = CellMask> {
        let is_drawn = !scenery.lines.is_empty() || scenery.river.is_some();
        let is_drawn =
            !scenery.borders.is_empty() || is_drawn && self.surface == Surface::Intersections;
        scenery.regions.iter().filter(move |_| !is_drawn).map(|region| region.facts.cells)
    }

    /// Whether `cell` is in a small one.
    pub fn is_landmark(&self, scenery: &Scenery, cell: Cell) -> bool {
        self.landmarks(scenery)
            .any(|cells| cells.has(cell) && 4 * cells.cells().count() <= self.board.area())
    }

    pub(super) fn is_washed(&self, scenery: &Scenery, cell: Cell) -> bool {
        self.is_landmark(scenery, cell) && !scenery.tints.iter().any(|(_, cells)| cells.has(cell))
    }

    /// Each side that parts a region from the rest of the board: a cell, and the step across it.
    pub fn outlines(&self, scenery: &Scenery) -> Vec<(Cell, [i8; 2])> {
        let board = self.board.flat();
        let steps = board.touching().iter().filter(|step| board.is_hexagonal || step.contains(&0));
        let sides = steps.flat_map(|&step| self.cells().map(move |cell| (cell, step)));
        let parts = |&(cell, [down, right]): &(Cell, [i8; 2])| {
            let next = board.offset(cell, down, right).filter(|&next| !board.missing.has(next));
            next.is_some_and(|next| {
                self.landmarks(scenery).any(|cells| cells.has(cell) && !cells.has(next))
            })
        };
        sides.filter(parts).collect()
    }

    /// How far down each line lies that bounds a large region right across the board.
    pub(super) fn frontiers(&self, scenery: &Scenery) -> Vec<i32> {
        let board = &self.board;
        let is_frontier = |&row: &u8| {
            let mut cells = board.cells().filter(|cell| cell.row == row).peekable();
            let above = |cell: Cell| Cell::new(row - 1, cell.column);
            let differs = |cell| {
                self.landmarks(scenery).any(|cells| cells.has(cell) != cells.has(above(cell)))
            };
            cells.peek().is_some() && cells.all(differs)
        };
        let rows = (1..board.rows).filter(|_| !board.is_hexagonal).filter(is_frontier);
        rows.map(|row| 2 * i32::from(row))
            .map(|depth| if self.mirrors()[1] { self.extent.1 - depth } else { depth })
            .collect()
    }
}
