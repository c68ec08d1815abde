//! Forsyth-Edwards notation, stretched to any board, piece and number of players.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::words::{find_name, list, quoted, split_while};
use crate::engine::{Clock, Occupant, Snapshot};
use crate::{Cell, Description, PieceInfo, PlayerInfo};

const SIDES: [&str; 2] = ["w", "b"];

pub(crate) fn write_fen(game: &Description, snapshot: &Snapshot) -> String {
    let rows = snapshot.cells.chunks(game.board.columns.into());
    let rows: Vec<String> = rows.map(|row| write_row(game, row)).collect();
    let side = match SIDES.get(usize::from(snapshot.turn)) {
        Some(side) => side.to_string(),
        None => (snapshot.turn + 1).to_string(),
    };
    let mut fields = alloc::vec![rows.join("/"), side];
    if game.has_clock {
        let Clock { quiet_moves, round } = snapshot.clock;
        fields.push(format!("- - {quiet_moves} {round}"));
    }
    fields.join(" ")
}

fn write_row(game: &Description, row: &[Option<Occupant>]) -> String {
    row.chunk_by(|a, b| a.is_none() && b.is_none())
        .map(|run| match run[0] {
            Some(occupant) => write_occupant(game, occupant),
            None => run.len().to_string(),
        })
        .collect()
}

fn write_occupant(game: &Description, Occupant { player, piece }: Occupant) -> String {
    let letters = game.pieces[usize::from(piece)].letters();
    match letters.and_then(|letters| letters.get(usize::from(player)).copied()) {
        Some(letter) => letter.into(),
        None => format!("({}:{})", game.piece_name(piece), game.player_name(player)),
    }
}

pub(super) fn read_fen(game: &Description, text: &str) -> Result<Snapshot, String> {
    let mut fields = text.split_whitespace();
    let mut snapshot = Snapshot::empty(&game.board);
    read_cells(game, fields.next().ok_or("the position is empty")?, &mut snapshot)?;
    if let Some(side) = fields.next() {
        snapshot.turn = read_side(game, side)?;
    }
    for meaning in ["castling", "en passant"] {
        if let Some(field) = fields.next().filter(|&field| field != "-") {
            return Err(format!("this game has no {meaning}; write `-` for {}", quoted(field)));
        }
    }
    let clock = Clock {
        quiet_moves: read_counter(fields.next(), "count of moves without progress", 0)?,
        round: read_counter(fields.next(), "move number", 1)?,
    };
    if game.has_clock {
        snapshot.clock = clock;
    }
    match fields.next() {
        Some(extra) => Err(format!("unexpected {} after the move number", quoted(extra))),
        None => Ok(snapshot),
    }
}

fn read_cells(game: &Description, text: &str, snapshot: &mut Snapshot) -> Result<(), String> {
    let board = &game.board;
    let rows = text.split('/').count();
    if rows != usize::from(board.rows) {
        return Err(format!("the board has {} rows, but the position gives {rows}", board.rows));
    }
    for (row, written) in (0..).zip(text.split('/')) {
        let mut width: usize = 0;
        let mut rest = written;
        while let Some(first) = rest.chars().next() {
            let cell = Cell::new(row, width.min(board.columns.into()) as u8);
            let (digits, after) = split_while(rest, |character| character.is_ascii_digit());
            if !digits.is_empty() {
                width = width.saturating_add(digits.parse().unwrap_or(usize::MAX));
                rest = after;
                continue;
            }
            if first == '*' && board.is_playable(cell) {
                return Err(format!("row {} has `*` on a cell that is playable", quoted(written)));
            } else if first == '*' {
                rest = &rest[1..];
            } else {
                let occupant = read_occupant(game, &mut rest)?;
                if cell.column < board.columns {
                    snapshot.cells[board.index(cell)] = Some(occupant);
                }
            }
            width = width.saturating_add(1);
        }
        if width != usize::from(board.columns) {
            let amount = if width < board.columns.into() { "few" } else { "many" };
            let (written, columns) = (quoted(written), board.columns);
            return Err(format!("row {written} has too {amount} cells for {columns} columns"));
        }
    }
    Ok(())
}

/// Takes a letter or `(Name:Owner)` off the front of `rest`.
fn read_occupant(game: &Description, rest: &mut &str) -> Result<Occupant, String> {
    if let Some(inner) = rest.strip_prefix('(') {
        let (names, after) = inner.split_once(')').ok_or("a `(` is never closed")?;
        let (piece, player) = (names.split_once(':'))
            .ok_or_else(|| format!("expected `(Piece:Owner)`, found {}", quoted(names)))?;
        *rest = after;
        return Ok(Occupant {
            piece: named(game.pieces.iter().map(PieceInfo::name), piece, "piece")?,
            player: named(game.players.iter().map(PlayerInfo::name), player, "player")?,
        });
    }
    let (letter, after) = rest.split_at(rest.ceil_char_boundary(1));
    *rest = after;
    let known = (0..).zip(game.pieces.iter()).filter_map(|(piece, info)| {
        let players = (0..game.players.len() as u8).zip(info.letters()?);
        Some(players.map(move |(player, letter)| (letter, Occupant { player, piece })))
    });
    let mut known = known.flatten();
    let letters = list(known.clone().map(|(letter, _)| letter), "and");
    let found = known.find(|&(known, _)| letter.starts_with(known));
    found.map(|(_, occupant)| occupant).ok_or_else(|| match letters.as_str() {
        "" => format!("{} is not a piece; write `(Piece:Owner)`", quoted(letter)),
        _ => format!("{} is not a piece; this game has {letters}", quoted(letter)),
    })
}

fn named<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    wanted: &str,
    noun: &str,
) -> Result<u8, String> {
    find_name(names.clone(), wanted).ok_or_else(|| {
        format!("there is no {noun} {}; this game has {}", quoted(wanted), list(names, "and"))
    })
}

fn read_side(game: &Description, text: &str) -> Result<u8, String> {
    let players = game.players.len() as u8;
    let seat = find_name(SIDES.into_iter(), text)
        .or_else(|| text.parse::<u8>().ok()?.checked_sub(1))
        .or_else(|| find_name(game.players.iter().map(PlayerInfo::name), text));
    seat.filter(|&seat| seat < players).ok_or_else(|| {
        let sides = (0..players).map(|seat| match SIDES.get(usize::from(seat)) {
            Some(side) => format!("`{side}` for {}", game.player_name(seat)),
            None => format!("`{}` for {}", seat + 1, game.player_name(seat)),
        });
        format!("{} is not a side to move; write {}", quoted(text), list(sides, "or"))
    })
}

fn read_counter(field: Option<&str>, meaning: &str, default: u16) -> Result<u16, String> {
    field.map_or(Ok(default), |field| {
        field.parse().map_err(|_| {
            format!("the {meaning} must be a number up to {}, not {}", u16::MAX, quoted(field))
        })
    })
}
