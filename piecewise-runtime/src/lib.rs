//! What a game needs once its rules are compiled: the [`Game`] trait, notations, and the kernels
//! that drive generated code. Depend on the `piecewise` crate, which re-exports the parts that are
//! meant for users.

#![cfg_attr(not(any(test, feature = "text")), no_std)]

extern crate alloc;

mod backend;
mod board;
mod cell_set;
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
mod move_list;
mod move_set;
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
pub use cell_set::{CellSet, CellSetIter};
pub use description::{Description, PieceInfo, PlayerInfo};
pub use encoding::{MoveNumbers, Planes};
pub use error::{MoveError, PositionError};
#[doc(hidden)]
pub use game::in_reading_order;
pub use game::{Game, perft, playouts};
pub use limits::{LimitError, within_limits};
pub use matches::Match;
pub use move_list::{IntoMoves, Moves};
pub use move_set::MoveSet;
pub use moves::MoveDetails;
pub use notation::Notation;
pub use outcome::Outcome;
pub use playouts::Playouts;
