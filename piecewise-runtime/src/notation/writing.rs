//! Writes a move as briefly as lets it be read back.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::LazyCell;

use super::choices::{Choices, Entry};
use super::labels::{cell_label, column_label, write_stops};
use super::typed::readings;
use crate::engine::{Engine, Labels};
use crate::{Board, Cell, Description, Game, MoveDetails, Moves};

/// A way to write moves. Every one can be read in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// Rows and columns from 0 at the top left: `6 4 4 4`.
    Numeric,
    /// Files and ranks: `e2e4`, `e7e8q`.
    Coordinates,
    /// Standard algebraic notation: `e4`, `Nxf3+`, `O-O`. A move that it cannot tell from another
    /// is written in coordinates.
    San,
    /// The numbers of the playable cells: `11-15`, `22x15x8`.
    Draughts,
}

impl From<Labels> for Notation {
    fn from(labels: Labels) -> Self {
        match labels {
            Labels::Numeric => Self::Numeric,
            Labels::Algebraic => Self::Coordinates,
            Labels::Draughts => Self::Draughts,
        }
    }
}

impl Notation {
    /// The game's board, labelled as this notation labels it.
    fn board(self, game: &Description) -> Board {
        let labels = match self {
            Self::Numeric => Labels::Numeric,
            Self::Coordinates | Self::San => Labels::Algebraic,
            Self::Draughts => Labels::Draughts,
        };
        Board { labels, ..game.board }
    }
}

pub(crate) fn write_move<E: Engine>(state: &E, notation: Notation, chosen: &E::Action) -> String {
    let details = state.details(chosen);
    if let Some(answer) = details.answer {
        return state.describe().script.answers[usize::from(answer)].name.to_string();
    }
    let mut text = if details.origin.is_none() {
        write_placement(state.describe(), notation, state.turn(), &details)
    } else {
        let mut moves = state.legal_moves().to_vec();
        let index = moves.iter().position(|other| other == chosen).unwrap_or_else(|| {
            moves.push(chosen.clone());
            moves.len() - 1
        });
        Choices::of(state, &moves).write(notation, index)
    };
    if notation == Notation::San && state.allows(chosen) {
        let next = state.apply(chosen);
        text.extend(next.is_check().then(|| if next.legal_moves().is_empty() { '#' } else { '+' }));
    }
    text
}

fn write_placement(
    game: &Description,
    notation: Notation,
    player: u8,
    chosen: &MoveDetails,
) -> String {
    let board = &notation.board(game);
    let place = if board.gravity {
        column_label(board, chosen.destination.column)
    } else {
        lone_cell(game, board, chosen.destination)
    };
    let placed =
        game.pieces.iter().filter(|piece| piece.facts.is_placed && piece.can_belong_to(player));
    // In SAN a lone cell is a pawn's move.
    let has_pawns =
        notation == Notation::San && game.pieces.iter().any(|piece| piece.facts.has_pawn_tag);
    match placed.count() {
        _ if has_pawns && !board.gravity => {
            format!("{}@{place}", game.pieces[usize::from(chosen.piece)].symbol())
        }
        1 => place,
        _ => format!("{place} {}", game.piece_name(chosen.piece)),
    }
}

/// A cell on its own. A bare number would be read as a column, or as half of a row and column.
fn lone_cell(game: &Description, board: &Board, cell: Cell) -> String {
    let needs_mark = board.labels == Labels::Draughts
        && (game.board.labels != Labels::Draughts || board.gravity);
    format!("{}{}", if needs_mark { "#" } else { "" }, cell_label(board, cell))
}

impl Choices<'_> {
    pub(super) fn write(&self, notation: Notation, index: usize) -> String {
        let (game, chosen) = (self.game, &self.moves[index]);
        if let Some(answer) = chosen.answer {
            return game.script.answers[usize::from(answer)].name.to_string();
        }
        let Some(origin) = chosen.origin else {
            return write_placement(game, notation, self.snapshot.turn, chosen);
        };
        let board = &notation.board(game);
        let cells = |stops: &[Cell]| write_stops(board, stops, !chosen.removed.is_empty());
        let short = cells(&chosen.ends());
        let full = LazyCell::new(|| {
            let routes = self.routes_from(origin, &[], |other| other == chosen);
            routes.first().map_or_else(|| short.clone(), |route| cells(&route.stops))
        });

        let info = &game.pieces[usize::from(chosen.piece)];
        let letter = info.letters().filter(|_| board.labels == Labels::Algebraic);
        let name = format!(" {}", info.name());
        let others: Vec<String> =
            chosen.others().into_iter().map(|cell| lone_cell(game, board, cell)).collect();
        let clause = match (chosen.partner, others.join(" and ")) {
            (Some(_), partner) => format!(" with {partner}"),
            (None, victims) if victims.is_empty() => " takes nothing".into(),
            (None, victims) => format!(" takes {victims}"),
        };

        let pieces =
            [Some(String::new()), letter.map(|[_, lower]| lower.to_string()), Some(name.clone())];
        let is_pass = origin == chosen.destination && chosen.removed.is_empty();
        let words =
            [is_pass.then(|| "pass".into()), self.san(index).filter(|_| notation == Notation::San)];
        // A chain of captures is clearest in full.
        let forms = ["", &clause].into_iter().flat_map(|clause| [(false, clause), (true, clause)]);
        let forms = forms.filter(|&(is_full, _)| is_full || chosen.removed.len() < 2);
        let spelled = forms.flat_map(|(is_full, clause)| {
            let route = if is_full { &*full } else { &short };
            pieces.iter().flatten().map(move |piece| format!("{route}{piece}{clause}"))
        });
        let names_it = |text: &String| {
            let entry =
                readings(game, text).ok().and_then(|readings| self.entry(&readings, 0, false));
            matches!(entry, Some(Ok(Entry::Whole(found))) if found == index)
        };
        let found = words.into_iter().flatten().chain(spelled).find(names_it);
        found.unwrap_or_else(|| format!("{}{name}{clause}", *full))
    }
}

/// The legal moves as a person would list them, which is the same for every back end.
pub fn in_reading_order<G: Game>(state: &G) -> Moves<G> {
    let has_gravity = state.description().board.gravity;
    let mut moves = state.legal_moves();
    moves.sort_by_cached_key(|chosen| {
        let details = state.details(chosen);
        let column =
            (has_gravity && details.origin.is_none()).then_some(details.destination.column);
        (details.answer, details.origin, column, details)
    });
    moves
}
