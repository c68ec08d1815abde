//! What a game needs once its rules are compiled: the [`Game`] trait, notations, and the kernels
//! that drive generated code. Depend on the `piecewise` crate, which re-exports the parts that are
//! meant for users.

#![cfg_attr(not(any(test, feature = "text")), no_std)]

extern crate alloc;

mod alignment;
mod backend;
mod bits;
mod board;
mod description;
mod encoding;
mod error;
mod escort;
mod forms;
mod game;
mod geometry;
mod isometry;
mod limits;
mod looks;
mod matches;
mod mixer;
mod moves;
mod occupant;
mod outcome;
mod playouts;
mod position_key;
mod repertoire;
mod repetition;
mod routes;
pub mod rulebook;
mod scenery;
mod script;
mod shuffle;
mod snapshot;
mod strategy;
mod turn;
mod verdict;

#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod facts;
#[doc(hidden)]
pub mod native;
#[doc(hidden)]
pub mod notation;
#[cfg(feature = "text")]
#[doc(hidden)]
pub mod text;

pub use board::{Board, Cell};
pub use description::{Description, PieceInfo, PlayerInfo};
pub use encoding::{MoveNumbers, Planes};
pub use error::{MoveError, PositionError};
#[doc(hidden)]
pub use game::in_reading_order;
pub use game::{CellSet, CellSetIter, Game, IntoMoves, MoveSet, Moves, perft, playouts};
pub use limits::{LimitError, within_limits};
pub use matches::Match;
pub use moves::MoveDetails;
pub use notation::Notation;
pub use outcome::Outcome;
pub use playouts::Playouts;
