//! Reads the cells of a typed move, in any labels.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::labels::{column_label, coordinate_cell, file_column, numbered_cell, split_coordinate};
use super::typed::Place;
use super::words::split_while;
use crate::board::{Board, Cell, Labels, Playable};

/// The places that `text` could name, or for each form that fits it, why it names none.
pub(super) fn places(board: &Board, text: &str) -> Vec<Result<Place, String>> {
    let text = text.to_ascii_lowercase();
    if let Some(number) = text.strip_prefix('#') {
        let cell = number.parse().ok().map(|number| numbered_cell(board, number));
        cell.map(|cell| Ok(Place::Cells(vec![cell?]))).into_iter().collect()
    } else if text.starts_with(|character: char| character.is_ascii_lowercase()) {
        algebraic(board, &text).into_iter().collect()
    } else {
        numbers(&text).map_or_else(Vec::new, |groups| numeric(board, &groups))
    }
}

/// Reads `b2`, `c3-d4`, `c3xe5xg7`, `e2e4`, or the letter of a column to drop into.
pub(super) fn algebraic(board: &Board, text: &str) -> Option<Result<Place, String>> {
    if let &[letter] = text.as_bytes() {
        return board
            .gravity
            .then(|| column(board, file_column(board, letter).map_or(-1, i64::from)));
    }
    let mut named = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (coordinate, after) = split_coordinate(rest)?;
        named.push(coordinate);
        rest = after.trim_start_matches(|next: char| next.is_whitespace() || "-,:".contains(next));
        // Before a digit `x` is a file, and at the end a piece.
        if let Some(after) = rest.strip_prefix('x')
            && after.starts_with(|next: char| !next.is_ascii_digit())
        {
            rest = after.trim_start();
        }
    }
    let cells = named.into_iter().map(|coordinate| coordinate_cell(board, coordinate));
    Some(cells.collect::<Result<_, _>>().map(Place::Cells))
}

/// The numbers in `text`, in the groups that `-`, `x` and `:` divide them into.
fn numbers(text: &str) -> Option<Vec<Vec<i64>>> {
    let is_space = |character: char| character.is_whitespace() || ",()".contains(character);
    let mut groups = Vec::new();
    let mut group = Vec::new();
    let mut rest = text;
    loop {
        let (space, word) = split_while(rest, is_space);
        let may_be_signed = group.is_empty() || !space.is_empty();
        let sign = usize::from(may_be_signed && word.starts_with('-'));
        let (digits, after) = split_while(&word[sign..], |character| character.is_ascii_digit());
        if !digits.is_empty() {
            group.push(word[..sign + digits.len()].parse().ok()?);
            rest = after;
            continue;
        }
        if group.is_empty() {
            return None;
        }
        groups.push(core::mem::take(&mut group));
        if word.is_empty() {
            return Some(groups);
        }
        rest = word.strip_prefix("->").or_else(|| word.strip_prefix(['-', 'x', ':']))?;
    }
}

fn numeric(board: &Board, groups: &[Vec<i64>]) -> Vec<Result<Place, String>> {
    let numbers = groups.concat();
    let has_numbered_squares = board.labels == Labels::Draughts;
    let as_squares = || {
        let square = |&number: &i64| {
            let number = usize::try_from(number).map_err(|_| format!("{number} is negative"))?;
            numbered_cell(board, number)
        };
        numbers.iter().map(square).collect::<Result<_, _>>().map(Place::Cells)
    };
    let as_pairs = || {
        let cells = numbers.chunks(2).map(|pair| row_and_column(board, pair[0], pair[1]));
        cells.collect::<Result<_, _>>().map(Place::Cells)
    };
    let are_pairs = groups.iter().all(|group| group.len() % 2 == 0);
    match groups {
        [only] if only.len() == 1 && board.gravity => vec![column(board, only[0])],
        [_, _, ..] if numbers.len() == groups.len() => vec![as_squares()],
        [only] if has_numbered_squares && only.len() == 2 => vec![as_squares(), as_pairs()],
        [_] if has_numbered_squares && are_pairs => vec![as_pairs(), as_squares()],
        [_] if has_numbered_squares => vec![as_squares()],
        _ if are_pairs => vec![as_pairs()],
        [only] if only.len() == 1 && board.playable != Playable::All => vec![as_squares()],
        _ => vec![Err("each cell needs two numbers, its row and then its column".into())],
    }
}

fn inside(board: &Board, row: i64, column: i64) -> Option<Cell> {
    let cell = Cell::new(row.try_into().ok()?, column.try_into().ok()?);
    (cell.row < board.rows && cell.column < board.columns).then_some(cell)
}

fn row_and_column(board: &Board, row: i64, column: i64) -> Result<Cell, String> {
    inside(board, row, column).ok_or_else(|| {
        let (last_row, last_column) = (board.rows - 1, board.columns - 1);
        format!(
            "{row} {column} is off the board; rows run from 0 to {last_row} \
             and columns from 0 to {last_column}"
        )
    })
}

fn column(board: &Board, column: i64) -> Result<Place, String> {
    inside(board, 0, column).map(|cell| Place::Column(cell.column)).ok_or_else(|| {
        let (first, last) = (column_label(board, 0), column_label(board, board.columns - 1));
        format!("that column is off the board; columns run from {first} to {last}")
    })
}
