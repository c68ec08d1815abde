//! The castling field of a FEN, and the further fields that say which pieces have not moved.
//!
//! Where the setup is shuffled it is X-FEN. Where pieces enter behind others, it also has the file of
//! each unmoved piece on a first rank, as in S-Chess.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::fen_rights::read_cells;
use super::labels::coordinate;
use super::words::{list, quoted};
use crate::board::{Cell, CellMask, Facing};
use crate::description::Description;
use crate::facts::Castle;
use crate::snapshot::Snapshot;

const LETTERS: &str = "KQkq";

fn is_home(game: &Description, snapshot: &Snapshot, cell: Cell) -> bool {
    snapshot.cells[game.board.index(cell)].is_some_and(|occupant| game.is_home(cell, occupant))
}

/// The file of `cell` in the case of `player`, unless that would be taken for a side.
fn file_mark(game: &Description, player: u8, cell: Cell) -> Option<char> {
    let file = game.board.file(cell.column);
    let mark = [file.to_ascii_uppercase(), file].get(usize::from(player)).copied();
    mark.filter(|&mark| !LETTERS.contains(mark))
}

impl Castle {
    fn pieces(&self) -> [Cell; 2] {
        [self.from, self.partner_from]
    }

    /// Whether its two pieces stand where it needs them.
    fn is_ready(&self, game: &Description, snapshot: &Snapshot) -> bool {
        let types = self.pieces().map(|cell| Some(snapshot.cells[game.board.index(cell)]?.piece));
        self.pieces().iter().all(|&cell| is_home(game, snapshot, cell))
            && self.types.is_none_or(|wanted| wanted.map(Some) == types)
    }

    /// Whether its side's letter covers it. In a shuffled setup that is only the outermost partner.
    fn is_outermost(&self, game: &Description, snapshot: &Snapshot) -> bool {
        let is_beyond = |other: &Self| {
            other.from == self.from
                && other.partner_from != self.partner_from
                && (other.partner_from > self.partner_from) == (self.partner_from > self.from)
                && other.is_ready(game, snapshot)
        };
        self.types.is_none() || !game.castles.iter().any(is_beyond)
    }

    /// Whether `mark` in a castling field stands for this: it is its letter, or its partner's file
    /// in the same case, as in Shredder-FEN and X-FEN.
    fn is_named_by(&self, game: &Description, snapshot: &Snapshot, mark: char) -> bool {
        let by_file = || {
            file_mark(game, self.player, self.partner_from) == Some(mark)
                && gates(game).all(|(cell, _)| cell != self.partner_from)
        };
        self.letter
            .is_some_and(|letter| mark == letter && self.is_outermost(game, snapshot) || by_file())
    }
}

/// The cells that the field names one by one, each with its letter.
fn gates(game: &Description) -> impl Iterator<Item = (Cell, char)> {
    let has_gates = game.entering_types().next().is_some();
    game.setup.iter().take_while(move |_| has_gates).filter_map(|&(cell, of)| {
        let first_row = match game.facing(of.player) {
            Facing::Up => game.board.rows - 1,
            Facing::Down => 0,
            Facing::Left | Facing::Right => return None,
        };
        Some((cell, file_mark(game, of.player, cell).filter(|_| cell.row == first_row)?))
    })
}

/// The pieces that count as unmoved, and for which that matters, given a castling field or none.
pub(super) fn implied_unmoved(
    game: &Description,
    snapshot: &Snapshot,
    castling: Option<&str>,
) -> CellMask {
    let is_listed = |castle: &Castle| match castling {
        Some(field) => field.chars().any(|mark| castle.is_named_by(game, snapshot, mark)),
        None => castle.is_outermost(game, snapshot),
    };
    let ready = || game.castles.iter().filter(|castle| castle.is_ready(game, snapshot));
    let listed: CellMask = ready().filter(|it| is_listed(it)).flat_map(Castle::pieces).collect();
    let mut unlettered: CellMask =
        ready().filter(|castle| castle.letter.is_none()).flat_map(Castle::pieces).collect();
    // A castling with no letter must not bring back one that the field leaves out.
    for castle in game.castles.iter().filter(|it| it.letter.is_some() && listed.has(it.from)) {
        if !is_listed(castle) {
            unlettered.set(castle.partner_from, false);
        }
    }
    let mut decided: CellMask = game.castles.iter().flat_map(Castle::pieces).collect();
    let mut open = CellMask::default();
    for (cell, mark) in gates(game) {
        decided.set(cell, true);
        let is_open = castling.is_some_and(|field| field.contains(mark));
        open.set(cell, is_open && is_home(game, snapshot, cell));
    }
    let others = snapshot.pieces(&game.board).filter(|&(cell, occupant)| {
        game.piece_facts(occupant.piece).has_first_move
            && !(castling.is_some() && decided.has(cell))
            && is_home(game, snapshot, cell)
    });
    let named = [listed, unlettered, open].into_iter().flat_map(CellMask::cells);
    named.chain(others.map(|(cell, _)| cell)).collect()
}

