//! A position in a form that does not depend on the back end.

#![doc(hidden)]

use alloc::vec;
use alloc::vec::Vec;

use crate::board::{Board, Cell, CellMask};
use crate::description::Description;
use crate::facts::Castle;
use crate::occupant::Occupant;
use crate::script::{LastMove, Stage};
use crate::turn::Clock;

/// The cells that a piece crossed in its owner's latest move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trail {
    /// Where it arrived, and still stands.
    pub crosser: Cell,
    /// In reading order, and at least one.
    pub crossed: Vec<Cell>,
}

/// A position in the plainest form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    /// Indexed by [`Board::index`].
    pub cells: Vec<Option<Occupant>>,
    /// Whose turn it is, which need not be who is to move.
    pub turn: u8,
    pub clock: Clock,
    /// The pieces of the setup that have not moved, where that can still matter.
    pub unmoved: CellMask,
    /// At most one for each player, sorted.
    pub trails: Vec<Trail>,
    /// How far the turn has got.
    pub step: u8,
    /// Counters, hands, armies and chosen numbers, as `Script::registers` lays them out.
    pub values: Vec<u8>,
    /// The types that the latest moves lend, a bit for each: one set for each player if a piece asks
    /// whose move it was, and then one for the latest of all if a piece asks for that.
    pub lent: Vec<u64>,
    pub last_move: LastMove,
    /// One for each of `Script::marks`.
    pub marks: Vec<CellMask>,
}

impl Snapshot {
    /// An empty board with the first player to move.
    pub fn empty(board: &Board) -> Self {
        let cells = vec![None; board.area()];
        Self {
            cells,
            turn: 0,
            clock: Clock::START,
            unmoved: CellMask::default(),
            trails: Vec::new(),
            step: 0,
            values: Vec::new(),
            lent: Vec::new(),
            last_move: LastMove::default(),
            marks: Vec::new(),
        }
    }

    /// An empty board of `game`, at the first step that is at `stage`.
    pub fn blank(game: &Description, stage: Stage) -> Self {
        let script = &game.script;
        Self {
            step: script.step_where(|other| other == stage),
            values: script.start_values(),
            lent: vec![0; script.memories.into()],
            marks: script.marks.iter().map(|mark| mark.facts).collect(),
            ..Self::empty(&game.board)
        }
    }

    /// The setup of `game` in one of its arrangements, before any step is taken.
    pub(crate) fn arranged(game: &Description, number: u64) -> Self {
        let mut start =
            Self { turn: game.facts.first_turn, step: 0, ..Self::blank(game, Stage::Begin) };
        for (cell, of) in game.setup.iter().copied().chain(game.arrangement(number)) {
            start.cells[game.board.index(cell)] = Some(of);
            start.unmoved.set(cell, true);
        }
        start
    }

    /// Whether the two pieces of `castle` are on their cells and have not moved.
    pub fn keeps(&self, board: &Board, castle: &Castle) -> bool {
        let cells = [castle.from, castle.partner_from];
        let types = cells.map(|cell| self.cells[board.index(cell)].map(|of| of.piece));
        cells.iter().all(|&cell| self.unmoved.has(cell))
            && castle.types.is_none_or(|wanted| wanted.map(Some) == types)
    }

    /// Each piece with its cell, in reading order.
    pub fn pieces(&self, board: &Board) -> impl Iterator<Item = (Cell, Occupant)> {
        board.rectangle().zip(&self.cells).filter_map(|(cell, occupant)| Some((cell, (*occupant)?)))
    }
}
