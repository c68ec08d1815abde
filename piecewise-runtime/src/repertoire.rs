//! All that the rules could ever let a player do, and what they keep secret.
//!
//! Actions are numbered from this. It may allow moves that never occur, but it leaves none out.

#![doc(hidden)]

use alloc::borrow::Cow;

use crate::board::{Board, Cell, CellMask, MAX_SIDE};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repertoire {
    pub reaches: Cow<'static, [Reach]>,
    /// Each type that has a choice when it promotes, with each type that it can become, in order.
    pub promotions: Cow<'static, [[u8; 2]]>,
    /// The types whose captures are made a jump at a time.
    pub jumpers: Cow<'static, [u8]>,
    /// Whether two moves can have the same route and yet differ, in their victims or otherwise.
    pub has_ties: bool,
    /// A bit for each [`Isometry`](crate::engine::Isometry) under which the rules stay the same.
    pub symmetries: u8,
    /// Each sealed step, with the register that holds its answer.
    pub secrets: Cow<'static, [[u8; 2]]>,
    /// The most moves without progress that an ending waits for.
    pub most_quiet_moves: u16,
}

/// Something that one player may do from some cells to some others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    pub player: u8,
    pub purpose: Purpose,
    pub from: CellMask,
    pub to: CellMask,
    pub by: Displacements,
}

impl Reach {
    /// Each start with each end.
    pub fn pairs(&self, board: &Board) -> impl Iterator<Item = (Cell, Cell)> {
        let pairs = self.by.members().flat_map(move |[down, right]| {
            self.from.cells().filter_map(move |from| Some((from, board.offset(from, down, right)?)))
        });
        pairs.filter(|&(_, to)| self.to.has(to))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Moving,
    /// It takes the piece at the end, and stays where it is.
    Striking,
    /// It moves, and chooses among so many promotions.
    Promoting(u8),
    /// This type is placed on one of the ends.
    Placing(u8),
    /// This type enters on one of the starts, as another piece leaves it.
    Entering(u8),
}

const FARTHEST: i8 = MAX_SIDE as i8 - 1;

/// A set of displacements: a word for each number of rows down, and a bit for each of columns right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Displacements(pub [u64; 2 * MAX_SIDE as usize - 1]);

impl Displacements {
    pub const NONE: Self = Self([0; _]);

    /// Adds one that is shorter than the largest board.
    pub fn insert(&mut self, step: [i8; 2]) {
        let [row, bit] = step.map(|by| (by + FARTHEST).unsigned_abs());
        self.0[usize::from(row)] |= 1 << bit;
    }

    pub fn members(&self) -> impl Iterator<Item = [i8; 2]> {
        let rows = (-FARTHEST..).zip(&self.0).filter(|&(_, &bits)| bits != 0);
        rows.flat_map(|(down, &bits)| {
            let has = move |right: &i8| bits >> (right + FARTHEST) & 1 == 1;
            (-FARTHEST..=FARTHEST).filter(has).map(move |right| [down, right])
        })
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// Combines two sets row by row.
    #[must_use]
    pub fn with(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(core::array::from_fn(|row| combine(self.0[row], other.0[row])))
    }

    #[must_use]
    pub fn or(self, other: Self) -> Self {
        self.with(&other, |first, second| first | second)
    }
}
