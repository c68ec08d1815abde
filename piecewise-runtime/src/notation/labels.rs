//! Writes cells and moves in the labels that a game has chosen.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::board::Labels;
use crate::{Board, Cell, Description, Game, MoveDetails, Moves};

pub(crate) fn row_label(board: &Board, row: u8) -> String {
    match board.labels {
        Labels::Algebraic => (board.rows - row).to_string(),
        Labels::Numeric | Labels::Draughts => row.to_string(),
    }
}

pub(crate) fn column_label(board: &Board, column: u8) -> String {
    match board.labels {
        Labels::Algebraic => char::from(b'a' + column).to_string(),
        Labels::Numeric | Labels::Draughts => column.to_string(),
    }
}

/// A cell that the chosen labels cannot name is given by row and column.
pub(crate) fn cell_label(board: &Board, cell: Cell) -> String {
    let label = match board.labels {
        Labels::Algebraic if cell.row < board.rows && cell.column < board.columns => {
            Some(column_label(board, cell.column) + &row_label(board, cell.row))
        }
        Labels::Draughts => {
            board.cells().position(|other| other == cell).map(|index| (index + 1).to_string())
        }
        Labels::Algebraic | Labels::Numeric => None,
    };
    label.unwrap_or_else(|| format!("{} {}", cell.row, cell.column))
}

/// The cell with this draughts number.
pub(super) fn numbered_cell(board: &Board, number: usize) -> Result<Cell, String> {
    number.checked_sub(1).and_then(|index| board.cells().nth(index)).ok_or_else(|| {
        let last = board.cells().count();
        format!("there is no square {number}; the squares are numbered 1 to {last}")
    })
}

pub(crate) fn write_stops(board: &Board, stops: &[Cell], captures: bool) -> String {
    let separator = match board.labels {
        Labels::Numeric => " ",
        Labels::Algebraic => "",
        Labels::Draughts if captures => "x",
        Labels::Draughts => "-",
    };
    let labels: Vec<String> = stops.iter().map(|&cell| cell_label(board, cell)).collect();
    labels.join(separator)
}

/// Writes a move of `player` that follows `route`.
pub(crate) fn write_move(
    game: &Description,
    player: u8,
    chosen: &MoveDetails,
    route: &[Cell],
) -> String {
    let board = &game.board;
    if chosen.origin.is_some() {
        return write_stops(board, route, !chosen.removed.is_empty());
    }
    let place = if board.gravity {
        column_label(board, chosen.destination.column)
    } else {
        cell_label(board, chosen.destination)
    };
    let placed = game.pieces.iter().filter(|piece| piece.is_placed && piece.can_belong_to(player));
    match placed.count() {
        1 => place,
        _ => format!("{place} {}", game.piece_name(chosen.piece)),
    }
}

/// The legal moves as a person would list them, which is the same for every back end.
pub fn in_reading_order<G: Game>(state: &G) -> Moves<G> {
    let has_gravity = state.description().board.gravity;
    let mut moves = state.legal_moves();
    moves.sort_by_cached_key(|chosen| {
        let details = state.details(chosen);
        let column =
            (has_gravity && details.origin.is_none()).then_some(details.destination.column);
        (details.origin, column, details)
    });
    moves
}
