//! Moves and positions as text, and what it costs to write them.

#[path = "../../../awkward_maker.rs"]
mod awkward_maker;
#[path = "../../../fairy_maker.rs"]
mod fairy_maker;
#[path = "../../../maker.rs"]
mod maker;
#[path = "../../../script_maker.rs"]
mod script_maker;

mod castling;
mod chains;
mod moves;
mod positions;
mod refusals;
mod round_trips;
