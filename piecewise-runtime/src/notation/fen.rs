//! Forsyth-Edwards notation, stretched to any board, piece and number of players.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::ops::Range;

use super::fen_castling::{read_castling, read_exceptions, write_unmoved};
use super::fen_pieces::{read_occupant, starred_piece, write_occupant};
use super::fen_rights::{read_trails, write_trails};
use super::words::{find_name, list, quoted, split_while};
use super::{epd, fen_hands, fen_script, sfen};
use crate::board::{Cell, CellMask};
use crate::description::{Description, PlayerInfo};
use crate::occupant::Occupant;
use crate::script::Stage;
use crate::snapshot::Snapshot;
use crate::turn::Clock;

const SIDES: [&str; 2] = ["w", "b"];

pub fn write_fen(game: &Description, snapshot: &Snapshot) -> String {
    let (mut rows, has_brackets) = (write_rows(game, snapshot), fen_hands::has_brackets(game));
    if has_brackets {
        rows = format!("{rows}[{}]", fen_hands::write(game, snapshot));
    }
    let side = match SIDES.get(usize::from(snapshot.turn)) {
        Some(side) => side.to_string(),
        None => (snapshot.turn + 1).to_string(),
    };
    let mut fields = alloc::vec![rows, side];
    let (castling, exceptions) = write_unmoved(game, snapshot);
    let facts = game.facts;
    let counter = fen_script::write_nameless(game, snapshot);
    let has_rights = facts.has_trails || !game.castles.is_empty() || !exceptions.is_empty();
    if facts.has_clock || has_rights || has_brackets || counter.is_some() {
        let Clock { quiet_moves, round } = snapshot.clock;
        fields.extend([castling, write_trails(game, snapshot)]);
        fields.extend(counter.into_iter().chain([format!("{quiet_moves} {round}")]));
        fields.extend(exceptions);
    }
    fields.extend(fen_script::write(game, snapshot));
    fields.join(" ")
}

pub(super) fn write_rows(game: &Description, snapshot: &Snapshot) -> String {
    let rows = (0..game.board.rows).map(|row| write_row(game, snapshot, row));
    rows.collect::<Vec<_>>().join("/")
}

/// The step of `snapshot` if a position with no `phase=` comes to it at once, and otherwise 0.
pub(super) fn implied_step(game: &Description, snapshot: &Snapshot) -> u8 {
    let begin = game.script.step_where(|stage| stage == Stage::Begin);
    let is_first = snapshot.step == begin + 1 && game.script.stage(snapshot.step) == Stage::Opener;
    if is_first { snapshot.step } else { 0 }
}

