//! The Smart Game Format, FF[4], for Go and Hex.
//!
//! ```text
//! lines ─syntax→ nodes ─reader→ Transcript ─writer→ text
//! ```
//!
//! SGF's Black is the first player. A property that means nothing to the rules is kept as it was
//! written, and goes back on the same node.

mod info;
mod reader;
mod syntax;
mod writer;

pub(super) use info::{is_of, tags};
pub(super) use reader::read;
pub(super) use syntax::{is_next, nodes};
pub(super) use writer::write;

use piecewise_runtime::engine::{Labels, Occupant, Snapshot, Stage};
use piecewise_runtime::facts::{SGF_GO, SGF_HEX};
use piecewise_runtime::notation::{cell_label, quoted, write_fen};
use piecewise_runtime::{Board, Cell, Description, Game};

const COLOURS: [&str; 2] = ["B", "W"];
/// The properties that put stones down, in the order of the players, and the one that clears cells.
const SETUPS: [&str; 3] = ["AB", "AW", "AE"];
/// A private property: the whole position as FEN, where the stones do not tell all of it.
const POSITION: &str = "PWP";
/// The judgements of a move, with their numbers in PGN.
const MARKS: [(&str, u16); 6] =
    [("TE[1]", 1), ("BM[1]", 2), ("TE[2]", 3), ("BM[2]", 4), ("IT[]", 5), ("DO[]", 6)];

/// Whether the game names a kind of SGF, and has the two colours of one stone that SGF knows.
pub fn has_sgf(game: &Description) -> bool {
    game.forms.sgf.is_some()
        && (game.players.len(), game.pieces.len()) == (2, 1)
        && game.script.steps.is_empty()
}

fn is_hex(game: &Description) -> bool {
    game.forms.sgf == Some(SGF_HEX)
}

fn kind_name(number: &str) -> String {
    match number.parse() {
        Ok(SGF_GO) => "Go".into(),
        Ok(SGF_HEX) => "Hex".into(),
        _ => format!("SGF's game {}", quoted(number)),
    }
}

/// Go has two letters from the top left. Hex has a letter and a number, as its players say them.
fn write_point(game: &Description, Cell { row, column }: Cell) -> String {
    let file = char::from(b'a' + column);
    if is_hex(game) {
        format!("{file}{}", game.board.rows - row)
    } else {
        format!("{file}{}", char::from(b'a' + row))
    }
}

/// `None` unless `text` is a point of this board.
fn read_point(game: &Description, text: &str) -> Option<Cell> {
    let text = if is_hex(game) { text.to_ascii_lowercase() } else { text.into() };
    let (file, rank) = text.split_at_checked(1)?;
    let letter = |text: &str| match *text.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(letter - b'a'),
        _ => None,
    };
    let row = if is_hex(game) {
        // Some programs give Hex the two letters of Go.
        let rank = letter(rank).map(|index| index + 1).or_else(|| rank.parse().ok())?;
        game.board.rows.checked_sub(rank)?
    } else {
        letter(rank)?
    };
    Some(Cell::new(row, letter(file)?)).filter(|&cell| game.board.is_playable(cell))
}

/// A placement as a player would type it.
fn typed(game: &Description, cell: Cell) -> String {
    cell_label(&Board { labels: Labels::Algebraic, ..game.board }, cell)
}

/// The position with just these stones, which has no ko and follows no pass.
fn arranged<G: Game>(game: &G, cells: Vec<Option<Occupant>>, turn: u8) -> Result<G, String> {
    let snapshot = Snapshot { cells, turn, ..Snapshot::blank(game.describe(), Stage::Begin) };
    game.with_position(&write_fen(game.describe(), &snapshot)).map_err(|fault| fault.to_string())
}

/// What the second player is given by the rules, if they keep a score.
fn komi<G: Game>(game: &G) -> Option<f64> {
    let empty = game.restore(&Snapshot::blank(game.describe(), Stage::Begin));
    Some(0.0 - lead(&empty)?)
}

/// How far the first player's score is ahead.
fn lead<G: Game>(state: &G) -> Option<f64> {
    Some(state.score(G::raw_player(0))? - state.score(G::raw_player(1))?)
}
