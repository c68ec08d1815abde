//! Follows links from cell to cell, and the line of a move.

use piecewise_runtime::engine::{CellMask, LastMove};
use piecewise_runtime::{Board, Cell};

use crate::rules::Links;

pub fn linked(board: &Board, links: &Links, cells: CellMask) -> CellMask {
    cells.cells().flat_map(|cell| links.of(board, cell).cells()).collect()
}

/// Those of `inner` that are goals, or lead to one over others of `inner`.
pub fn joined(board: &Board, links: &Links, inner: CellMask, goals: CellMask) -> CellMask {
    let mut found = goals.with(inner, |goals, inner| goals & inner);
    let mut waiting: Vec<Cell> = goals.cells().collect();
    while let Some(cell) = waiting.pop() {
        for next in links.of(board, cell).cells() {
            if inner.has(next) && !found.has(next) {
                found.set(next, true);
                waiting.push(next);
            }
        }
    }
    found
}

pub fn groups(board: &Board, links: &Links, cells: CellMask) -> usize {
    let is_first = |&cell: &Cell| {
        joined(board, links, cells, CellMask::from_iter([cell])).cells().next() == Some(cell)
    };
    cells.cells().filter(is_first).count()
}

/// The two ends of a move by one piece that is still on the board.
pub fn ends(last_move: &LastMove) -> Option<[Cell; 2]> {
    let [from] = last_move.origins[..] else { return None };
    Some([from, last_move.mover?.cell])
}

/// The row, column or diagonal through two different cells.
pub fn line(board: &Board, [a, b]: [Cell; 2]) -> CellMask {
    let apart = |cell: Cell| {
        [i32::from(cell.row) - i32::from(a.row), i32::from(cell.column) - i32::from(a.column)]
    };
    let [down, right] = apart(b);
    let is_straight = a != b && (down == 0 || right == 0 || down.abs() == right.abs());
    board
        .cells()
        .filter(|&cell| is_straight && apart(cell)[0] * right == apart(cell)[1] * down)
        .collect()
}
