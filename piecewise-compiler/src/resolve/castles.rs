//! The castlings that a setup allows.

use piecewise_runtime::engine::{Castle, Facing, Occupant};
use piecewise_runtime::{Board, Cell};

use super::shuffle;
use crate::budget::{Limit, spend};
use crate::rules::Rules;
use crate::syntax::tree::{Castling, CastlingReach, Game};

/// Whether a `castle` line fits the cells of `castle`.
pub fn allows(board: &Board, line: &Castling, castle: &Castle) -> bool {
    let ends_there = match line.reach.value {
        CastlingReach::Distance(distance) => {
            usize::try_from(distance) == Ok(board.between(castle.from, castle.to).count() + 1)
        }
        CastlingReach::File(file) => board.file(castle.to.column) == file,
    };
    ends_there
        && castle.is_onto_partner == matches!(line.reach.value, CastlingReach::File(_))
        && line.goes_right.is_none_or(|right| right == (castle.partner_from > castle.from))
}

/// Where the castler and its partner end, given the cells on the partner's side.
fn ends(board: &Board, line: &Castling, rank: &[Cell], step: [i8; 2]) -> Option<[Cell; 2]> {
    match line.reach.value {
        CastlingReach::Distance(distance) => {
            let steps =
                usize::try_from(distance).ok().filter(|steps| (1..rank.len()).contains(steps))?;
            Some([rank[steps], rank[steps - 1]])
        }
        CastlingReach::File(file) => {
            let column = (0..board.columns).find(|&column| board.file(column) == file)?;
            let to = Cell { column, ..rank[0] };
            let partner_to = board.step(to, step.map(|side| -side))?;
            let is_whole =
                board.span(rank[0], to).count() > usize::from(column.abs_diff(rank[0].column));
            (step[0] == 0 && is_whole).then_some([to, partner_to])
        }
    }
}

pub fn castles(game: &Game, rules: &Rules) -> Vec<Castle> {
    // The names of the pieces that may take the place of one, in any army.
    let replacements: usize = game.armies.iter().map(|army| army.replacements.len()).sum();
    let names = |piece: u8| {
        spend(1 + replacements / 2);
        let own = &game.pieces[usize::from(piece)].name;
        let replacements = game.armies.iter().flat_map(|army| &army.replacements);
        [own]
            .into_iter()
            .chain(replacements.filter(|(old, _)| old.value == own.value).map(|(_, new)| new))
    };
    let (board, mut castles) = (&rules.board.flat(), Vec::new());
    let starters = |cell: Cell| shuffle::starters(game, rules, cell);
    for (from, mover) in board.cells().flat_map(|cell| starters(cell).map(move |of| (cell, of))) {
        let lines = names(mover.piece)
            .filter_map(|name| game.piece(name))
            .flat_map(|piece| &piece.castlings);
        for (line, aside) in lines.flat_map(|line| [(&line.value, 1), (&line.value, -1)]) {
            let is_partner = |(_, of): &(Cell, Occupant)| {
                of.player == mover.player
                    && names(of.piece)
                        .inspect(|_| spend(line.partners.len()))
                        .any(|name| line.partners.iter().any(|partner| partner.value == name.value))
            };
            spend(30);
            let step = rules.player(mover.player).facing().turn([0, aside]);
            let rank: Vec<Cell> = std::iter::once(from).chain(board.ray(from, step)).collect();
            let Some([to, partner_to]) = ends(board, line, &rank, step) else { continue };
            let others =
                rank[1..].iter().flat_map(|&cell| starters(cell).map(move |of| (cell, of)));
            for (partner_from, partner) in others.filter(is_partner) {
                let castle = Castle {
                    player: mover.player,
                    from,
                    to,
                    partner_from,
                    partner_to,
                    letter: None,
                    types: game.shuffle.as_ref().map(|_| [mover.piece, partner.piece]),
                    is_onto_partner: matches!(line.reach.value, CastlingReach::File(_)),
                };
                spend(castles.len() / 2);
                if allows(board, line, &castle) && !castles.contains(&castle) {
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
        rules.castlers(castle)[0].first().is_some_and(|&piece| rules.piece(piece).is_royal)
    };
    let has_royal = castles.iter().any(|castle| castle.player == player && is_royal(castle));
    for castle in castles.iter_mut().filter(|castle| castle.player == player) {
        if is_royal(castle) || !has_royal {
            castle.letter = Some(if castle.partner_from > castle.from { right } else { left });
        }
    }
}
