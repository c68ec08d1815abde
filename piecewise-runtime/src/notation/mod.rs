//! Positions and moves as text. Nothing here depends on the back end.

mod choices;
mod epd;
mod fen;
mod fen_castling;
mod fen_hands;
mod fen_pieces;
mod fen_rights;
mod fen_script;
mod labels;
mod matching;
mod obstacle;
mod pdn_fen;
mod position;
mod position_text;
mod probe;
mod refusal;
mod refusal_of_placing;
mod san;
mod sfen;
mod symbols;
mod typed;
mod typed_cells;
mod words;
mod writing;

pub use choices::Choices;
pub use fen::{FenError, read_fen, write_fen};
#[cfg(feature = "serde")]
pub(crate) use fen_rights::read_cells;
pub use labels::{cell_label, column_label, coordinate, row_label, write_stops};
pub use matching::Typed;
pub use pdn_fen::{Squares, crowned_pdn_fen, is_pdn_fen, write_pdn_fen};
pub use position::setup;
pub(crate) use position_text::read_position;
pub(crate) use sfen::write_sfen;
pub use words::{find_name, in_words, list, printable, quoted, sentence};
pub use writing::Notation;
pub(crate) use writing::write_moves;
