//! The map between a game's cells and its bits.

use alloc::vec::Vec;

use super::{ANSWER, Cells, Escort, HAND, PICK, Ply};
use crate::engine::{CellMask, Facing};
use crate::{Board, Cell, Description, MoveDetails};

/// Which bit stands for which cell.
#[derive(Debug)]
pub struct Grid<'a> {
    pub board: Board,
    /// For each cell of the bounding rectangle, its bit or [`Self::UNPLAYABLE`].
    pub bits: &'a [u16],
    /// For each bit, its row and column.
    pub cells: &'a [[u8; 2]],
}

impl Grid<'_> {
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

    /// The set of `cell`; empty if it is not playable.
    #[inline]
    pub fn only<C: Cells>(&self, cell: Cell) -> C {
        self.bit(cell).map_or(C::NONE, C::only)
    }

    /// The playable cells strictly between two on one row, column or diagonal; else none.
    #[inline(never)]
    pub fn between<C: Cells>(&self, from: u32, to: u32) -> C {
        let cells = self.board.between(self.cell(from), self.cell(to));
        cells.fold(C::NONE, |set, cell| set | self.only(cell))
    }

    /// The playable cells at `offsets` from `start`, for a player who faces this way.
    #[inline]
    pub fn route<C: Cells>(&self, start: Cell, facing: Facing, offsets: &[[i8; 2]]) -> C {
        let cells = offsets
            .iter()
            .map(|&offset| facing.turn(offset))
            .filter_map(|[down, right]| self.board.offset(start, down, right));
        cells.fold(C::NONE, |set, cell| set | self.only(cell))
    }

    /// The playable cells that touch `cell`.
    pub fn around<C: Cells>(&self, cell: Cell) -> C {
        self.board.neighbours(cell).fold(C::NONE, |set, cell| set | self.only(cell))
    }

    /// Whether `to` lies in the rectangle that `from` spans with any of `goals`.
    pub fn approaches(&self, from: Cell, to: Cell, goals: impl Cells) -> bool {
        let is_within = |value: u8, a: u8, b: u8| (a.min(b)..=a.max(b)).contains(&value);
        (goals.bits().map(|bit| self.cell(bit))).any(|goal| {
            is_within(to.row, from.row, goal.row) && is_within(to.column, from.column, goal.column)
        })
    }

    pub fn set<C: Cells>(&self, mask: &CellMask) -> C {
        self.board
            .cells()
            .filter(|&cell| mask.has(cell))
            .fold(C::NONE, |set, cell| set | self.only(cell))
    }

    pub fn mask(&self, set: impl Cells) -> CellMask {
        set.bits().map(|bit| self.cell(bit)).collect()
    }

    /// A move of `game`, in cells.
    pub fn details(&self, game: &Description, ply: Ply<impl Cells>) -> MoveDetails {
        if ply.from == ANSWER {
            return MoveDetails::answering(ply.piece);
        } else if ply.from == PICK {
            return MoveDetails::picking(ply.piece, self.cell(ply.to));
        }
        let escort = Escort::numbered(ply.castle.into(), game.castles.len());
        let castle = escort.castle.map(|index| game.castles[index]);
        let entering = escort.entering.and_then(|(index, is_second)| {
            let cell = if is_second { castle?.partner_from } else { self.cell(ply.from) };
            Some((cell, game.entering_types().nth(index)?))
        });
        MoveDetails {
            origin: (ply.from != HAND).then(|| self.cell(ply.from)),
            destination: self.cell(ply.to),
            piece: ply.piece,
            removed: self.list(ply.victims),
            partner: castle.map(|castle| (castle.partner_from, castle.partner_to)),
            crossed: self.list(ply.crossed),
            answer: None,
            is_pick: false,
            entering,
        }
    }

    /// The members of a set, in reading order.
    pub(super) fn list(&self, set: impl Cells) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(set.count() as usize);
        cells.extend(set.bits().map(|bit| self.cell(bit)));
        cells.sort_unstable();
        cells
    }
}
