//! Which cells lie next to, between and beyond one another.
//!
//! A displacement is a number of rows down and a number of columns to the right.

use core::iter::successors;

use crate::board::{Board, Cell};

/// The displacements to the cells that touch one, in reading order.
pub const KING_STEPS: [[i8; 2]; 8] =
    [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

/// The same on a board of hexagons.
pub const HEX_STEPS: [[i8; 2]; 6] = [[-1, -1], [-1, 0], [0, -1], [0, 1], [1, 0], [1, 1]];

#[doc(hidden)]
impl Board {
    /// The cell so far down and right of `cell`, if it is inside the bounding rectangle.
    #[inline]
    pub fn offset(&self, cell: Cell, down: i8, right: i8) -> Option<Cell> {
        let along = |place: u8, by: i8, side: u8, wraps: bool| match place.checked_add_signed(by) {
            Some(next) if next < side => Some(next),
            _ => wraps.then(|| {
                (i16::from(place) + i16::from(by)).rem_euclid(side.into()).unsigned_abs() as u8
            }),
        };
        let row = along(cell.row, down, self.rows, self.wraps[0])?;
        Some(Cell { row, column: along(cell.column, right, self.columns, self.wraps[1])? })
    }

    pub fn is_wrapped(&self) -> bool {
        self.wraps != [false; 2]
    }

    /// The same board with no edges joined.
    #[must_use]
    pub fn flat(&self) -> Self {
        Self { wraps: [false; 2], ..*self }
    }

    /// The most repetitions that a ride makes.
    #[inline]
    pub fn reach(&self) -> u8 {
        self.rows.max(self.columns) - 1
    }

    /// The displacements to the cells that touch one, in reading order.
    pub fn touching(&self) -> &'static [[i8; 2]] {
        if self.is_hexagonal { &HEX_STEPS } else { &KING_STEPS }
    }

    /// Whether two displacements meet at less than a right angle.
    #[inline]
    pub fn is_acute(&self, first: [i8; 2], second: [i8; 2]) -> bool {
        let ([a, b], [c, d]) = (first.map(i32::from), second.map(i32::from));
        2 * (a * c + b * d) > if self.is_hexagonal { a * d + b * c } else { 0 }
    }

    /// Whether nothing of the board lies one `step` on from `cell`, were no edges joined.
    pub fn is_last(&self, cell: Cell, [down, right]: [i8; 2]) -> bool {
        let next = self.flat().offset(cell, down, right);
        next.is_none_or(|next| self.is_hexagonal && self.missing.has(next))
    }

    /// The cell so far down and right of `cell`, if it is playable.
    #[inline]
    pub fn step(&self, cell: Cell, [down, right]: [i8; 2]) -> Option<Cell> {
        self.offset(cell, down, right).filter(|&next| self.is_playable(next))
    }

    /// The cells that one step after another leads to, for as long as they are playable. `cell`
    /// itself is left out, unless they come round to it.
    #[inline]
    pub fn ray(&self, cell: Cell, step: [i8; 2]) -> impl Iterator<Item = Cell> {
        successors(self.step(cell, step), move |&cell| self.step(cell, step))
            .take(self.reach().into())
    }

    /// The playable cells that touch one.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.touching().iter().filter_map(move |&step| self.step(cell, step))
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
