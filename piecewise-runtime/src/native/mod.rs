//! What generated code is built from, and the kernels that drive it.
//!
//! Generated code implements [`Native`]: it hands sets of moves to a [`Sink`]. Everything else,
//! from listing to `perft` and playouts, is a sink or a loop written once in this folder.

mod alignment;
mod census;
mod engine;
mod fields;
mod grid;
mod list;
mod loans;
mod packing;
mod perft;
mod pick;
mod playout;
mod quick_key;
mod search;
mod shape;
mod sink;
#[cfg(feature = "serde")]
pub mod stored;
mod table;
mod trace;
pub mod walk;

use core::fmt::{Debug, Display};
use core::hash::Hash;
pub use core::hint::select_unpredictable as select;

pub use crate::alignment::Alignment;
pub use crate::bits::*;
pub use crate::escort::Escort;
pub use alloc::borrow::Cow;
pub use census::CENSUS_WORDS;
pub use engine::{debug_move, debug_state, has_same_moves};
pub use fields::{Fields, Restored};
pub use grid::Grid;
pub use loans::Loans;
pub use packing::Packing;
pub use perft::perft_on;
pub use pick::{Dice, Pick, Picked};
pub use playout::{STRETCH, playouts_on};
pub use quick_key::QuickKey;
pub use shape::{Bank, Field, Shape};
pub use sink::{ANSWER, Group, HAND, Noted, PICK, Plies, Ply, Sink};
pub use table::Distinct;
pub use trace::Trace;

pub use crate::__with_serde as with_serde;
use crate::engine::{Array, Reason, Verdict};
pub use crate::engine::{Named, Rng, Script, mind_the_clock};
pub use crate::{Description, Game, PieceInfo, PlayerInfo, PositionError, facts, rulebook};

/// What is known at compile time about whose turn it is.
pub trait Side: 'static {
    /// What is known one move later.
    type Next: Side;

    /// The player to move, given the state's own record of it.
    fn turn(stored: u8) -> u8;
}

/// The first of two players is to move.
pub struct First;
/// The second of two players is to move.
pub struct Second;
/// Anyone may be to move.
pub struct Anyone;

macro_rules! side {
    ($side:ty, $next:ty, $stored:pat => $turn:expr) => {
        impl Side for $side {
            type Next = $next;

            #[inline(always)]
            fn turn($stored: u8) -> u8 {
                $turn
            }
        }
    };
}

side!(First, Second, _ => 0);
side!(Second, First, _ => 1);
side!(Anyone, Anyone, stored => stored);