pub(super) fn read_castling(
    game: &Description,
    snapshot: &Snapshot,
    field: Option<&str>,
) -> Result<CellMask, String> {
    for mark in field.filter(|&field| field != "-").unwrap_or_default().chars() {
        let mut named = game.castles.iter().filter(|it| it.is_named_by(game, snapshot, mark));
        let gate = gates(game).find(|&(_, letter)| letter == mark).map(|(cell, _)| cell);
        let first = named.clone().next();
        if named.any(|castle| castle.is_ready(game, snapshot))
            || gate.is_some_and(|cell| is_home(game, snapshot, cell))
        {
            continue;
        }
        let needed = match (first, gate) {
            (Some(&Castle { player, types: Some(types), partner_from, .. }), _) => {
                let [castler, partner] = types.map(|piece| game.piece_name(piece));
                let place = match mark {
                    'K' | 'k' => "to its right".into(),
                    'Q' | 'q' => "to its left".into(),
                    _ => format!("on {}", coordinate(&game.board, partner_from)),
                };
                let owner = game.player_name(player);
                format!("{owner}'s {castler} on the first rank, and a {partner} {place}")
            }
            (Some(castle), _) => absentee(game, snapshot, &castle.pieces()),
            (None, Some(cell)) => absentee(game, snapshot, &[cell]),
            (None, None) => return Err(no_such_right(game, field.unwrap_or_default())),
        };
        return Err(format!("the castling right `{mark}` needs {needed}"));
    }
    Ok(implied_unmoved(game, snapshot, field))
}

/// Names the first piece of the setup that is missing from one of `cells`.
fn absentee(game: &Description, snapshot: &Snapshot, cells: &[Cell]) -> String {
    let mut homes = game.setup.iter().filter(|(cell, _)| cells.contains(cell));
    let absent = homes.find(|&&(cell, _)| !is_home(game, snapshot, cell)).map(|&(cell, of)| {
        let (player, piece) = (game.player_name(of.player), game.piece_name(of.piece));
        format!("{player}'s {piece} on {}", coordinate(&game.board, cell))
    });
    absent.unwrap_or_default()
}

fn no_such_right(game: &Description, field: &str) -> String {
    let mut letters: Vec<char> = game.castles.iter().filter_map(|castle| castle.letter).collect();
    letters.sort_unstable();
    letters.dedup();
    let (letters, field) = (list(letters, "and"), quoted(field));
    match letters.as_str() {
        "" if game.castles.is_empty() => {
            format!("this game has no castling; write `-` for {field}")
        }
        "" => format!("this game's castlings have no letters; write `-` for {field}"),
        _ => format!("{field} is not a set of castling rights; this game has {letters}"),
    }
}

/// Reads `moved=a2,b2` or `unmoved=a1`.
pub(super) fn read_exceptions(
    game: &Description,
    field: &str,
    snapshot: &mut Snapshot,
) -> Result<(), String> {
    let (is_unmoved, cells) = match field.split_once('=') {
        Some(("moved", cells)) => (false, cells),
        Some(("unmoved", cells)) => (true, cells),
        _ => return Err(format!("{} is not a field of a position", quoted(field))),
    };
    for cell in read_cells(game, &cells.replace(',', ""))? {
        if !is_home(game, snapshot, cell) {
            return Err(format!(
                "no piece of the setup stands on {}",
                coordinate(&game.board, cell)
            ));
        }
        snapshot.unmoved.set(cell, is_unmoved);
    }
    Ok(())
}

fn write_castling(game: &Description, snapshot: &Snapshot) -> String {
    let is_kept = |it: &&Castle| it.letter.is_some() && snapshot.keeps(&game.board, it);
    let mut kept: Vec<&Castle> = game.castles.iter().filter(is_kept).collect();
    kept.sort_by_key(|castle| (castle.letter, Reverse(castle.partner_from.column)));
    let mark = |castle: &&Castle| {
        if castle.is_outermost(game, snapshot) {
            castle.letter
        } else {
            file_mark(game, castle.player, castle.partner_from)
        }
    };
    let is_covered =
        |cell| kept.iter().any(|it| it.pieces().contains(&cell) && it.is_outermost(game, snapshot));
    let open = gates(game).filter(|&(cell, _)| snapshot.unmoved.has(cell) && !is_covered(cell));
    let mut field = String::new();
    let mut marks: Vec<char> = kept.iter().filter_map(mark).chain(open.map(|it| it.1)).collect();
    marks.sort_by_key(char::is_ascii_lowercase);
    for mark in marks {
        field.extend((!field.contains(mark)).then_some(mark));
    }
    if field.is_empty() { "-".into() } else { field }
}

/// The castling field, and the further fields for whatever it does not imply.
pub(super) fn write_unmoved(game: &Description, snapshot: &Snapshot) -> (String, Vec<String>) {
    let (actual, castling) = (&snapshot.unmoved, write_castling(game, snapshot));
    let implied = implied_unmoved(game, snapshot, Some(&castling));
    let exceptions =
        [("moved", false), ("unmoved", true)].into_iter().filter_map(|(key, is_unmoved)| {
            let cells = game.setup.iter().map(|&(cell, _)| cell);
            let cells = cells
                .filter(|&cell| actual.has(cell) == is_unmoved && implied.has(cell) != is_unmoved);
            let cells: Vec<String> = cells.map(|cell| coordinate(&game.board, cell)).collect();
            (!cells.is_empty()).then(|| format!("{key}={}", cells.join(",")))
        });
    let exceptions = exceptions.collect();
    (castling, exceptions)
}
