//! The hidden half of [`Game`](crate::Game): what a back end must supply.
//!
//! Players and pieces are indices here, so that notations and front ends are written once. The
//! associated types are those of `Game`, under other names so that `G::Move` is not ambiguous.

#![doc(hidden)]

use alloc::vec::Vec;
use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::ControlFlow;

use smallvec::{Array, SmallVec};

use crate::alignment::Alignment;
use crate::bits::Cells;
use crate::board::Cell;
use crate::description::Description;
use crate::moves::{MoveDetails, MoveSummary};
use crate::occupant::Occupant;
use crate::outcome::Outcome;
use crate::playouts::{Playouts, Rng};
use crate::routes::Hop;
use crate::script::Stage;
use crate::snapshot::Snapshot;
use crate::verdict::Verdict;

/// A game state as a back end provides it.
pub trait Engine: Clone + Send + Sync + 'static {
    type RawPlayer: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type RawPiece: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type RawMove: Clone + Eq + Hash + Debug + Send + Sync;
    /// The room that a list of moves has before it allocates.
    type Room: Array<Item = Self::RawMove>;

    /// The player with this index.
    fn raw_player(player: u8) -> Self::RawPlayer;
    /// The type of piece with this index.
    fn raw_piece(piece: u8) -> Self::RawPiece;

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
    fn allows(&self, chosen: &Self::RawMove) -> bool;
    #[must_use]
    fn apply(&self, chosen: &Self::RawMove) -> Self;
    fn is_check(&self) -> bool;
    fn verdict(&self) -> Option<Verdict>;
    /// A player's score in halves of a point; 0 in a game that has none.
    fn half_points(&self, player: u8) -> i32;
    fn details(&self, chosen: &Self::RawMove) -> MoveDetails;
    /// The reverse of [`details`](Self::details), for a legal move.
    fn raw_move(&self, details: &MoveDetails) -> Option<Self::RawMove>;
    /// The legs of the chains that the piece on `origin` can make.
    fn hops(&self, origin: Cell) -> Vec<Hop>;

    fn move_count(&self) -> u64;
    fn count_leaves(&self, depth: u32) -> u64;
    fn play_out(&self, games: u64, rng: Rng) -> Playouts;
    /// The same for states that differ only in their clocks.
    fn key(&self) -> u64;
}

/// Some moves that come with the set of their destinations.
#[derive(Clone, Copy)]
pub enum Batch<M> {
    /// One for each destination; see [`Searchable::batch_member`].
    Set(u32),
    One(M),
}

pub type Visitor<'a, E> = &'a mut dyn FnMut(
    Batch<<E as Engine>::RawMove>,
    <E as Searchable>::RawCells,
) -> ControlFlow<()>;

/// What a search runs on. The states that `advance` gives may remember a trail that makes no
/// difference.
///
/// The provided methods are plain and slow. They give each cell the bit of its index on the board.
pub trait Searchable: Engine {
    /// A set of cells, whose bits rise in reading order.
    type RawCells: Cells;

    #[must_use]
    fn advance(&self, chosen: &Self::RawMove) -> Self;
    /// Fills `moves`, and then judges the position without listing them again.
    fn survey(&self, moves: &mut SmallVec<Self::Room>) -> Option<Verdict>;
    /// One of the counters, hands, armies and chosen numbers.
    fn value(&self, slot: usize) -> u8;
    /// The state after a turn in which nothing is done.
    #[must_use]
    fn skipped(&self) -> Self;
    fn bits_attacking(&self, bit: u32) -> Self::RawCells;

    /// The verdict if the pieces are taken to have a move, which is quicker to find.
    fn verdict_unless_stuck(&self) -> Option<Verdict> {
        self.verdict()
    }

    /// Writes each player's pieces, and then those whose type has each bit from the lowest. Every set
    /// takes `width` words. The latter sets may hold empty cells too.
    fn write_sets(&self, words: &mut [u64], width: usize) {
        let players = self.describe().players.len();
        words.fill(0);
        self.each_piece(|cell, of| {
            let bit = self.bit_of(cell).unwrap_or(0) as usize;
            let planes =
                (0..8).filter(|plane| of.piece >> plane & 1 == 1).map(|plane| players + plane);
            planes
                .chain([of.player.into()])
                .for_each(|set| words[set * width + bit / 64] |= 1 << (bit % 64));
        });
    }

    /// A clone whose own clones share nothing that other threads write to.
    #[must_use]
    fn for_one_thread(&self) -> Self {
        self.clone()
    }

    /// The rules, if the game only places pieces until there is a line.
    fn alignment(&self) -> Option<Alignment> {
        None
    }

