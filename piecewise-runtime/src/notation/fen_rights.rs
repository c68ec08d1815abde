//! The en passant field of a FEN, which records what the latest moves crossed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::labels::{coordinate, coordinate_cell, split_coordinate};
use super::words::quoted;
use crate::board::Cell;
use crate::description::Description;
use crate::snapshot::{Snapshot, Trail};
use crate::turn::before;

/// Each trail is its crossed cells and then its crosser, or else one crossed cell alone.
pub(super) fn read_trails(
    game: &Description,
    snapshot: &Snapshot,
    field: &str,
) -> Result<Vec<Trail>, String> {
    let trail = |text: &str| {
        let mut crossed = read_cells(game, text)?;
        // Fairy-Stockfish lists cells from the first rank up, and leaves out a pawn that crossed them.
        let is_taken = |&index: &usize| snapshot.cells[game.board.index(crossed[index])].is_some();
        let named = [crossed.len() - 1, 0].into_iter().find(is_taken).filter(|_| crossed.len() > 1);
        let crosser = named.map(|index| crossed.remove(index));
        crossed.sort();
        crossed.dedup();
        Ok(Trail { crosser: crosser.unwrap_or(crossed[0]), crossed })
    };
    let trails: Result<Vec<Trail>, String> = field.split(',').map(trail).collect();
    match trails {
        _ if game.facts.has_trails => trails,
        // Fairy-Stockfish names a first move and its piece even where nothing can take that piece.
        Ok(trails) if trails.iter().all(|it| !it.crossed.contains(&it.crosser)) => Ok(Vec::new()),
        _ => Err(format!("this game has no en passant; write `-` for {}", quoted(field))),
    }
}

pub(super) fn write_trails(game: &Description, snapshot: &Snapshot) -> String {
    let board = &game.board;
    let trail = |Trail { crosser, crossed }: &Trail| {
        let is_obvious = matches!(crossed[..], [only] if obvious_crosser(game, snapshot, only) == Some(*crosser));
        let cells = crossed.iter().chain((!is_obvious).then_some(crosser));
        cells.map(|&cell| coordinate(board, cell)).collect::<String>()
    };
    let trails: Vec<String> = snapshot.trails.iter().map(trail).collect();
    if trails.is_empty() { "-".into() } else { trails.join(",") }
}

/// The first piece ahead of `crossed`, as the player who has just moved faces.
pub(super) fn obvious_crosser(
    game: &Description,
    snapshot: &Snapshot,
    crossed: Cell,
) -> Option<Cell> {
    let previous = before(snapshot.turn, game.players.len() as u8);
    let [down, right] = game.facing(previous).ahead();
    let ahead =
        core::iter::successors(Some(crossed), |&cell| game.board.flat().offset(cell, down, right));
    ahead.skip(1).find(|&cell| snapshot.cells[game.board.index(cell)].is_some())
}

/// One cell or more, by file and rank, with nothing between.
pub(crate) fn read_cells(game: &Description, text: &str) -> Result<Vec<Cell>, String> {
    let lower = text.to_ascii_lowercase();
    let (mut cells, mut rest) = (Vec::new(), lower.as_str());
    while cells.is_empty() || !rest.is_empty() {
        let coordinate;
        (coordinate, rest) = split_coordinate(rest)
            .ok_or_else(|| format!("expected a cell such as `e3`, found {}", quoted(text)))?;
        cells.push(coordinate_cell(&game.board, coordinate)?);
    }
    Ok(cells)
}
