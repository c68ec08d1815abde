//! Moves and positions as text, and what it costs to write them.

mod castling;
mod chains;
mod communities;
mod moves;
mod positions;
mod refusals;
mod round_trips;