    /// Makes several moves in turn.
    #[inline]
    fn advance_along<'a>(&mut self, line: impl IntoIterator<Item = &'a Self::RawMove>) {
        line.into_iter().for_each(|chosen| *self = self.advance(chosen));
    }

    /// Plays a random game of up to `most` moves from each of `starts`, and reports its index, its
    /// length, its last state and its outcome. `None` if `stops` said so first.
    fn random_games(
        starts: &[Self],
        (rng, most): (&mut Rng, u32),
        stops: &mut impl FnMut() -> bool,
        report: &mut impl FnMut(usize, u32, &Self, Option<Outcome<u8>>),
    ) -> Option<()> {
        for (index, mut state) in starts.iter().cloned().enumerate() {
            for plies in 0.. {
                let mut moves = SmallVec::new();
                let verdict = (!stops()).then(|| state.survey(&mut moves))?;
                if verdict.is_some() || plies == most {
                    report(index, plies, &state, verdict.map(|verdict| verdict.outcome));
                    break;
                }
                state = state.advance(&moves[rng.below(moves.len() as u32) as usize]);
            }
        }
        Some(())
    }

    fn each_piece(&self, mut visit: impl FnMut(Cell, Occupant)) {
        let cells = self.describe().board.cells();
        cells.for_each(|cell| self.occupant(cell).into_iter().for_each(|of| visit(cell, of)));
    }

    /// Also reports each victim.
    fn summary(&self, chosen: &Self::RawMove, victim: impl FnMut(Occupant)) -> MoveSummary {
        let MoveDetails { origin, destination, piece, removed, answer, .. } = self.details(chosen);
        removed.into_iter().filter_map(|cell| self.occupant(cell)).for_each(victim);
        let mover = origin.and_then(|origin| self.occupant(origin)).map(|of| of.piece);
        MoveSummary { mover, piece, destination, is_answer: answer.is_some() }
    }

    fn fill_captures(&self, moves: &mut SmallVec<Self::Room>) {
        self.fill(moves);
        moves.retain(|chosen| self.bits_taken(chosen).any());
    }

    fn offer_batches(&self, only_captures: bool, visit: Visitor<'_, Self>) -> ControlFlow<()> {
        let mut moves = SmallVec::new();
        if only_captures {
            self.fill_captures(&mut moves);
        } else {
            self.fill(&mut moves);
        }
        moves.into_iter().try_for_each(|chosen| {
            let destination = self.ends_of(&chosen)[1].map_or(Cells::NONE, Cells::only);
            visit(Batch::One(chosen), destination)
        })
    }

    fn batch_member(&self, _group: u32, _to: u32) -> Self::RawMove {
        unreachable!("only single moves are offered")
    }

    fn bit_of(&self, cell: Cell) -> Option<u32> {
        let board = &self.describe().board;
        board.is_playable(cell).then(|| board.index(cell) as u32)
    }

    fn cell_of(&self, bit: u32) -> Cell {
        let columns = u32::from(self.describe().board.columns);
        Cell { row: (bit / columns) as u8, column: (bit % columns) as u8 }
    }

    fn bits_of(&self, cells: impl IntoIterator<Item = Cell>) -> Self::RawCells {
        let bits = cells.into_iter().filter_map(|cell| self.bit_of(cell));
        bits.fold(Cells::NONE, |all: Self::RawCells, bit| all | Cells::only(bit))
    }

    fn bits_of_player(&self, player: u8) -> Self::RawCells {
        let cells = self.describe().board.cells();
        self.bits_of(
            cells.filter(|&cell| self.occupant(cell).is_some_and(|of| of.player == player)),
        )
    }

    fn bits_of_type(&self, piece: u8) -> Self::RawCells {
        let cells = self.describe().board.cells();
        self.bits_of(cells.filter(|&cell| self.occupant(cell).is_some_and(|of| of.piece == piece)))
    }

    /// The bits where a move begins and ends.
    fn ends_of(&self, chosen: &Self::RawMove) -> [Option<u32>; 2] {
        let details = self.details(chosen);
        [details.origin, details.destination()].map(|cell| self.bit_of(cell?))
    }

    /// The type that the piece has after a move; `None` unless just one piece moves or is placed.
    fn lone_piece(&self, chosen: &Self::RawMove) -> Option<u8> {
        let MoveDetails { piece, partner, answer, entering, .. } = self.details(chosen);
        (partner.is_none() && answer.is_none() && entering.is_none()).then_some(piece)
    }

    /// A move's victims. A piece that removes itself is not one.
    fn bits_taken(&self, chosen: &Self::RawMove) -> Self::RawCells {
        let MoveDetails { origin, destination, removed, .. } = self.details(chosen);
        self.bits_of(removed.into_iter().filter(|&cell| cell != origin.unwrap_or(destination)))
    }
}
