//! Which cells belong with which: neighbours, the cells of a file, those of a block.

use std::sync::Arc;

use piecewise_runtime::engine::CellMask;
use piecewise_runtime::{Board, Cell};

use crate::budget::spend;

/// For each cell, some others. Wrapped, hexagonal and listed boards differ only in this table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Links {
    /// Indexed by [`Board::index`].
    cells: Arc<[CellMask]>,
}

impl Links {
    pub fn new<I: IntoIterator<Item = Cell>>(board: &Board, linked: impl Fn(Cell) -> I) -> Self {
        spend(30 * board.area());
        let of = |cell| {
            let others = board.is_playable(cell).then(|| linked(cell)).into_iter().flatten();
            others.filter(|&other| board.is_playable(other)).collect()
        };
        Self { cells: board.rectangle().map(of).collect() }
    }

    pub fn of(&self, board: &Board, cell: Cell) -> CellMask {
        self.cells[board.index(cell)]
    }

    /// Each cell with each that it is linked to.
    pub fn pairs<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (Cell, Cell)> + 'a {
        board.cells().flat_map(|from| self.of(board, from).cells().map(move |to| (from, to)))
    }
}

/// Runs of cells, each in its own order.
pub type Lines = Arc<[Vec<Cell>]>;
