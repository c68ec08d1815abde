//! The board, and the lines that it lists.

use piecewise_runtime::engine::{CellMask, Playable};
use piecewise_runtime::{Board, Cell};

use crate::rules::Lines;
use crate::syntax::tree::{self, Game, Name, Place, Spanned};

/// Without the cells that `position` leaves out.
pub fn board(game: &Game) -> Board {
    let written = &game.board;
    let sides = |size: [Spanned<i32>; 2]| size.map(|side| side.value.unsigned_abs() as u8);
    let [rows, columns] = written.size.map_or([1, 1], sides);
    let is_dropped =
        |piece: &tree::Piece| piece.place.is_some_and(|place| place.value == Place::Column);
    let mut board = Board {
        rows,
        columns,
        playable: written.playable.map_or(Playable::All, |playable| playable.value),
        missing: CellMask::default(),
        labels: written.labels,
        starts_dark: written.starts_dark,
        gravity: written.gravity.is_some() || game.pieces.iter().any(is_dropped),
        wraps: written.wraps.map(|line| line.value).unwrap_or_default(),
        is_hexagonal: written.hexagons.is_some(),
        block: written.blocks.map(sides),
        coordinates: written.coordinates.map(|line| line.value).unwrap_or_default(),
    };
    if !written.lines.is_empty() {
        let listed: CellMask = lines(game, &board).iter().flatten().copied().collect();
        board.missing = board.cells().filter(|&cell| !listed.has(cell)).collect();
    }
    board
}

pub fn lines(game: &Game, board: &Board) -> Lines {
    let cells = |line: &Spanned<Vec<Name>>| {
        line.value.iter().filter_map(|name| cell_named(board, &name.value)).collect()
    };
    game.board.lines.iter().map(cells).collect()
}

/// The playable cell with a name such as `d4`.
pub fn cell_named(board: &Board, word: &str) -> Option<Cell> {
    let file = word.chars().next().filter(char::is_ascii_alphabetic)?;
    let cell = board.named(file.to_ascii_lowercase(), word[1..].parse().ok()?)?;
    board.is_playable(cell).then_some(cell)
}
