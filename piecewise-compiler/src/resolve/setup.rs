//! The starting position, and the castlings that it allows.

use piecewise_runtime::engine::{Castle, Occupant};
use piecewise_runtime::notation::{FenError, read_fen};

use super::castles::castles;
use super::{Vocabulary, bare, pieces, turn_order};

use crate::rules::Rules;
use crate::syntax::tree::{Game, Name};

/// Reads a game's `position`, and returns the rows, from 0, in which it has pieces.
///
/// This needs only the board and the names to be sound.
pub fn position(game: &Game) -> Result<Vec<i32>, FenError> {
    let mut rules =
        bare(game, pieces::without_moves(game, &Vocabulary::new(game), &turn_order(game)));
    place_position(game, &mut rules)?;
    let mut rows: Vec<i32> =
        rules.start.pieces(&rules.board).map(|(cell, _)| cell.row.into()).collect();
    rows.dedup();
    rules.castles = castles(game, &rules);
    read_rights(game, &mut rules)?;
    Ok(rows)
}

/// Fills in the start and the castlings. The checks have passed.
pub fn set_up(game: &Game, rules: &mut Rules) {
    place_position(game, rules).expect("the checks read the position");
    for line in &game.setup {
        let player = rules.players.iter().position(|player| player.name == line.owner.value);
        let (Some(player), Some(piece)) = (player, piece_number(game, &line.piece)) else {
            continue;
        };
        let [first, last] = line.rows.value;
        for cell in
            rules.board.cells().filter(|cell| (first..=last).contains(&(i32::from(cell.row) + 1)))
        {
            rules.start.cells[rules.board.index(cell)] =
                Some(Occupant { player: player as u8, piece });
        }
    }
    rules.castles = castles(game, rules);
    read_rights(game, rules).expect("the checks read the position");
}

/// Fills in the rest of the start, once it is known what the rules ask about.
pub fn finish_setup(rules: &mut Rules) {
    let turn = rules.start.turn;
    for of in rules.start.cells.iter_mut().flatten() {
        if rules.pieces[usize::from(of.piece)].is_neutral {
            of.player = turn;
        }
    }
    rules.start.unmoved = rules.board.cells().collect();
    let kept = rules.castles.iter().filter(|castle| rules.start.keeps(&rules.board, castle));
    let castlers: Vec<_> = kept.flat_map(|castle| [castle.from, castle.partner_from]).collect();
    let can_castle = |cell| castlers.contains(&cell);

    let unmoved = rules
        .start
        .pieces(&rules.board)
        .filter(|&(cell, of)| rules.piece(of.piece).has_first_move || can_castle(cell));
    rules.start.unmoved = unmoved.map(|(cell, _)| cell).collect();
    let script = rules.describe().script;
    (rules.start.values, rules.start.lent) =
        (script.start_values(), vec![0; script.memories.into()]);
    rules.start.marks = script.marks.iter().map(|mark| mark.facts).collect();
}

fn piece_number(game: &Game, name: &Name) -> Option<u8> {
    game.pieces.iter().position(|piece| piece.name.value == name.value).map(|number| number as u8)
}

/// Takes the pieces and the missing cells from the first field.
pub fn place_position(game: &Game, rules: &mut Rules) -> Result<(), FenError> {
    let Some(text) = game.position.as_ref().map(|written| written.value.as_str()) else {
        return Ok(());
    };
    let first_field =
        text.len() - text.trim_start().trim_start_matches(|next: char| !next.is_whitespace()).len();
    let fault = |message: String| FenError { message, span: 0..first_field };
    let (start, starred) = read_fen(&rules.describe(), &text[..first_field])?;
    let board = rules.board;
    rules.board.missing.extend(board.cells().filter(|&cell| starred.has(cell)));
    if rules.board.cells().next().is_none() {
        return Err(fault("the position leaves no playable cell".into()));
    }
    for (cell, Occupant { player, piece }) in start.pieces(&rules.board) {
        let (name, owner) = (&rules.piece(piece).name, &rules.player(player).name);
        if !rules.board.is_playable(cell) {
            return Err(fault(format!(
                "a {name} stands on an unplayable cell of row {}",
                cell.row + 1
            )));
        } else if !rules.piece(piece).owners.contains(&player) {
            return Err(fault(format!("{owner} cannot own the {name} in row {}", cell.row + 1)));
        }
    }
    rules.start.cells = start.cells;
    Ok(())
}

/// Takes the side to move, the counters and the castlings that are kept from the other fields.
fn read_rights(game: &Game, rules: &mut Rules) -> Result<(), FenError> {
    let Some(text) = game.position.as_ref().map(|written| written.value.as_str()) else {
        return Ok(());
    };
    if let Some(equals) = text.find('=') {
        return Err(FenError {
            message: "every piece of a setup is unmoved".into(),
            span: equals..equals + 1,
        });
    }
    if let Some(field) =
        text.split_whitespace().nth(3).filter(|field| field.starts_with(char::is_alphabetic))
    {
        let start = field.as_ptr().addr() - text.as_ptr().addr();
        let message =
            "no move comes before a setup, so nothing can be taken en passant; write `-`".into();
        return Err(FenError { message, span: start..start + field.len() });
    }
    let mut description = rules.describe();
    description.facts.has_trails = false;
    let (start, _) = read_fen(&description, text)?;
    (rules.start.turn, rules.start.clock) = (start.turn, start.clock);
    let has_right =
        |castle: &Castle| start.unmoved.has(castle.from) && start.unmoved.has(castle.partner_from);
    rules
        .castles
        .retain(|castle| castle.letter.is_none() || castle.types.is_some() || has_right(castle));
    Ok(())
}
