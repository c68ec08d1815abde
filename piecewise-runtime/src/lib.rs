//! What a game needs once its rules are compiled: the [`Game`] trait, notations, the kernels that
//! drive generated code, and the front ends. Depend on the `piecewise` crate, which re-exports the
//! parts that are meant for users.

#![cfg_attr(not(any(test, feature = "text")), no_std)]

extern crate alloc;

#[cfg(feature = "std")]
mod any_game;
mod board;
mod computer;
mod description;
mod encoding;
mod error;
mod game;
mod limits;
mod looks;
mod matches;
mod mixer;
mod moves;
mod playouts;
#[cfg(feature = "std")]
mod records;
mod repetition;
mod routes;
mod script;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub mod app;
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

#[cfg(feature = "std")]
#[doc(hidden)]
pub use any_game::AnyGame;
#[cfg(feature = "terminal")]
pub use app::run;
pub use board::{Board, Cell};
pub use computer::Computer;
pub use description::{Description, PieceInfo, PlayerInfo};
pub use encoding::{MoveNumbers, Planes};
#[cfg(feature = "std")]
pub use error::RecordError;
pub use error::{LimitError, MoveError, PositionError};
pub use game::{Game, Outcome, perft};
pub use limits::within_limits;
pub use matches::Match;
pub use moves::{IntoMoves, MoveDetails, Moves};
pub use notation::Notation;
pub use playouts::{Playouts, playouts};
#[cfg(feature = "std")]
pub use records::{Record, Records};
