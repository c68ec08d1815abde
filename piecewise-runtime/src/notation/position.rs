//! Turns text into a state, refusing positions that the rules cannot produce.

use alloc::format;
use alloc::string::String;

use super::fen::read_fen;
use super::labels::cell_label;
use super::pdn_fen::{is_pdn_fen, read_pdn_fen};
use crate::engine::{Engine, Occupant, Reason, Snapshot, Verdict, before};
use crate::{Description, PositionError};

pub(crate) fn read_position<E: Engine>(state: &E, text: &str) -> Result<E, PositionError> {
    let verdict = |snapshot: &Snapshot| state.restore(snapshot).verdict();
    let snapshot = read_snapshot(state.describe(), text, &verdict).map_err(PositionError)?;
    Ok(state.restore(&snapshot))
}

fn read_snapshot(
    game: &Description,
    text: &str,
    verdict: &dyn Fn(&Snapshot) -> Option<Verdict>,
) -> Result<Snapshot, String> {
    let text = text.trim_start_matches('\u{feff}');
    let snapshot = if is_pdn_fen(text) { read_pdn_fen(game, text)? } else { read_fen(game, text)? };
    check_pieces(game, &snapshot)?;
    if game.is_stacked {
        check_stacks(game, &snapshot)?;
    }
    if game.starts_without_lines {
        check_lines(game, &snapshot, verdict)?;
    }
    Ok(snapshot)
}

fn check_pieces(game: &Description, snapshot: &Snapshot) -> Result<(), String> {
    for (cell, occupant) in game.board.rectangle().zip(&snapshot.cells) {
        let Some(Occupant { player, piece }) = *occupant else { continue };
        let name = game.piece_name(piece);
        if !game.board.is_playable(cell) {
            let cell = cell_label(&game.board, cell);
            return Err(format!("a {name} stands on {cell}, which is not a playable cell"));
        }
        if !game.pieces[usize::from(piece)].can_belong_to(player) {
            let (player, cell) = (game.player_name(player), cell_label(&game.board, cell));
            return Err(format!("{player} cannot own the {name} on {cell}"));
        }
    }
    Ok(())
}

fn check_stacks(game: &Description, snapshot: &Snapshot) -> Result<(), String> {
    let board = &game.board;
    let is_empty = |&cell: &_| snapshot.cells[board.index(cell)].is_none();
    for column in 0..board.columns {
        if let Some(gap) = board.column(column).skip_while(is_empty).find(is_empty) {
            return Err(format!("a piece floats above the empty cell {}", cell_label(board, gap)));
        }
    }
    Ok(())
}

/// A line ends the game at once, so only the player who has just moved can have one.
fn check_lines(
    game: &Description,
    snapshot: &Snapshot,
    verdict: &dyn Fn(&Snapshot) -> Option<Verdict>,
) -> Result<(), String> {
    let players = game.players.len() as u8;
    for turn in (0..players).filter(|&turn| turn != snapshot.turn) {
        let other = Snapshot { turn, ..snapshot.clone() };
        if let Some(Verdict { reason: Reason::Line(length), .. }) = verdict(&other) {
            let owner = game.player_name(before(turn, players));
            return Err(format!(
                "{owner} has {length} in a line, so the game ended on {owner}'s move \
                 and the side to move must be {}",
                game.player_name(turn)
            ));
        }
    }
    Ok(())
}
