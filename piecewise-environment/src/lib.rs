//! Any game as an environment for an agent that learns. Depend on the `piecewise` crate, which
//! re-exports all of this.
//!
//! An agent picks among a fixed number of [`Actions`], and sees [`Observations`] of a fixed shape. Most
//! moves are one action, and a chain of captures is one for each jump. So an [`ActionState`] may stand
//! part of the way through a move. An [`Episode`] adds the history that repetition needs.

#![cfg_attr(not(feature = "std"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod action;
mod actions;
#[cfg(feature = "std")]
mod batch;
mod episode;
mod fork;
mod history;
mod lookup;
mod observations;
mod planes;
mod state;
mod symmetry;
mod viewpoint;

pub use action::Action;
pub use actions::Actions;
#[cfg(feature = "std")]
pub use batch::{Batch, Steps};
pub use episode::Episode;
pub use observations::Observations;
pub use state::{ActionError, ActionState};
pub use symmetry::Symmetry;
pub use viewpoint::Viewpoint;
