//! The forms of the Universal Shogi Interface: SFEN, and moves such as `7g7f` and `P*5e`.
//!
//! SFEN calls the first player `b`. Its files are numbered from the right, and its ranks lettered
//! from the top.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::words::{quoted, split_while};
use super::{fen, fen_hands};
use crate::board::{Board, Cell};
use crate::description::Description;
use crate::snapshot::Snapshot;

const SIDES: [&str; 2] = ["b", "w"];

/// `None` unless the game has SFEN, and that can say all of the position.
pub fn write_sfen(game: &Description, snapshot: &Snapshot) -> Option<String> {
    let side = SIDES.get(usize::from(snapshot.turn)).filter(|_| game.forms.has_sfen)?;
    let counted = |(piece, count): (String, u8)| match count {
        1 => piece,
        _ => format!("{count}{piece}"),
    };
    let hands: String = fen_hands::held(game, snapshot).into_iter().map(counted).collect();
    let hands = if hands.is_empty() { "-" } else { &hands };
    let ply = 2 * u32::from(snapshot.clock.round) - 1 + u32::from(snapshot.turn);
    let ply = if game.facts.has_clock { ply } else { 1 };
    let text = format!("{} {side} {hands} {ply}", fen::write_rows(game, snapshot));
    let (mut again, _) = fen::read_in_play(game, &as_fen(game, &text).ok()?).ok()?;
    (again.clock, again.step) = (snapshot.clock, again.step.max(fen::implied_step(game, snapshot)));
    (again == *snapshot).then_some(text)
}

/// The FEN that `text` stands for, which is `text` itself unless that is SFEN.
pub(super) fn as_fen(game: &Description, text: &str) -> Result<String, String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_announced = words.first().is_some_and(|word| word.eq_ignore_ascii_case("sfen"));
    if is_announced && !game.forms.has_sfen {
        return Err(format!("{} has no SFEN; give the position as FEN", game.name));
    }
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_bare =
        |rows: &str| !rows.contains('[') && rows.split('/').count() <= game.board.rows.into();
    let (rows, side, hands, ply) = match words[usize::from(is_announced)..] {
        _ if !game.forms.has_sfen => return Ok(text.into()),
        [rows, side] if is_announced => (rows, side, "-", "1"),
        [rows, side] if is_bare(rows) && SIDES.contains(&side) => {
            return Err(format!(
                "`{side}` is one player in FEN and the other in SFEN; add the hands, as `[]` after \
                 the board for FEN or as `-` after `{side}` for SFEN"
            ));
        }
        [rows, side, hands] if is_bare(rows) && !is_number(hands) => (rows, side, hands, "1"),
        [rows, side, hands, ply] if is_bare(rows) && !is_number(hands) && is_number(ply) => {
            (rows, side, hands, ply)
        }
        _ if is_announced => {
            return Err("SFEN is a board, a side to move, the hands and a move number".into());
        }
        _ => return Ok(text.into()),
    };
    if hands.contains('=') {
        return Ok(text.into());
    }
    let Some(turn) = SIDES.iter().position(|known| known.eq_ignore_ascii_case(side)) else {
        let (side, first) = (quoted(side), game.player_name(0));
        return Err(format!("{side} is not a side to move in SFEN, where {first} is `b`"));
    };
    let round = ply.parse::<u32>().map_or_else(|_| ply.into(), |ply| ply.div_ceil(2).to_string());
    Ok(format!("{rows}[{hands}] {} - - 0 {round}", SIDES[1 - turn]))
}

/// The cells of `7g7f` or `5e`.
pub(super) fn cells(board: &Board, text: &str) -> Option<Result<Vec<Cell>, String>> {
    let (mut cells, mut rest) = (Vec::new(), text);
    while cells.is_empty() || !rest.is_empty() {
        let (file, after) = split_while(rest, |character| character.is_ascii_digit());
        let rank = after.bytes().next().filter(u8::is_ascii_lowercase)?;
        let column = board.columns.checked_sub(file.parse().ok()?);
        let cell = column.map(|column| Cell::new(rank - b'a', column));
        let cell = cell.filter(|cell| cell.row < board.rows && cell.column < board.columns);
        cells.push(cell.ok_or_else(|| format!("{} is off the board", &rest[..=file.len()])));
        rest = &after[1..];
    }
    Some(cells.into_iter().collect())
}
