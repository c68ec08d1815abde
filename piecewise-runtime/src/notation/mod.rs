//! Positions and moves as text. Nothing here depends on the back end.

mod choices;
mod fen;
mod labels;
mod pdn_fen;
mod position;
mod refusal;
mod typed;
mod words;

pub(crate) use choices::Choices;
#[cfg(feature = "terminal")]
pub(crate) use choices::Entry;
pub(crate) use fen::write_fen;
pub use labels::in_reading_order;
pub(crate) use labels::write_move;
#[cfg(feature = "terminal")]
pub(crate) use labels::{cell_label, column_label, row_label, write_stops};
pub(crate) use position::read_position;
pub use words::{list, printable, quoted};