/// A game state as the macro generates it.
///
/// The methods that take a [`Side`] and a [`Cpu`] are the entries of the game's program. They must
/// be inlined, so that they run with the features that the kernel has entered. A program's numbers
/// are all `i64`.
pub trait Native: Copy + Eq + Send + Sync + 'static {
    type Cells: Cells;
    type Player: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type Piece: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type Move: Copy + Eq + Hash + Debug + Send + Sync;
    type Room: Array<Item = Self::Move>;
    /// [`First`] if the code is specialised on the side to move, and otherwise [`Anyone`].
    type Opener: Side;

    const PLAYERS: &[Self::Player];
    const PIECES: &[Self::Piece];
    const GRID: &Grid<'static>;
    const SHAPE: &Shape;
    /// The reasons that [`verdict`](Self::verdict) chooses among.
    const ENDINGS: &[Reason];
    const HAS_CENSUS: bool;
    /// Whether a game that is decided stays so, if two players go on in turn.
    const ENDINGS_LAST: bool;
    const ALIGNMENT: Option<Alignment>;

    fn description() -> &'static Description;
    fn fields(&self) -> Fields<'_, Self::Cells>;
    /// The state whose arrays hold these values.
    fn build(set: impl Fn(usize) -> Self::Cells, number: impl Fn(Bank, usize) -> u64) -> Self;
    fn pack(ply: Ply<Self::Cells>) -> Self::Move;
    fn unpack(chosen: Self::Move) -> Ply<Self::Cells>;

    /// Offers the moves that rule out all others, and tells whether there were any.
    fn compulsory<S: Side>(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>) -> bool;
    /// Offers the moves that are legal when none is compulsory.
    fn ordinary<S: Side>(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>);
    /// Offers those of them that take a piece.
    fn captures<S: Side>(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>);
    /// Reports each leg of the chains that the piece on `from` can make.
    fn trace<S: Side>(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>, from: i64);
    /// The move of `group` that ends on `to`.
    fn expand<S: Side>(&self, cpu: impl Cpu, group: i64, to: i64) -> Ply<Self::Cells>;
    #[must_use]
    fn apply<S: Side>(&self, cpu: impl Cpu, ply: Ply<Self::Cells>) -> Self;
    /// The state after a turn in which nothing is done.
    #[must_use]
    fn skip<S: Side>(&self, cpu: impl Cpu) -> Self;
    /// The state after every step of the turn that needs no player.
    #[must_use]
    fn resume<S: Side>(&self, cpu: impl Cpu) -> Self;
    /// This state without a trail that no piece is placed to use, and without the rights to castle
    /// that are dead now that the pieces on `moved` have lost theirs.
    #[must_use]
    fn tidy<S: Side>(&self, cpu: impl Cpu, moved: Self::Cells) -> Self;
    /// This state without a trail that only the player to move could use.
    #[must_use]
    fn without_trail<S: Side>(&self, cpu: impl Cpu) -> Self;

    fn is_check<S: Side>(&self, cpu: impl Cpu) -> bool;
    /// The pieces that could take a hostile one on `cell`.
    fn attackers<S: Side>(&self, cpu: impl Cpu, cell: i64) -> Self::Cells;
    /// Whether an ending holds that takes away moves which the pieces would still have.
    fn is_decided<S: Side>(&self, cpu: impl Cpu) -> bool;
    /// Whether an ending holds that leaves the moves.
    fn is_adjudicated<S: Side>(&self, cpu: impl Cpu) -> bool;
    /// The first ending that holds as a [code](verdict_code), or -1. `is_stuck` tells whether the
    /// pieces have no move.
    fn verdict<S: Side>(&self, cpu: impl Cpu, is_stuck: bool) -> i64;

    /// A player's score, in halves of a point.
    fn score<S: Side>(&self, cpu: impl Cpu, player: i64) -> i64;
    /// The number of legal moves, or -1 if it is in doubt.
    fn census<S: Side>(&self, cpu: impl Cpu) -> i64;
    /// Whether `cells` hold a line, in a game with an [`Alignment`].
    fn has_line<S: Side>(&self, cpu: impl Cpu, cells: Self::Cells) -> bool;

    /// Offers the moves that the pieces have, whether or not the game is decided.
    #[inline(always)]
    fn generate<S: Side>(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>) {
        if !self.compulsory::<S>(cpu, sink) && !sink.is_done() {
            self.ordinary::<S>(cpu, sink);
        }
    }

    /// Offers the legal moves, or only those that take a piece.
    #[inline(always)]
    fn offer_legal(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>, only_captures: bool) {
        if self.is_decided::<Anyone>(cpu) || self.compulsory::<Anyone>(cpu, sink) {
        } else if only_captures {
            self.captures::<Anyone>(cpu, sink);
        } else {
            self.ordinary::<Anyone>(cpu, sink);
        }
    }

    /// [`expand`](Self::expand) in the kernels' own types.
    #[inline(always)]
    fn member<S: Side>(&self, group: Group, to: u32) -> Ply<Self::Cells> {
        self.expand::<S>(Portable, group.into(), to.into())
    }

    /// [`verdict`](Self::verdict) in the kernels' own types.
    #[inline(always)]
    fn judged(&self, cpu: impl Cpu, is_stuck: bool) -> Option<Verdict> {
        verdict_code::read(Native::verdict::<Anyone>(self, cpu, is_stuck), Self::ENDINGS)
    }
}

/// How a program writes a verdict: the sum of the player and the multiples of these.
pub mod verdict_code {
    use crate::Outcome;
    use crate::engine::{Reason, Verdict};

    pub const WIN: i64 = 8;
    pub const LOSS: i64 = 16;
    /// Times the index of the reason.
    pub const ENDING: i64 = 32;

    /// A negative code is no verdict.
    #[inline(always)]
    pub fn read(code: i64, endings: &[Reason]) -> Option<Verdict> {
        let code = usize::try_from(code).ok()?;
        let player = (code % 8) as u8;
        let outcome = match code / 8 % 4 {
            0 => Outcome::Draw,
            1 => Outcome::Win(player),
            _ => Outcome::Loss(player),
        };
        Some(Verdict { outcome, reason: endings[code / 32] })
    }
}

/// Evaluates `$body` with `$side` naming the [`Side`] that is to move in `$state`.
macro_rules! with_side {
    ($game:ty, $state:expr, $side:ident => $body:expr) => {
        if <$game as $crate::native::Native>::fields($state).turn() == 0 {
            type $side<G> = <G as $crate::native::Native>::Opener;
            $body
        } else {
            type $side<G> = <<G as $crate::native::Native>::Opener as $crate::native::Side>::Next;
            $body
        }
    };
}
use with_side;

/// Implements serde's traits for the `State` and `Move` in scope, if this crate has that feature.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    () => {
        $crate::__with_serde!(State, |state| $crate::Game::position(state), str::parse);
        $crate::__with_serde!(
            Move,
            |chosen| $crate::native::stored::write_move::<State>(*chosen),
            $crate::native::stored::read_move::<State>
        );
    };
    ($name:ident, |$value:ident| $write:expr, $read:expr) => {
        impl $crate::native::stored::Serialize for $name {
            fn serialize<S: $crate::native::stored::Serializer>(
                &self,
                output: S,
            ) -> Result<S::Ok, S::Error> {
                let $value = self;
                output.serialize_str(&$write)
            }
        }

        impl<'de> $crate::native::stored::Deserialize<'de> for $name {
            fn deserialize<D: $crate::native::stored::Deserializer<'de>>(
                input: D,
            ) -> Result<Self, D::Error> {
                $crate::native::stored::read(input, $read)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_serde {
    () => {};
}
