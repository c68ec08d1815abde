//! The hidden half of [`Game`](crate::Game): what a back end must supply.
//!
//! Players and pieces are indices here, so that notations and front ends are written once.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

pub use smallvec::{Array, SmallVec};

pub use crate::board::{CellMask, Facing, Labels, MAX_SIDE, Playable};
pub use crate::description::{MAX_PLAYERS, cased};
pub use crate::facts::{CaptureRule, Castle, Fate, Reason};
pub use crate::playouts::{MAX_PLIES, Rng};
pub use crate::routes::{Hop, Stop};
use crate::{Board, Cell, Description, MoveDetails, Outcome, Playouts};

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Occupant {
    pub player: u8,
    pub piece: u8,
}

/// The two counters of a FEN. Both stop at their greatest value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock {
    /// Moves since the last one that made progress.
    pub quiet_moves: u16,
    /// The round being played, from 1.
    pub round: u16,
}

impl Clock {
    pub const START: Self = Self { quiet_moves: 0, round: 1 };

    /// Counts one move.
    #[inline(always)]
    pub fn tick(&mut self, is_quiet: bool, ends_round: bool) {
        self.quiet_moves = self.quiet_moves.saturating_add(1) * u16::from(is_quiet);
        self.round = self.round.saturating_add(ends_round.into());
    }
}

/// Who moves after `player`.
#[inline(always)]
pub fn after(player: u8, players: u8) -> u8 {
    (player + 1) % players
}

/// Who moves before `player`.
#[inline(always)]
pub fn before(player: u8, players: u8) -> u8 {
    (player + players - 1) % players
}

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
    pub turn: u8,
    pub clock: Clock,
    /// The pieces of the setup that have not moved, where that can still matter.
    pub unmoved: CellMask,
    /// At most one for each player who is not to move, sorted.
    pub trails: Vec<Trail>,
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
        }
    }

    /// Each piece with its cell, in reading order.
    pub fn pieces(&self, board: &Board) -> impl Iterator<Item = (Cell, Occupant)> {
        board.rectangle().zip(&self.cells).filter_map(|(cell, occupant)| Some((cell, (*occupant)?)))
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome<u8>,
    pub reason: Reason,
}

/// A game state as generated code and the interpreter provide it.
pub trait Engine: Clone {
    type Seat: Copy + Eq + Hash + Debug + Into<usize>;
    type Kind: Copy + Eq + Hash + Debug + Into<usize>;
    type Action: Clone + Eq + Hash + Debug;
    /// The room that a list of moves has before it allocates.
    type Room: Array<Item = Self::Action>;

    fn seat(player: u8) -> Self::Seat;
    fn kind(piece: u8) -> Self::Kind;

    fn describe(&self) -> &Description;
    fn turn(&self) -> u8;
    fn snapshot(&self) -> Snapshot;
    /// What stands on `cell`, which is inside the bounding rectangle.
    fn occupant(&self, cell: Cell) -> Option<Occupant>;
    /// A state of the same game, from a snapshot that has been validated. As after a move, it
    /// forgets whatever can make no difference, so that equal positions are equal states.
    #[must_use]
    fn restore(&self, snapshot: &Snapshot) -> Self;

    fn fill(&self, moves: &mut SmallVec<Self::Room>);
    fn allows(&self, action: &Self::Action) -> bool;
    #[must_use]
    fn apply(&self, action: &Self::Action) -> Self;
    fn is_check(&self) -> bool;
    fn verdict(&self) -> Option<Verdict>;
    fn details(&self, action: &Self::Action) -> MoveDetails;
    /// The legs of the chains that the piece on `origin` can make.
    fn hops(&self, origin: Cell) -> Vec<Hop>;

    fn count_leaves(&self, depth: u32) -> u64;
    fn play_out(&self, games: u64, rng: Rng) -> Playouts;
}
