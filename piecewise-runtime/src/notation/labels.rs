//! Names cells in the labels that a game has chosen.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::words::split_while;
use crate::board::{Board, Cell, Labels, Playable};

pub fn row_label(board: &Board, row: u8) -> String {
    match board.labels {
        Labels::Algebraic => board.rank(Cell::new(row, 0)).to_string(),
        Labels::Numeric | Labels::Draughts => row.to_string(),
    }
}

pub fn column_label(board: &Board, column: u8) -> String {
    match board.labels {
        Labels::Algebraic => board.file(column).to_string(),
        Labels::Numeric | Labels::Draughts => column.to_string(),
    }
}

/// A cell that the chosen labels cannot name is given by row and column.
pub fn cell_label(board: &Board, cell: Cell) -> String {
    let label = match board.labels {
        Labels::Algebraic if cell.row < board.rows && cell.column < board.columns => {
            Some(format!("{}{}", board.file(cell.column), board.rank(cell)))
        }
        Labels::Draughts if board.is_playable(cell) => {
            let above: u32 = (0..cell.row).map(|row| playable(board, row).count_ones()).sum();
            let so_far = playable(board, cell.row) << (u32::BITS - 1 - u32::from(cell.column));
            Some((above + so_far.count_ones()).to_string())
        }
        _ => None,
    };
    label.unwrap_or_else(|| format!("{} {}", cell.row, cell.column))
}

/// The cell with this draughts number.
pub(super) fn numbered_cell(board: &Board, number: usize) -> Result<Cell, String> {
    let mut before = 0;
    for row in 0..board.rows {
        let columns = playable(board, row);
        let count = columns.count_ones() as usize;
        if (before + 1..=before + count).contains(&number) {
            let rest = (before + 1..number).fold(columns, |rest, _| rest & (rest - 1));
            return Ok(Cell::new(row, rest.trailing_zeros() as u8));
        }
        before += count;
    }
    Err(format!("there is no square {number}; the squares are numbered 1 to {before}"))
}

/// A bit for each playable column of `row`. A long chain names many cells, so they are not counted
/// one by one.
fn playable(board: &Board, row: u8) -> u32 {
    let dark = if board.is_dark(Cell::new(row, 0)) { 0x5555_5555 } else { 0xaaaa_aaaa };
    let coloured = match board.playable {
        Playable::All => u32::MAX,
        Playable::Dark => dark,
        Playable::Light => !dark,
    };
    coloured & ((1 << board.columns) - 1) & !board.missing.0[usize::from(row)]
}

pub fn write_stops(board: &Board, stops: &[Cell], captures: bool) -> String {
    let separator = match board.labels {
        Labels::Numeric => " ",
        Labels::Algebraic => "",
        Labels::Draughts if captures => "x",
        Labels::Draughts => "-",
    };
    let labels: Vec<String> = stops.iter().map(|&cell| cell_label(board, cell)).collect();
    labels.join(separator)
}

/// A cell by file and rank, whatever the game's labels.
pub fn coordinate(board: &Board, cell: Cell) -> String {
    cell_label(&Board { labels: Labels::Algebraic, ..*board }, cell)
}

/// The column with this letter.
pub(super) fn file_column(board: &Board, file: u8) -> Option<u8> {
    (0..board.columns).find(|&column| board.file(column) == char::from(file))
}

/// Takes a file and a rank, such as `e4`, off the front of `text`. They may be off the board.
pub(super) fn split_coordinate(text: &str) -> Option<((u8, u32), &str)> {
    let file = text.bytes().next().filter(u8::is_ascii_lowercase)?;
    let (rank, rest) = split_while(&text[1..], |character| character.is_ascii_digit());
    Some(((file, rank.parse().ok()?), rest))
}

pub(super) fn coordinate_cell(board: &Board, (file, rank): (u8, u32)) -> Result<Cell, String> {
    board.named(file.into(), rank).ok_or_else(|| {
        let (file, column) = (char::from(file), board.columns - 1);
        if board.coordinates.skipped == Some(file) {
            return format!("{file}{rank} is off the board, which has no file {file}");
        }
        let cells = (0..board.rows).map(|row| Cell { row, column });
        let cells = cells.filter(|&cell| !board.coordinates.from_edge || board.is_playable(cell));
        let last = cells.map(|cell| board.rank(cell)).max().unwrap_or(1);
        let last = format!("{}{last}", board.file(column));
        format!("{file}{rank} is off the board, which runs from a1 to {last}")
    })
}
