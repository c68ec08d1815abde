//! Assigns a bit to each playable cell, so that every displacement is one constant shift.
//!
//! Rows follow one another, `stride` bits apart. A spare column stops a step from wrapping round
//! to the next row, and so saves a mask, where it fits in the same word. On a chequered board the
//! stride is odd and every number is halved, which squeezes out the other colour.

use std::collections::BTreeSet;

use piecewise_runtime::engine::Playable;
use piecewise_runtime::{Board, Cell};

use crate::rules::Rules;

/// Up to this many bits, a table can answer any question about a set.
const TABLE_BITS: u32 = 12;

/// A set of bits.
pub type CellSet = BTreeSet<u32>;

/// The type of a set of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Word {
    /// An integer of this many bits.
    Narrow(u32),
    /// An array of this many `u64`.
    Wide(u32),
}

/// How to move a set of cells by one displacement. The result may hold bits that are no cell's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shift {
    pub by: i32,
    /// The cells to keep beforehand, if others would wrap round to a real cell.
    pub mask: Option<CellSet>,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    board: Board,
    stride: i32,
    /// 2 if only one colour is playable, and otherwise 1.
    squeeze: i32,
}

impl Layout {
    pub fn new(rules: &Rules) -> Self {
        let board = rules.board;
        let with_spare = |spare: i32| {
            let stride = i32::from(board.columns) + spare;
            match board.playable {
                Playable::All => Self { board, stride, squeeze: 1 },
                Playable::Dark | Playable::Light => Self { board, stride: stride | 1, squeeze: 2 },
            }
        };
        let (tight, guarded) = (with_spare(0), with_spare(1));
        if guarded.word() == tight.word() && !tight.fits_a_table() { guarded } else { tight }
    }

    pub fn bit(&self, cell: Cell) -> u32 {
        ((i32::from(cell.row) * self.stride + i32::from(cell.column)) / self.squeeze).unsigned_abs()
    }

    /// One more than the highest bit in use.
    pub fn width(&self) -> u32 {
        self.board.cells().last().map_or(1, |cell| self.bit(cell) + 1)
    }

    pub fn word(&self) -> Word {
        match self.width() {
            width @ ..=64 => Word::Narrow(width.next_power_of_two().max(16)),
            width => Word::Wide(width.div_ceil(64)),
        }
    }

    pub fn fits_a_table(&self) -> bool {
        self.width() <= TABLE_BITS
    }

    /// The playable cells for which `belongs` holds.
    pub fn set(&self, belongs: impl Fn(Cell) -> bool) -> CellSet {
        self.board.cells().filter(|&cell| belongs(cell)).map(|cell| self.bit(cell)).collect()
    }

    /// How many bits apart two playable cells are, given the displacement between them.
    pub fn distance(&self, [down, right]: [i8; 2]) -> i32 {
        (i32::from(down) * self.stride + i32::from(right)) / self.squeeze
    }

    /// How many times a displacement fits on the board.
    pub fn longest(&self, [down, right]: [i8; 2]) -> u8 {
        let fits =
            |side: u8, step: i8| (side - 1).checked_div(step.unsigned_abs()).unwrap_or(u8::MAX);
        fits(self.board.rows, down).min(fits(self.board.columns, right))
    }

    /// How many `u64` a set takes.
    pub fn words(&self) -> u32 {
        self.width().div_ceil(64)
    }

    /// `None` if the displacement leads from no playable cell to another.
    pub fn shift(&self, [down, right]: [i8; 2]) -> Option<Shift> {
        let board = &self.board;
        let sources = self
            .set(|cell| board.offset(cell, down, right).is_some_and(|to| board.is_playable(to)));
        let by = self.distance([down, right]);
        let all = self.set(|_| true);
        let wraps = all
            .difference(&sources)
            .any(|bit| bit.checked_add_signed(by).is_some_and(|to| all.contains(&to)));
        (!sources.is_empty()).then_some(Shift { by, mask: wraps.then_some(sources) })
    }
}
