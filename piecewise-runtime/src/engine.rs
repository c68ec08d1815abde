//! The hidden half of [`Game`](crate::Game): what a back end must supply.
//!
//! Players and pieces are indices here, so that notations and front ends are written once.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;

pub use smallvec::{Array, SmallVec};

pub use crate::board::{CellMask, Facing, Labels, MAX_SIDE, Playable};
pub use crate::computer::Task;
pub use crate::description::{MAX_PLAYERS, cased};
pub use crate::facts::{CaptureRule, Castle, Fate, Reason};
pub use crate::limits::{MOST_CHAINS, mind_the_clock, note_chains};
pub use crate::mixer::{HashedMap, HashedSet, Mixer};
pub use crate::playouts::{MAX_PLIES, Rng};
pub use crate::routes::{Hop, Stop};
pub use crate::script::{
    LastMove, List, Mover, Named, Register, Role, Script, Stage, visiting_order,
};
use crate::{Board, Cell, Description, MoveDetails, Outcome, Playouts};

/// The winner by the count of each player's pieces; a tie is a draw.
pub fn most(counts: &[u32]) -> Outcome<u8> {
    let highest = counts.iter().max();
    let leaders = (0..).zip(counts).filter(|&(_, count)| Some(count) == highest);
    crate::description::only(leaders).map_or(Outcome::Draw, |(player, _)| Outcome::Win(player))
}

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
        self.quiet_moves =
            core::hint::select_unpredictable(is_quiet, self.quiet_moves.saturating_add(1), 0);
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
    /// Whose turn it is, which need not be who is to move.
    pub turn: u8,
    pub clock: Clock,
    /// The pieces of the setup that have not moved, where that can still matter.
    pub unmoved: CellMask,
    /// At most one for each player, sorted.
    pub trails: Vec<Trail>,
    /// How far the turn has got.
    pub step: u8,
    /// Counters, hands, armies and chosen numbers, as [`Script::registers`] lays them out.
    pub values: Vec<u8>,
    /// The types that the latest moves lend, a bit for each: one set for each player if a piece asks
    /// whose move it was, and then one for the latest of all if a piece asks for that.
    pub lent: Vec<u64>,
    pub last_move: LastMove,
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
        }
    }

    /// An empty board of `game`, at the first step that is at `stage`.
    pub fn blank(game: &Description, stage: Stage) -> Self {
        let script = &game.script;
        Self {
            step: script.step_where(|other| other == stage),
            values: script.start_values(),
            lent: vec![0; script.memories.into()],
            ..Self::empty(&game.board)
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

impl Verdict {
    /// The first that there is, except that a win outranks any draw on the same move.
    #[inline]
    pub(crate) fn stronger(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let is_decisive = |verdict: &Self| verdict.outcome != Outcome::Draw;
        first.filter(is_decisive).or(second.filter(is_decisive)).or(first).or(second)
    }
}

/// As much of a move as a search needs to guess how good it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveSummary {
    /// The type of the piece before the move, unless it is placed.
    pub mover: Option<u8>,
    /// Its type afterwards.
    pub piece: u8,
    pub destination: Cell,
    /// Whether it involves no cell, so that the other fields mean nothing.
    pub is_answer: bool,
}

impl MoveSummary {
    pub const ANSWER: Self =
        Self { mover: None, piece: 0, destination: Cell::new(0, 0), is_answer: true };
}

/// A game state as generated code and the interpreter provide it.
pub trait Engine: Clone + Send + Sync + 'static {
    type Seat: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type Kind: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type Action: Clone + Eq + Hash + Debug + Send + Sync;
    /// The room that a list of moves has before it allocates.
    type Room: Array<Item = Self::Action>;

    fn seat(player: u8) -> Self::Seat;
    fn kind(piece: u8) -> Self::Kind;

    fn describe(&self) -> &Description;
    /// Who is to move.
    fn turn(&self) -> u8;
    fn step(&self) -> u8;
    #[inline]
    fn stage(&self) -> Stage {
        self.describe().script.stage(self.step())
    }
    /// Whose turn it is.
    fn owner(&self) -> u8 {
        let players = self.describe().player_count();
        (self.turn() + players - self.stage().seat()) % players
    }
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
    /// The reverse of [`details`](Self::details), for a legal move.
    fn action(&self, details: &MoveDetails) -> Option<Self::Action>;
    /// The legs of the chains that the piece on `origin` can make.
    fn hops(&self, origin: Cell) -> Vec<Hop>;

    fn count_leaves(&self, depth: u32) -> u64;
    fn play_out(&self, games: u64, rng: Rng) -> Playouts;
    /// The same for states that differ only in their clocks.
    fn key(&self) -> u64;
    /// The move that the computer chooses, if there is any.
    fn think(&self, task: &mut Task) -> Option<Self::Action>;
}

/// The kernels that a search runs on. The states that they give may remember a trail or a right
/// that makes no difference.
pub trait Searchable: Engine {
    #[must_use]
    fn advance(&self, action: &Self::Action) -> Self;
    /// The state after a random move, or `None` if the game is over.
    fn random_step(&self, rng: &mut Rng) -> Option<Self>;
    /// Fills `moves`, and then judges the position without listing them again.
    fn survey(&self, moves: &mut SmallVec<Self::Room>) -> Option<Verdict>;
    fn values(&self) -> &[u8];
    fn each_piece(&self, visit: impl FnMut(Cell, Occupant));
    /// Also reports each victim.
    fn summary(&self, action: &Self::Action, victim: impl FnMut(Occupant)) -> MoveSummary;
}
