//! What a game needs once its rules are compiled: the [`Game`] trait, notations, the kernels that
//! drive generated code, and the front ends. Depend on the `piecewise` crate, which re-exports the
//! parts that are meant for users.

#![cfg_attr(not(any(test, feature = "terminal")), no_std)]

extern crate alloc;

mod board;
mod description;
mod error;
mod game;
mod moves;
mod playouts;
mod routes;
#[cfg(feature = "terminal")]
mod session;

#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod facts;
#[doc(hidden)]
pub mod native;
#[doc(hidden)]
pub mod notation;
#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod terminal;

pub use board::{Board, Cell};
pub use description::{Description, PieceInfo, PlayerInfo};
pub use error::{MoveError, PositionError};
pub use game::{Game, Outcome, perft};
pub use moves::{IntoMoves, MoveDetails, Moves};
pub use notation::Notation;
pub use playouts::{Playouts, playouts};
#[cfg(feature = "terminal")]
pub use terminal::run;
