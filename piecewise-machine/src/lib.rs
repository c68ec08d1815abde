//! Plays a game whose rules were read at run time.
//!
//! The compiler assembles a game's program into [`bytecode`] for a register machine whose registers
//! are sets of cells. One instruction does several operations on whole sets, so choosing the next is
//! a small share of the work. [`Loaded`] is a state of such a game, and implements `Game`.
//!
//! This crate is released in step with `piecewise` and makes no promise of its own about
//! compatibility.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

#[doc(hidden)]
pub mod bytecode;
mod dispatch;
mod facts;
mod kernels;
mod lanes;
mod layout;
mod lists;
mod loaded;
mod memory;
mod moves;
mod output;
mod perft;
mod playout;
mod run;
mod search;
mod word;

pub use loaded::Loaded;
pub use moves::LoadedMove;
#[doc(hidden)]
pub use run::STRIDE;
