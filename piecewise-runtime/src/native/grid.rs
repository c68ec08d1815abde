//! The map between a game's cells and its bits.

use alloc::vec::Vec;

use super::Cells;
use crate::{Board, Cell};

/// Which bit stands for which cell.
#[derive(Debug)]
pub struct Grid {
    pub board: Board,
    /// For each cell of the bounding rectangle, its bit or [`Self::UNPLAYABLE`].
    pub bits: &'static [u16],
    /// For each bit, its row and column.
    pub cells: &'static [[u8; 2]],
}

impl Grid {
    pub const UNPLAYABLE: u16 = u16::MAX;

    /// The bit of a cell inside the bounding rectangle, if it is playable.
    #[inline]
    pub fn bit(&self, cell: Cell) -> Option<u32> {
        let bit = self.bits[self.board.index(cell)];
        (bit != Self::UNPLAYABLE).then_some(bit.into())
    }

    #[inline]
    pub fn cell(&self, bit: u32) -> Cell {
        let [row, column] = self.cells[bit as usize];
        Cell { row, column }
    }

    /// The playable cell so far down and right of `bit`.
    #[inline]
    pub fn offset(&self, bit: u32, [down, right]: [i8; 2]) -> Option<u32> {
        self.bit(self.board.offset(self.cell(bit), down, right)?)
    }

    /// The members of a set, in reading order.
    pub(super) fn list(&self, set: impl Cells) -> Vec<Cell> {
        let mut cells: Vec<Cell> = set.bits().map(|bit| self.cell(bit)).collect();
        cells.sort_unstable();
        cells
    }
}
