//! Writes a move as briefly as lets it be read back.
//!
//! An author may name a piece anything, so no form is safe in every game. Each is read before it is
//! used, and the last resort is one that no name or symbol can upset.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::LazyCell;

use smallvec::SmallVec;

use super::choices::Choices;
use super::labels::{cell_label, column_label, write_stops};
use crate::backend::Engine;
use crate::board::{Board, Cell, Labels};
use crate::description::{Description, only};
use crate::mixer::HashedSet;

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

/// Writes some of a state's moves, and lists its moves only once for them all.
pub(crate) fn write_moves<E: Engine>(
    state: &E,
    notation: Notation,
    wanted: &[E::RawMove],
) -> Vec<String> {
    let mut moves = SmallVec::new();
    state.fill(&mut moves);
    let mut moves = moves.into_vec();
    let legal = moves.len();
    let known: HashedSet<&E::RawMove> = moves.iter().collect();
    let found: Vec<Option<usize>> = wanted.iter().map(|one| known.get_index_of(one)).collect();
    let index = |(chosen, found): (&E::RawMove, Option<usize>)| {
        found.unwrap_or_else(|| {
            moves.push(chosen.clone());
            moves.len() - 1
        })
    };
    let indices: Vec<usize> = wanted.iter().zip(found).map(index).collect();
    let choices = Choices::of(state, &moves);
    let mut writer = Writer::new(&choices, notation);
    let write = |index: usize| {
        let mut text = writer.write(index);
        if notation == Notation::San && index < legal && choices.moves[index].answer.is_none() {
            let next = state.apply(&moves[index]);
            // A verdict needs to find only one move, so it is asked for first.
            let is_mate = || next.verdict().is_some() && next.count_leaves(1) == 0;
            text.extend(next.is_check().then(|| if is_mate() { '#' } else { '+' }));
        }
        text
    };
    indices.into_iter().map(write).collect()
}

pub(super) struct Writer<'a> {
    choices: &'a Choices<'a>,
    notation: Notation,
    board: Board,
    /// The forms that turned out to name another move, or none. Many moves can share one.
    tried: BTreeMap<String, Option<usize>>,
}

impl<'a> Writer<'a> {
    pub fn new(choices: &'a Choices<'a>, notation: Notation) -> Self {
        Self { choices, notation, board: notation.board(choices.game), tried: BTreeMap::new() }
    }

    /// A move without its mark for check.
    pub fn write(&mut self, index: usize) -> String {
        match (self.choices.answer(index), self.choices.moves[index].origin) {
            (Some(answer), _) => answer.into(),
            (None, Some(origin)) => self.movement(index, origin),
            (None, None) => self.placement(index),
        }
    }

    fn names(&mut self, text: &str, index: usize) -> bool {
        let known = self.tried.get(text).copied();
        let named = known.unwrap_or_else(|| self.choices.named_by(text));
        if known.is_none() && named != Some(index) {
            self.tried.insert(text.into(), named);
        }
        named == Some(index)
    }

    fn placement(&mut self, index: usize) -> String {
        let (game, chosen) = (self.choices.game, &self.choices.moves[index]);
        let place = if self.board.gravity {
            column_label(&self.board, chosen.destination.column)
        } else {
            self.lone_cell(chosen.destination)
        };
        let info = &game.pieces[usize::from(chosen.piece)];
        let (named, dropped) =
            (format!("{place} {}", info.name()), format!("{}@{place}", info.symbol()));
        // In SAN a lone cell is a pawn's move.
        let has_pawns = || game.pieces.iter().any(|piece| piece.facts.has_pawn_tag);
        if self.notation == Notation::San && !self.board.gravity && has_pawns() {
            return dropped;
        }
        let (pieces, player) = (game.pieces.iter(), self.choices.snapshot.turn);
        let placed = pieces.filter(|piece| piece.facts.is_placed && piece.can_belong_to(player));
        let mut forms = only(placed).map(|_| place).into_iter().chain([named]);
        forms.find(|text| self.names(text, index)).unwrap_or(dropped)
    }

    fn movement(&mut self, index: usize, origin: Cell) -> String {
        let (choices, board) = (self.choices, self.board);
        let chosen = &choices.moves[index];
        let cells = |stops: &[Cell]| write_stops(&board, stops, !chosen.removed.is_empty());
        let short = cells(&chosen.ends());
        let full =
            LazyCell::new(|| cells(&choices.routes(origin).first(index, chosen.destination)));

        let san = (self.notation == Notation::San).then(|| choices.san(index)).flatten();
        let mut words = self.is_pass(index).then(|| "pass".into()).into_iter().chain(san);
        if let Some(word) = words.find(|text| self.names(text, index)) {
            return word;
        }
        let info = &choices.game.pieces[usize::from(chosen.piece)];
        let letter = info.letters().filter(|_| board.labels == Labels::Algebraic);
        let name = format!(" {}", info.name());
        let pieces =
            [Some(String::new()), letter.map(|[_, lower]| lower.to_string()), Some(name.clone())];
        let mut clause = String::new();
        for has_clause in [false, true] {
            if has_clause {
                clause = self.clause(index);
            }
            // A chain of captures is clearest in full.
            for is_full in [false, true].into_iter().skip((chosen.removed.len() > 1).into()) {
                let route = if is_full { &*full } else { &short };
                let mut forms =
                    pieces.iter().flatten().map(|piece| format!("{route}{piece}{clause}"));
                if let Some(text) = forms.find(|text| self.names(text, index)) {
                    return text;
                }
            }
        }
        format!("{short}{name}{clause}")
    }

    /// Whether the word says all: no other piece could stand still, and this one only does that.
    fn is_pass(&self, index: usize) -> bool {
        let Choices { game, moves, .. } = self.choices;
        moves[index].stands_still()
            && !game.piece_facts(moves[index].piece).has_effects
            && only(moves.iter().filter(|chosen| chosen.stands_still())).is_some()
    }

    /// Names the other pieces that take part.
    fn clause(&self, index: usize) -> String {
        let chosen = &self.choices.moves[index];
        let others: Vec<String> =
            chosen.others().iter().map(|&cell| self.lone_cell(cell)).collect();
        match (chosen.partner, others.join(" and ")) {
            (Some(_), partner) => format!(" with {partner}"),
            (None, victims) if victims.is_empty() => " takes nothing".into(),
            (None, victims) => format!(" takes {victims}"),
        }
    }

    /// A cell on its own. A bare number would be read as a column, or as half of a row and column.
    fn lone_cell(&self, cell: Cell) -> String {
        let needs_mark = self.board.labels == Labels::Draughts
            && (self.choices.game.board.labels != Labels::Draughts || self.board.gravity);
        format!("{}{}", if needs_mark { "#" } else { "" }, cell_label(&self.board, cell))
    }
}
