//! Positions and moves as text. Nothing here depends on the back end.

mod choices;
mod epd;
mod fen;
mod fen_rights;
mod fen_script;
mod labels;
mod matching;
mod obstacle;
mod pdn_fen;
mod position;
mod probe;
mod refusal;
mod san;
mod typed;
mod words;
mod writing;

pub(crate) use choices::Choices;
pub(crate) use fen::write_fen;
pub use fen::{FenError, read_fen};
#[cfg(feature = "terminal")]
pub(crate) use labels::{cell_label, column_label, row_label, write_stops};
#[cfg(feature = "terminal")]
pub(crate) use matching::Entry;
pub use pdn_fen::write_pdn_fen;
#[cfg(feature = "std")]
pub(crate) use pdn_fen::{Squares, crowned_pdn_fen, is_pdn_fen};
pub(crate) use position::read_position;
#[cfg(feature = "std")]
pub(crate) use position::setup;
#[cfg(any(feature = "terminal", feature = "serde"))]
pub(crate) use words::find_name;
pub use words::{list, printable, quoted};
pub(crate) use writing::write_moves;
pub use writing::{Notation, in_reading_order};
#[cfg(feature = "serde")]
pub(crate) use {fen_rights::read_cells, labels::coordinate};
