//! The eight ways to turn or reflect a square.

#![doc(hidden)]

use crate::board::{Board, Cell, CellMask};

/// From the lowest bit: it reverses the columns, reverses the rows, and first swaps rows with columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isometry(pub u8);

impl Isometry {
    pub const IDENTITY: Self = Self(0);

    /// Those that bring every playable cell onto one, and keep neighbours together.
    pub fn of_board(board: &Board) -> impl Iterator<Item = Self> {
        (0..8).map(Self).filter(|it| it.fits(board))
    }

    fn fits(self, board: &Board) -> bool {
        let is_square = board.rows == board.columns && board.wraps[0] == board.wraps[1];
        (is_square || self.0 & 4 == 0)
            && (!board.gravity || self.step([1, 0]) == [1, 0])
            && board.touching().iter().all(|&step| board.touching().contains(&self.step(step)))
            && board.cells().all(|cell| board.is_playable(self.cell(board, cell)))
    }

    pub fn cell(self, board: &Board, Cell { row, column }: Cell) -> Cell {
        let (row, column) = if self.0 & 4 == 0 { (row, column) } else { (column, row) };
        Cell {
            row: if self.0 & 2 == 0 { row } else { board.rows - 1 - row },
            column: if self.0 & 1 == 0 { column } else { board.columns - 1 - column },
        }
    }

    pub fn cells(self, board: &Board, cells: CellMask) -> CellMask {
        cells
            .cells()
            .filter(|&cell| board.is_playable(cell))
            .map(|it| self.cell(board, it))
            .collect()
    }

    /// The image of a displacement down and to the right.
    pub fn step(self, [down, right]: [i8; 2]) -> [i8; 2] {
        let [down, right] = if self.0 & 4 == 0 { [down, right] } else { [right, down] };
        let reversed = |by: i8, bit: u8| if self.0 & bit == 0 { by } else { by.saturating_neg() };
        [reversed(down, 2), reversed(right, 1)]
    }

    #[must_use]
    pub fn inverse(self) -> Self {
        // Only the two quarter turns do not undo themselves.
        if matches!(self.0, 5 | 6) { Self(self.0 ^ 3) } else { self }
    }

    /// This one, and then `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        // No two send a knight's move the same way.
        let image = next.step(self.step([1, 2]));
        (0..8).map(Self).find(|both| both.step([1, 2]) == image).unwrap_or(self)
    }
}
