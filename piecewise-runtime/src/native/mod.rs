//! What generated code is built from, and the kernels that drive it.
//!
//! Generated code implements [`Native`]: it hands sets of moves to a [`Sink`]. Everything else,
//! from listing to `perft` and playouts, is a sink or a loop written once in this folder.

mod alignment;
mod cells;
mod census;
mod cpu;
mod engine;
mod floods;
mod grid;
mod last_move;
mod legal;
mod perft;
mod pick;
mod pieces;
mod playout;
mod powers;
mod ranked;
mod rays;
mod search;
mod sink;
#[cfg(feature = "serde")]
pub mod stored;
mod table;
mod trails;
mod walk;
mod wide;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use core::fmt::{Debug, Display};
use core::hash::Hash;

pub use alignment::Alignment;
pub use alloc::borrow::Cow;
pub use cells::{Cells, FEW_WORDS};
pub use census::{CENSUS_WORDS, Tally};
pub use cpu::{Cpu, Portable, modest_cpu};
pub use engine::{debug_move, debug_state};
pub use floods::{Fan, flood};
pub use grid::Grid;
pub use last_move::LastMove;
pub use legal::Legal;
pub use perft::perft_on;
pub use pieces::Pieces;
pub use playout::playouts_on;
pub use powers::{Able, Errand, Loans, Power, Source, empowered};
pub use ranked::Ranked;
pub use rays::Ray;
pub use sink::{Castling, Group, Noted, Nowhere, Plies, Ply, Sink};
pub use table::{Table, is_repeated_jump};
pub use trails::Trails;
pub use walk::{Gait, Point, PromotionRule, Walk, Walker, Walks, walk};
pub use wide::Wide;

pub use crate::__with_serde as with_serde;
use crate::engine::Array;
pub use crate::engine::{
    Clock, Named, Occupant, Rng, Script, Snapshot, Verdict, after, before, most,
};
pub use crate::{
    Cell, Description, Game, Outcome, PieceInfo, PlayerInfo, Playouts, PositionError, facts,
};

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
/// Methods that take a [`Side`] must be inlined, so that they run with the features of the [`Cpu`]
/// that the kernel has entered.
pub trait Native: Copy + Hash + Send + Sync + 'static {
    type Cells: Cells;
    type Player: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type Piece: Copy + Ord + Hash + Debug + Display + Into<usize> + Send + Sync + 'static;
    type Move: Copy + Eq + Hash + Debug + Send + Sync;
    type Room: Array<Item = Self::Move>;
    /// [`First`] if the code is specialised on the side to move, and otherwise [`Anyone`].
    type Opener: Side;

    const PLAYERS: &[Self::Player];
    const PIECES: &[Self::Piece];
    const GRID: &Grid;
    /// Whether `store`, `load` and `census` are implemented.
    const HAS_CENSUS: bool = false;

    fn description() -> &'static Description;
    /// Whose turn it is.
    fn turn(&self) -> u8;
    #[inline(always)]
    fn step(&self) -> u8 {
        0
    }
    #[inline(always)]
    fn values(&self) -> &[u8] {
        &[]
    }
    fn snapshot(&self) -> Snapshot;
    fn occupant(&self, bit: u32) -> Option<Occupant>;
    fn occupied(&self) -> Self::Cells;
    fn restore(snapshot: &Snapshot) -> Self;

    fn pack(ply: Ply<Self::Cells>) -> Self::Move;
    fn unpack(chosen: Self::Move) -> Ply<Self::Cells>;

    /// Offers the moves that rule out all others, and tells whether there were any.
    #[inline(always)]
    fn compulsory<S: Side>(&self, _cpu: impl Cpu, _sink: &mut impl Sink<Self::Cells>) -> bool {
        false
    }
    /// Offers the moves that are legal when none is compulsory.
    fn ordinary<S: Side>(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>);
    /// The move of `group` that ends on `to`.
    fn expand<S: Side>(&self, group: Group, to: u32) -> Ply<Self::Cells>;
    #[must_use]
    fn apply<S: Side>(&self, ply: Ply<Self::Cells>) -> Self;

    /// This state without the rights to castle that can never be used again.
    #[inline(always)]
    #[must_use]
    fn without_dead_rights(self) -> Self {
        self
    }
    /// This state with its clock as at the start.
    #[inline(always)]
    #[must_use]
    fn without_clock(self) -> Self {
        self
    }
    /// This state without its trail, if it has one that only the player to move could use.
    #[inline(always)]
    fn without_trail(self) -> Option<Self> {
        None
    }
    /// Reports each leg of the chains that the piece on `from` can make.
    #[inline(always)]
    fn trace(&self, _from: u32, _sink: &mut impl Sink<Self::Cells>) {}

    #[inline(always)]
    fn is_check(&self) -> bool {
        false
    }
    /// Whether `ply` takes nothing that is immune and leaves no check, found by playing it.
    #[inline(always)]
    fn is_safe(&self, _cpu: impl Cpu, _ply: Ply<Self::Cells>) -> bool {
        true
    }

    /// Whether an ending holds that takes away moves which the pieces would still have.
    fn is_decided<S: Side>(&self) -> bool;
    /// Whether an ending holds that leaves the moves.
    #[inline(always)]
    fn is_adjudicated(&self) -> bool {
        false
    }
    /// The first ending that holds. `is_stuck` tells whether the pieces have no move.
    fn verdict(&self, is_stuck: impl Fn() -> bool) -> Option<Verdict>;

    /// Hands over each set that the moves depend on.
    #[inline(always)]
    fn store(&self, _put: impl FnMut(Self::Cells)) {}
    /// A state with the sets that were stored.
    fn load(_turn: u8, _take: impl FnMut() -> Self::Cells) -> Self {
        unreachable!("the game has no census")
    }
    /// The number of legal moves, which is sure only if the set beside it is empty.
    fn census<S: Side>(&self) -> (u64, Self::Cells) {
        unreachable!("the game has no census")
    }
    /// Random games by [`Alignment`], if that applies.
    #[inline(always)]
    fn align(&self, _cpu: impl Cpu, _games: u64, _rng: Rng) -> Option<Playouts> {
        None
    }

    /// Offers the moves that the pieces have, whether or not the game is decided.
    #[inline(always)]
    fn generate<S: Side>(&self, cpu: impl Cpu, sink: &mut impl Sink<Self::Cells>) {
        if !self.compulsory::<S>(cpu, sink) {
            self.ordinary::<S>(cpu, sink);
        }
    }
}

/// An array from a snapshot's list, which may be short.
pub fn array_from<T: Copy, const N: usize>(list: &[T], mut array: [T; N]) -> [T; N] {
    array.iter_mut().zip(list).for_each(|(slot, &value)| *slot = value);
    array
}

/// Evaluates `$body` with `$side` naming the [`Side`] that is to move in `$state`.
macro_rules! with_side {
    ($game:ty, $state:expr, $side:ident => $body:expr) => {
        if <$game as $crate::native::Native>::turn($state) == 0 {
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