fn write_row(game: &Description, snapshot: &Snapshot, row: u8) -> String {
    let board = &game.board;
    let symbol = |cell| match snapshot.cells[board.index(cell)] {
        Some(of) if Some(of.piece) == starred_piece(game) => Some("*".into()),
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

/// Reads the FEN of a setup, and the cells that it marks with `*`. A trail is as it was written: its crosser is
/// its first cell if none was given. Nothing is checked against the rules of play.
///
/// # Errors
///
/// Fails if the text does not fit the game's board, pieces and rights.
pub fn read_fen(game: &Description, text: &str) -> Result<(Snapshot, CellMask), FenError> {
    let refusal = |message: &str, span| Err(FenError { message: message.into(), span });
    if sfen::as_fen(game, text).is_ok_and(|fen| fen != text) {
        return refusal("this is SFEN; a setup is FEN, whose first player is `w`", 0..text.len());
    }
    match text.find('[').filter(|&at| !["[]", "[-]"].iter().any(|it| text[at..].starts_with(it))) {
        Some(at) => refusal("the hands of a setup come from each piece's `in_hand`", at..at + 1),
        None => read_with_star(game, text, None),
    }
}

/// The same for a board whose shape is settled, so that `*` on a playable cell can be a piece.
pub(super) fn read_in_play(
    game: &Description,
    text: &str,
) -> Result<(Snapshot, CellMask), FenError> {
    read_with_star(game, text, starred_piece(game))
}

fn read_with_star(
    game: &Description,
    text: &str,
    star: Option<u8>,
) -> Result<(Snapshot, CellMask), FenError> {
    let fault = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let span = start..start + part.len();
        move |message: String| FenError { message, span }
    };
    let (position, operations) = epd::split(text);
    let (further, fields): (Vec<&str>, Vec<&str>) =
        position.split_whitespace().partition(|field| field.contains('='));
    let is_nameless = |&(index, field): &(usize, &str)| {
        index > 1 && field.contains('+') && game.forms.counter.is_some()
    };
    let (nameless, fields): (Vec<_>, Vec<_>) =
        fields.into_iter().enumerate().partition(is_nameless);
    let fields: Vec<&str> = fields.into_iter().map(|(_, field)| field).collect();
    // XBoard leaves out the rights that a game lacks, as in `w 0 1`.
    let is_number = |field: &&str| field.bytes().all(|byte| byte.is_ascii_digit());
    let rights = fields.iter().skip(2).take(2).take_while(|field| !is_number(field)).count();
    let (fields, counters) = fields.split_at(fields.len().min(2 + rights));
    if let Some(extra) = counters.get(2) {
        return Err(fault(extra)(format!("unexpected {} after the move number", quoted(extra))));
    }

    let mut snapshot = Snapshot::blank(game, Stage::Begin);
    let rows = fields.first().ok_or_else(|| fault(text)("the position is empty".into()))?;
    let (rows, hands) = split_hands(game, rows).map_err(fault(rows))?;
    let mut starred =
        read_cells(game, rows, &mut snapshot).map_err(|(part, message)| fault(part)(message))?;
    if let Some(piece) = star {
        for cell in starred.cells().filter(|&cell| game.board.is_playable(cell)) {
            snapshot.cells[game.board.index(cell)] = Some(Occupant { player: 0, piece });
            starred.set(cell, false);
        }
    }
    if let Some(hands) = hands {
        fen_hands::read(game, hands, &mut snapshot).map_err(fault(hands))?;
    }
    match nameless[..] {
        [] => {}
        [(_, field)] => {
            fen_script::read_nameless(game, field, &mut snapshot).map_err(fault(field))?;
        }
        [_, (_, field), ..] => {
            return Err(fault(field)(format!("{} gives a counter a second time", quoted(field))));
        }
    }
    if let Some(side) = fields.get(1) {
        snapshot.turn = read_side(game, side).map_err(fault(side))?;
    }
    for of in snapshot.cells.iter_mut().flatten() {
        if game.piece_facts(of.piece).is_neutral {
            of.player = snapshot.turn;
        }
    }
    let castling = fields.get(2).copied();
    snapshot.unmoved =
        read_castling(game, &snapshot, castling).map_err(fault(castling.unwrap_or(text)))?;
    if let Some(trails) = fields.get(3).filter(|&&trails| trails != "-") {
        snapshot.trails = read_trails(game, &snapshot, trails).map_err(fault(trails))?;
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

/// The rows, and the hands if those follow in brackets or, as on lichess, in one more row.
fn split_hands<'a>(
    game: &Description,
    text: &'a str,
) -> Result<(&'a str, Option<&'a str>), String> {
    if let Some((rows, hands)) = text.split_once('[') {
        let hands =
            hands.strip_suffix(']').ok_or("the hands must end in `]`, and have no spaces")?;
        return Ok((rows, Some(hands)));
    }
    let has_more =
        fen_hands::has_hands(game) && text.matches('/').count() == game.board.rows.into();
    let split = text.rsplit_once('/').filter(|(_, hands)| {
        has_more && !hands.contains(|character: char| character.is_ascii_digit())
    });
    Ok(split.map_or((text, None), |(rows, hands)| (rows, Some(hands))))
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
