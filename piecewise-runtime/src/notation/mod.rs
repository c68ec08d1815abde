//! Positions and moves as text. Nothing here depends on the back end.

mod choices;
mod epd;
mod fen;
mod fen_pieces;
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

pub use choices::Choices;
pub use fen::{FenError, read_fen, write_fen};
pub use labels::{cell_label, column_label, row_label, write_stops};
pub use matching::Entry;
pub use pdn_fen::{Squares, crowned_pdn_fen, is_pdn_fen, write_pdn_fen};
pub(crate) use position::read_position;
pub use position::setup;
pub use words::{find_name, list, printable, quoted};
pub use writing::Notation;
pub(crate) use writing::write_moves;
#[cfg(feature = "serde")]
pub(crate) use {fen_rights::read_cells, labels::coordinate};
