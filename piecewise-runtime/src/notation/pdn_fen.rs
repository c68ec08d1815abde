//! The FEN of Portable Draughts Notation, such as `B:W26,K27:B1-12`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::fen_castling::implied_unmoved;
use super::labels::{cell_label, coordinate_cell, numbered_cell, split_coordinate};
use super::words::quoted;
use crate::board::{Board, Cell, Facing, Labels};
use crate::description::{Description, only};
use crate::facts::Standard;
use crate::occupant::Occupant;
use crate::script::Stage;
use crate::snapshot::Snapshot;

/// How PDN calls the squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Squares {
    Numbered,
    /// By file and rank.
    Named,
}

pub fn is_pdn_fen(text: &str) -> bool {
    let after_side = text.trim_start().strip_prefix(['W', 'B', 'w', 'b', '?']);
    after_side.is_some_and(|rest| rest.trim_start().starts_with(':'))
}

pub(super) fn read_pdn_fen(game: &Description, text: &str) -> Result<Snapshot, String> {
    let text: String = text.split_whitespace().collect();
    let text = text.trim_end_matches('.').to_ascii_uppercase();
    let mut fields = text.split(':');
    let mut snapshot = Snapshot::blank(game, Stage::Begin);
    snapshot.turn = match fields.next().unwrap_or_default() {
        "?" => player(game, "W").and(Ok(game.facts.first_turn))?,
        colour => player(game, colour)?,
    };
    for field in fields.filter(|field| !field.is_empty()) {
        let (colour, squares) = field.split_at(field.ceil_char_boundary(1));
        // Some programs add the counts of half and full moves.
        if let ("H" | "F", Ok(count)) = (colour, squares.parse::<u16>()) {
            match colour {
                _ if !game.facts.has_clock => {}
                "H" => snapshot.clock.quiet_moves = count,
                _ => snapshot.clock.round = count.max(1),
            }
            continue;
        }
        let player = player(game, colour)?;
        for item in squares.split(',').filter(|item| !item.is_empty()) {
            let crowned = item.strip_prefix('K');
            let piece = piece(game, player, crowned.is_some())?;
            for (name, cell) in cells(&game.board, crowned.unwrap_or(item))? {
                let place = &mut snapshot.cells[game.board.index(cell)];
                if place.replace(Occupant { player, piece }).is_some() {
                    return Err(format!("square {name} is given twice"));
                }
            }
        }
    }
    snapshot.unmoved = implied_unmoved(game, &snapshot, None);
    Ok(snapshot)
}

/// The same position with every plain piece on its far row crowned.
pub fn crowned_pdn_fen(game: &Description, text: &str) -> Option<String> {
    let mut snapshot = read_pdn_fen(game, text).ok()?;
    for (cell, of) in snapshot.clone().pieces(&game.board) {
        let [down, right] = game.facing(of.player).ahead();
        if game.board.offset(cell, down, right).is_none() {
            let piece = piece(game, of.player, true).ok()?;
            snapshot.cells[game.board.index(cell)] = Some(Occupant { piece, ..of });
        }
    }
    write_pdn_fen(game, &snapshot)
}

/// `None` unless the game has the two sides and the two types of piece that PDN knows.
pub fn write_pdn_fen(game: &Description, snapshot: &Snapshot) -> Option<String> {
    Squares::of(game).write_fen(game, snapshot)
}

impl Squares {
    /// Those of the game's type.
    pub fn of(game: &Description) -> Self {
        match game.facts.standard {
            Some(Standard::Pdn(25 | 26 | 29 | 30 | 41)) => Self::Named,
            _ => Self::Numbered,
        }
    }

    pub fn name(self, board: &Board, cell: Cell) -> String {
        // An eleventh file would be `k`, which marks a king.
        let is_named = self == Self::Named && board.columns <= 10;
        let labels = if is_named { Labels::Algebraic } else { Labels::Draughts };
        cell_label(&Board { labels, ..*board }, cell)
    }

    pub fn write_fen(self, game: &Description, snapshot: &Snapshot) -> Option<String> {
        let sides = [("W", player(game, "W").ok()?), ("B", player(game, "B").ok()?)];
        let mut text = String::from(sides.iter().find(|&&(_, side)| side == snapshot.turn)?.0);
        for (colour, side) in sides {
            let (plain, crowned) = (piece(game, side, false).ok()?, piece(game, side, true).ok());
            let mut squares = Vec::new();
            for (cell, of) in snapshot.pieces(&game.board).filter(|(_, of)| of.player == side) {
                let crown = match of.piece {
                    piece if piece == plain => "",
                    piece if Some(piece) == crowned => "K",
                    _ => return None,
                };
                squares.push(format!("{crown}{}", self.name(&game.board, cell)));
            }
            text = format!("{text}:{colour}{}", squares.join(","));
        }
        let is_all = !game.facts.has_trails
            && game.script.steps.is_empty()
            && snapshot.values.is_empty()
            && snapshot.lent.is_empty()
            && snapshot.unmoved == implied_unmoved(game, snapshot, None);
        (game.players.len() == 2 && is_all).then_some(text)
    }
}

/// The squares of `7`, `1-12` or `C3`, each with its name.
fn cells(board: &Board, item: &str) -> Result<Vec<(String, Cell)>, String> {
    let name = item.to_ascii_lowercase();
    if let Some((coordinate, "")) = split_coordinate(&name) {
        let cell = coordinate_cell(board, coordinate)?;
        return Ok(alloc::vec![(name, cell)]);
    }
    let numbers = range(item)
        .ok_or_else(|| format!("expected a square such as `7` or `c3`, found {}", quoted(item)))?;
    numbers.map(|number| Ok((format!("{number}"), numbered_cell(board, number)?))).collect()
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
