//! The starting position, and the castlings that it allows.

use piecewise_runtime::engine::{Castle, Facing, Occupant};
use piecewise_runtime::notation::{FenError, read_fen};
use piecewise_runtime::{Board, Cell};

use super::{Vocabulary, bare, pieces, turn_order};
use crate::budget::{Limit, spend};
use crate::rules::Rules;
use crate::syntax::tree::{Castling, Game, Name};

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
    let can_castle = |cell| {
        rules.castles.iter().any(|castle| castle.from == cell || castle.partner_from == cell)
    };

    let unmoved = rules
        .start
        .pieces(&rules.board)
        .filter(|&(cell, of)| rules.piece(of.piece).has_first_move || can_castle(cell));
    rules.start.unmoved = unmoved.map(|(cell, _)| cell).collect();
    let script = rules.describe().script;
    (rules.start.values, rules.start.lent) =
        (script.start_values(), vec![0; script.memories.into()]);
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
    rules.board.missing = rules.board.cells().filter(|&cell| starred.has(cell)).collect();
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
    rules.castles.retain(|castle| castle.letter.is_none() || has_right(castle));
    Ok(())
}

/// Whether a `castle` line fits the distance and the side of `castle`.
pub fn allows(board: &Board, line: &Castling, castle: &Castle) -> bool {
    let distance = board.between(castle.from, castle.to).count() + 1;
    usize::try_from(line.distance.value) == Ok(distance)
        && line.goes_right.is_none_or(|right| right == (castle.to > castle.from))
}

fn castles(game: &Game, rules: &Rules) -> Vec<Castle> {
    // The names of the pieces that may stand on a cell of the setup, in any army.
    let replacements: usize = game.armies.iter().map(|army| army.replacements.len()).sum();
    let names = |of: Occupant| {
        spend(1 + replacements / 2);
        let own = &game.pieces[usize::from(of.piece)].name;
        let replacements = game.armies.iter().flat_map(|army| &army.replacements);
        [own]
            .into_iter()
            .chain(replacements.filter(|(old, _)| old.value == own.value).map(|(_, new)| new))
    };
    let mut castles = Vec::new();
    for (from, mover) in rules.start.pieces(&rules.board) {
        let lines =
            names(mover).filter_map(|name| game.piece(name)).flat_map(|piece| &piece.castlings);
        for (line, aside) in lines.flat_map(|line| [(&line.value, 1), (&line.value, -1)]) {
            let is_partner = |cell: &Cell| {
                let own = rules.at_start(*cell).filter(|of| of.player == mover.player);
                own.into_iter()
                    .flat_map(names)
                    .inspect(|_| spend(line.partners.len()))
                    .any(|name| line.partners.iter().any(|partner| partner.value == name.value))
            };
            spend(30);
            let step = rules.player(mover.player).facing().turn([0, aside]);
            let rank: Vec<Cell> =
                std::iter::once(from).chain(rules.board.ray(from, step)).collect();
            let steps = usize::try_from(line.distance.value).ok();
            let Some(steps) = steps.filter(|steps| (1..rank.len()).contains(steps)) else {
                continue;
            };
            let (player, to, partner_to) = (mover.player, rank[steps], rank[steps - 1]);
            for partner_from in rank[1..].iter().copied().filter(is_partner) {
                let castle = Castle { player, from, to, partner_from, partner_to, letter: None };
                spend(castles.len() / 2);
                if allows(&rules.board, line, &castle) && !castles.contains(&castle) {
                    castles.push(castle);
                    Limit::Castlings.check(castles.len());
                }
            }
        }
    }
    for (player, letters) in (0..rules.player_count()).zip([['K', 'Q'], ['k', 'q']]) {
        give_letters(rules, &mut castles, player, letters);
    }
    castles
}

/// FEN has a letter for each side of the board. It stands for all of a player's castlings that way,
/// or for those of royals if there are any.
fn give_letters(rules: &Rules, castles: &mut [Castle], player: u8, [right, left]: [char; 2]) {
    if !matches!(rules.player(player).facing(), Facing::Up | Facing::Down) {
        return;
    }
    let is_royal = |castle: &Castle| {
        rules.at_start(castle.from).is_some_and(|of| rules.piece(of.piece).is_royal)
    };
    let has_royal = castles.iter().any(|castle| castle.player == player && is_royal(castle));
    for castle in castles.iter_mut().filter(|castle| castle.player == player) {
        if is_royal(castle) || !has_royal {
            castle.letter = Some(if castle.to > castle.from { right } else { left });
        }
    }
}
