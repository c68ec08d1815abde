//! The FEN of Portable Draughts Notation, such as `B:W26,K27:B1-12`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::fen_rights::implied_unmoved;
use super::labels::numbered_cell;
use super::words::quoted;
use crate::Description;
use crate::description::only;
use crate::engine::{Facing, Occupant, Snapshot, Stage};

pub(super) fn is_pdn_fen(text: &str) -> bool {
    let after_side = text.trim_start().strip_prefix(['W', 'B', 'w', 'b']);
    after_side.is_some_and(|rest| rest.trim_start().starts_with(':'))
}

pub(super) fn read_pdn_fen(game: &Description, text: &str) -> Result<Snapshot, String> {
    let text: String = text.split_whitespace().collect();
    let text = text.trim_end_matches('.').to_ascii_uppercase();
    let mut fields = text.split(':');
    let mut snapshot = Snapshot::blank(game, Stage::Begin);
    snapshot.turn = player(game, fields.next().unwrap_or_default())?;
    // Some programs add the counts of half and full moves.
    let is_count = |field: &&str| {
        field.strip_prefix(['H', 'F']).is_some_and(|count| count.parse::<u32>().is_ok())
    };
    for field in fields.filter(|field| !is_count(field)) {
        let (colour, squares) = field.split_at(field.ceil_char_boundary(1));
        let player = player(game, colour)?;
        for item in squares.split(',').filter(|item| !item.is_empty()) {
            let numbers = item.strip_prefix('K');
            let piece = piece(game, player, numbers.is_some())?;
            let numbers = range(numbers.unwrap_or(item))
                .ok_or_else(|| format!("expected a square's number, found {}", quoted(item)))?;
            for number in numbers {
                let index = game.board.index(numbered_cell(&game.board, number)?);
                if snapshot.cells[index].replace(Occupant { player, piece }).is_some() {
                    return Err(format!("square {number} is given twice"));
                }
            }
        }
    }
    snapshot.unmoved = implied_unmoved(game, &snapshot, None);
    Ok(snapshot)
}

/// `None` unless the game has the two sides and the two types of piece that PDN knows.
pub fn write_pdn_fen(game: &Description, snapshot: &Snapshot) -> Option<String> {
    let sides = [("W", player(game, "W").ok()?), ("B", player(game, "B").ok()?)];
    let mut text = String::from(sides.iter().find(|&&(_, side)| side == snapshot.turn)?.0);
    for (colour, side) in sides {
        let (plain, crowned) = (piece(game, side, false).ok()?, piece(game, side, true).ok());
        let mut squares = Vec::new();
        for (number, cell) in (1..).zip(game.board.cells()) {
            match snapshot.cells[game.board.index(cell)].filter(|of| of.player == side) {
                Some(of) if of.piece == plain => squares.push(format!("{number}")),
                Some(of) if Some(of.piece) == crowned => squares.push(format!("K{number}")),
                Some(_) => return None,
                None => {}
            }
        }
        text = format!("{text}:{colour}{}", squares.join(","));
    }
    let is_all = !game.facts.has_trails
        && game.script.steps.is_empty()
        && snapshot.values.is_empty()
        && snapshot.lent.is_empty();
    (game.players.len() == 2 && is_all).then_some(text)
}

fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    Some(first.parse().ok()?..=last.parse().ok()?).filter(|range| !range.is_empty())
}

/// PDN's White plays up the board and its Black down, whatever the game calls them.
fn player(game: &Description, colour: &str) -> Result<u8, String> {
    let facing = match colour {
        "W" => Facing::Up,
        "B" => Facing::Down,
        _ => return Err(format!("expected `W` or `B`, found {}", quoted(colour))),
    };
    let players = (0..).zip(game.players.iter());
    let (player, _) = only(players.filter(|(_, info)| info.forward == Some(facing)))
        .ok_or("a PDN position needs one player who moves up and one who moves down")?;
    Ok(player)
}

fn piece(game: &Description, player: u8, crowned: bool) -> Result<u8, String> {
    let pieces = (0..).zip(game.pieces.iter());
    let fitting =
        pieces.filter(|(_, info)| info.can_belong_to(player) && info.facts.is_promoted == crowned);
    let (piece, _) = only(fitting)
        .ok_or("a PDN position needs one type of plain piece and one that it promotes to")?;
    Ok(piece)
}
