//! The fields of a FEN that record the past: which pieces have moved, and what they crossed.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::labels::{coordinate, coordinate_cell, split_coordinate};
use super::words::{list, quoted};
use crate::board::{Cell, CellMask};
use crate::description::Description;
use crate::facts::Castle;
use crate::snapshot::{Snapshot, Trail};
use crate::turn::before;

fn is_home(game: &Description, snapshot: &Snapshot, cell: Cell) -> bool {
    snapshot.cells[game.board.index(cell)].is_some_and(|occupant| game.is_home(cell, occupant))
}

impl Castle {
    /// Whether `mark` in a castling field stands for this: it is its letter, or its partner's file
    /// in the same case, as in Shredder-FEN and X-FEN.
    fn is_named_by(&self, mark: char) -> bool {
        let file = |letter: char| {
            char::from(if letter.is_uppercase() { b'A' } else { b'a' } + self.partner_from.column)
        };
        self.letter
            .is_some_and(|letter| mark == letter || mark == file(letter) && !"KQkq".contains(mark))
    }

    fn pieces(&self) -> [Cell; 2] {
        [self.from, self.partner_from]
    }
}

/// The pieces that count as unmoved, and for which that matters, given a castling field or none.
pub(super) fn implied_unmoved(
    game: &Description,
    snapshot: &Snapshot,
    castling: Option<&str>,
) -> CellMask {
    let is_listed = |castle: &Castle| {
        castling.is_none_or(|field| field.chars().any(|mark| castle.is_named_by(mark)))
    };
    let at_home = |fits: &dyn Fn(&Castle) -> bool| -> CellMask {
        let pairs = game.castles.iter().filter(|castle| fits(castle)).map(Castle::pieces);
        pairs
            .filter(|pair| pair.iter().all(|&cell| is_home(game, snapshot, cell)))
            .flatten()
            .collect()
    };
    let (listed, mut unlettered) =
        (at_home(&is_listed), at_home(&|castle| castle.letter.is_none()));
    // A castling with no letter must not bring back one that the field leaves out.
    for castle in game.castles.iter().filter(|castle| castle.letter.is_some() && !is_listed(castle))
    {
        if listed.has(castle.from) {
            unlettered.set(castle.partner_from, false);
        }
    }
    let could_castle: CellMask = game.castles.iter().flat_map(Castle::pieces).collect();
    let others = snapshot.pieces(&game.board).filter(|&(cell, occupant)| {
        let is_decided_by_field = castling.is_some() && could_castle.has(cell);
        game.piece_facts(occupant.piece).has_first_move
            && !is_decided_by_field
            && is_home(game, snapshot, cell)
    });
    listed.cells().chain(unlettered.cells()).chain(others.map(|(cell, _)| cell)).collect()
}

pub(super) fn read_castling(
    game: &Description,
    snapshot: &Snapshot,
    field: Option<&str>,
) -> Result<CellMask, String> {
    for mark in field.filter(|&field| field != "-").unwrap_or_default().chars() {
        let absent = |castle: &Castle| {
            let mut homes = game.setup.iter().filter(|(cell, _)| castle.pieces().contains(cell));
            homes.find(|&&(cell, _)| !is_home(game, snapshot, cell))
        };
        let named = game.castles.iter().filter(|castle| castle.is_named_by(mark));
        // One that has both its pieces comes first.
        match named.map(absent).min_by_key(Option::is_some) {
            Some(None) => {}
            Some(Some(&(cell, of))) => {
                let (player, piece) = (game.player_name(of.player), game.piece_name(of.piece));
                let cell = coordinate(&game.board, cell);
                return Err(format!(
                    "the castling right `{mark}` needs {player}'s {piece} on {cell}"
                ));
            }
            None => return Err(no_such_right(game, field.unwrap_or_default())),
        }
    }
    Ok(implied_unmoved(game, snapshot, field))
}

fn no_such_right(game: &Description, field: &str) -> String {
    let mut letters: Vec<char> = game.castles.iter().filter_map(|castle| castle.letter).collect();
    letters.sort_unstable();
    letters.dedup();
    let (letters, field) = (list(letters, "and"), quoted(field));
    match letters.as_str() {
        "" if game.castles.is_empty() => {
            format!("this game has no castling; write `-` for {field}")
        }
        "" => format!("this game's castlings have no letters; write `-` for {field}"),
        _ => format!("{field} is not a set of castling rights; this game has {letters}"),
    }
}

/// Reads `moved=a2,b2` or `unmoved=a1`.
pub(super) fn read_exceptions(
    game: &Description,
    field: &str,
    snapshot: &mut Snapshot,
) -> Result<(), String> {
    let (is_unmoved, cells) = match field.split_once('=') {
        Some(("moved", cells)) => (false, cells),
        Some(("unmoved", cells)) => (true, cells),
        _ => return Err(format!("{} is not a field of a position", quoted(field))),
    };
    for cell in read_cells(game, &cells.replace(',', ""))? {
        if !is_home(game, snapshot, cell) {
            return Err(format!(
                "no piece of the setup stands on {}",
                coordinate(&game.board, cell)
            ));
        }
        snapshot.unmoved.set(cell, is_unmoved);
    }
    Ok(())
}

/// The castling field, and the further fields for whatever it does not imply.
pub(super) fn write_unmoved(game: &Description, snapshot: &Snapshot) -> (String, Vec<String>) {
    let actual = &snapshot.unmoved;
    let rights = game
        .castles
        .iter()
        .filter(|castle| actual.has(castle.from) && actual.has(castle.partner_from));
    let mut letters: Vec<char> = rights.filter_map(|castle| castle.letter).collect();
    letters.sort_unstable();
    letters.dedup();
    let castling: String =
        if letters.is_empty() { "-".into() } else { letters.into_iter().collect() };
    let implied = implied_unmoved(game, snapshot, Some(&castling));
    let exceptions =
        [("moved", false), ("unmoved", true)].into_iter().filter_map(|(key, is_unmoved)| {
            let cells = game.setup.iter().map(|&(cell, _)| cell);
            let cells = cells
                .filter(|&cell| actual.has(cell) == is_unmoved && implied.has(cell) != is_unmoved);
            let cells: Vec<String> = cells.map(|cell| coordinate(&game.board, cell)).collect();
            (!cells.is_empty()).then(|| format!("{key}={}", cells.join(",")))
        });
    let exceptions = exceptions.collect();
    (castling, exceptions)
}

/// Each trail is its crossed cells and then its crosser, or else one crossed cell alone.
pub(super) fn read_trails(game: &Description, field: &str) -> Result<Vec<Trail>, String> {
    if !game.facts.has_trails {
        return Err(format!("this game has no en passant; write `-` for {}", quoted(field)));
    }
    let trail = |text: &str| {
        let mut crossed = read_cells(game, text)?;
        let crosser = crossed[crossed.len() - 1];
        crossed.truncate((crossed.len() - 1).max(1));
        crossed.sort();
        crossed.dedup();
        Ok(Trail { crosser, crossed })
    };
    field.split(',').map(trail).collect()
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
    let ahead = core::iter::successors(Some(crossed), |&cell| game.board.offset(cell, down, right));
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
