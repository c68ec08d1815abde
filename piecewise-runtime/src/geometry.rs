//! Which cells lie next to, between and beyond one another.
//!
//! A displacement is a number of rows down and a number of columns to the right.

use core::iter::successors;

use crate::board::{Board, Cell};

/// The displacements to the cells that touch one, in reading order.
pub const KING_STEPS: [[i8; 2]; 8] =
    [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

#[doc(hidden)]
impl Board {
    /// The cell so far down and right of `cell`, if it is inside the bounding rectangle.
    #[inline]
    pub fn offset(&self, cell: Cell, down: i8, right: i8) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down)?;
        let column = cell.column.checked_add_signed(right)?;
        (row < self.rows && column < self.columns).then_some(Cell { row, column })
    }

    /// The cell so far down and right of `cell`, if it is playable.
    #[inline]
    pub fn step(&self, cell: Cell, [down, right]: [i8; 2]) -> Option<Cell> {
        self.offset(cell, down, right).filter(|&next| self.is_playable(next))
    }

    /// The cells that one step after another leads to, for as long as they are playable. `cell`
    /// itself is left out.
    #[inline]
    pub fn ray(&self, cell: Cell, step: [i8; 2]) -> impl Iterator<Item = Cell> {
        successors(self.step(cell, step), move |&cell| self.step(cell, step))
    }

    /// The playable cells a king's step away, in reading order.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        KING_STEPS.into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// The playable cells of the rectangle with corners `a` and `b`, in reading order.
    pub fn span(&self, a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
        let columns = a.column.min(b.column)..=a.column.max(b.column);
        (a.row.min(b.row)..=a.row.max(b.row))
            .flat_map(move |row| columns.clone().map(move |column| Cell { row, column }))
            .filter(|&cell| self.is_playable(cell))
    }

    /// The playable cells strictly between `a` and `b`, starting from `a`. There are none unless
    /// the two share a row, a column or a diagonal.
    pub fn between(&self, a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
        let (down, right) = (b.row as i8 - a.row as i8, b.column as i8 - a.column as i8);
        let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
        let length = if is_straight { down.abs().max(right.abs()) } else { 0 };
        (1..length).filter_map(move |far| self.step(a, [down.signum() * far, right.signum() * far]))
    }
}
