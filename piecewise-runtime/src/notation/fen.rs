//! Forsyth-Edwards notation, stretched to any board, piece and number of players.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::fen_pieces::{read_occupant, write_occupant};
use super::fen_rights::{read_castling, read_exceptions, read_trails, write_trails, write_unmoved};
use super::words::{find_name, list, quoted, split_while};
use super::{epd, fen_script};
use crate::board::{Cell, CellMask};
use crate::description::{Description, PlayerInfo};
use crate::script::Stage;
use crate::snapshot::Snapshot;
use crate::turn::Clock;

const SIDES: [&str; 2] = ["w", "b"];

pub fn write_fen(game: &Description, snapshot: &Snapshot) -> String {
    let board = &game.board;
    let rows: Vec<String> = (0..board.rows).map(|row| write_row(game, snapshot, row)).collect();
    let side = match SIDES.get(usize::from(snapshot.turn)) {
        Some(side) => side.to_string(),
        None => (snapshot.turn + 1).to_string(),
    };
    let mut fields = alloc::vec![rows.join("/"), side];
    let (castling, exceptions) = write_unmoved(game, snapshot);
    let facts = game.facts;
    if facts.has_clock || facts.has_trails || !game.castles.is_empty() || !exceptions.is_empty() {
        let Clock { quiet_moves, round } = snapshot.clock;
        fields.extend([castling, write_trails(game, snapshot), format!("{quiet_moves} {round}")]);
        fields.extend(exceptions);
    }
    fields.extend(fen_script::write(game, snapshot));
    fields.join(" ")
}

fn write_row(game: &Description, snapshot: &Snapshot, row: u8) -> String {
    let board = &game.board;
    let symbol = |cell| match snapshot.cells[board.index(cell)] {
        Some(occupant) => Some(write_occupant(game, occupant)),
        None => board.missing.has(cell).then(|| "*".into()),
    };
    let symbols: Vec<Option<String>> =
        (0..board.columns).map(|column| symbol(Cell { row, column })).collect();
    let runs = symbols.chunk_by(|a, b| a.is_none() && b.is_none());
    runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect()
}

/// Why a FEN cannot be read.
#[derive(Debug)]
pub struct FenError {
    pub message: String,
    /// The part of the text at fault.
    pub span: Range<usize>,
}

/// Reads a FEN, and the cells that it marks with `*`. A trail is as it was written: its crosser is
/// its first cell if none was given. Nothing is checked against the rules of play.
///
/// # Errors
///
/// Fails if the text does not fit the game's board, pieces and rights.
pub fn read_fen(game: &Description, text: &str) -> Result<(Snapshot, CellMask), FenError> {
    let fault = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let span = start..start + part.len();
        move |message: String| FenError { message, span }
    };
    let (position, operations) = epd::split(text);
    let (further, fields): (Vec<&str>, Vec<&str>) =
        position.split_whitespace().partition(|field| field.contains('='));
    // XBoard leaves out the rights that a game lacks, as in `w 0 1`.
    let is_number = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
    let rights = fields.iter().skip(2).take(2).take_while(|field| !is_number(field)).count();
    let (fields, counters) = fields.split_at(fields.len().min(2 + rights));
    if let Some(extra) = counters.get(2) {
        return Err(fault(extra)(format!("unexpected {} after the move number", quoted(extra))));
    }

    let mut snapshot = Snapshot::blank(game, Stage::Begin);
    let rows = fields.first().ok_or_else(|| fault(text)("the position is empty".into()))?;
    let starred =
        read_cells(game, rows, &mut snapshot).map_err(|(part, message)| fault(part)(message))?;
    if let Some(side) = fields.get(1) {
        snapshot.turn = read_side(game, side).map_err(fault(side))?;
    }
    let castling = fields.get(2).copied();
    snapshot.unmoved =
        read_castling(game, &snapshot, castling).map_err(fault(castling.unwrap_or(text)))?;
    if let Some(trails) = fields.get(3).filter(|&&trails| trails != "-") {
        snapshot.trails = read_trails(game, trails).map_err(fault(trails))?;
    }
    let counter = |index: usize, opcode, meaning| {
        let field = counters.get(index).copied().or_else(|| epd::operand(operations, opcode));
        field.map_or(Ok(0), |field| read_counter(field, meaning).map_err(fault(field)))
    };
    let clock = Clock {
        quiet_moves: counter(0, "hmvc", "count of moves without progress")?,
        // Some programs count rounds from 0.
        round: counter(1, "fmvn", "move number")?.max(1),
    };
    if game.facts.has_clock {
        snapshot.clock = clock;
    }
    fen_script::guess_armies(game, &mut snapshot);
    for field in further {
        let (key, value) = field.split_once('=').unwrap_or_default();
        let read = fen_script::read(game, key, value, &mut snapshot);
        read.unwrap_or_else(|| read_exceptions(game, field, &mut snapshot))
            .map_err(fault(field))?;
    }
    Ok((snapshot, starred))
}

/// An error comes with the part of `text` that it is about.
fn read_cells<'a>(
    game: &Description,
    text: &'a str,
    snapshot: &mut Snapshot,
) -> Result<CellMask, (&'a str, String)> {
    let board = &game.board;
    let rows = text.split('/').count();
    if rows != usize::from(board.rows) {
        return Err((
            text,
            format!("the board has {} rows, but the position gives {rows}", board.rows),
        ));
    }
    let mut starred = CellMask::default();
    for (row, written) in (0..).zip(text.split('/')) {
        let mut width: usize = 0;
        let mut rest = written;
        while !rest.is_empty() {
            let (digits, after) = split_while(rest, |character| character.is_ascii_digit());
            if !digits.is_empty() {
                width = width.saturating_add(digits.parse().unwrap_or(usize::MAX));
                rest = after;
                continue;
            }
            let first = &rest[..rest.ceil_char_boundary(1)];
            let occupant = if first == "*" {
                rest = &rest[1..];
                None
            } else {
                Some(read_occupant(game, &mut rest).map_err(|message| (first, message))?)
            };
            if width < board.columns.into() {
                let cell = Cell::new(row, width as u8);
                snapshot.cells[board.index(cell)] = occupant;
                starred.set(cell, occupant.is_none());
            }
            width = width.saturating_add(1);
        }
        if width != usize::from(board.columns) {
            let amount = if width < board.columns.into() { "few" } else { "many" };
            let message = format!(
                "row {} has too {amount} cells for {} columns",
                quoted(written),
                board.columns
            );
            return Err((written, message));
        }
    }
    Ok(starred)
}

fn read_side(game: &Description, text: &str) -> Result<u8, String> {
    let players = game.players.len() as u8;
    let player = find_name(SIDES.into_iter(), text)
        .or_else(|| text.parse::<u8>().ok()?.checked_sub(1))
        .or_else(|| find_name(game.players.iter().map(PlayerInfo::name), text));
    player.filter(|&player| player < players).ok_or_else(|| {
        let sides = (0..players).map(|player| match SIDES.get(usize::from(player)) {
            Some(side) => format!("`{side}` for {}", game.player_name(player)),
            None => format!("`{}` for {}", player + 1, game.player_name(player)),
        });
        format!("{} is not a side to move; write {}", quoted(text), list(sides, "or"))
    })
}

fn read_counter(field: &str, meaning: &str) -> Result<u16, String> {
    field.parse().map_err(|_| {
        format!("the {meaning} must be a number up to {}, not {}", u16::MAX, quoted(field))
    })
}
