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
use super::labels::{cell_label, column_label, coordinate, write_stops};
use crate::backend::Engine;
use crate::board::{Board, Cell, Labels};
use crate::description::{Description, only};
use crate::mixer::HashedSet;
use crate::moves::MoveDetails;
use crate::outcome::Outcome;
use crate::script::Stage;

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
            let is_won = || next.verdict().is_some_and(|verdict| verdict.outcome != Outcome::Draw);
            let game = choices.game;
            if game.forms.marks_wins && is_won() || next.is_check() && is_mate() {
                text.extend((!text.ends_with('+') || !game.promotes_by_plus()).then_some('#'));
            } else if next.is_check() && !game.promotes_by_plus() {
                text.push('+');
            }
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
        if let Some(text) = self.neutral_move(index) {
            return text;
        }
        match (self.choices.answer(index), self.choices.moves[index].origin) {
            (Some(answer), _) => answer.into(),
            (None, Some(origin)) => self.movement(index, origin),
            (None, None) if self.choices.moves[index].is_pick => self.pick(index),
            (None, None) => self.placement(index),
        }
    }

    /// In SAN, a piece that is nobody's goes by where it is put: `@e5`.
    fn neutral_move(&mut self, index: usize) -> Option<String> {
        let (game, chosen) = (self.choices.game, &self.choices.moves[index]);
        let is_neutral = chosen.answer.is_none() && game.piece_facts(chosen.piece).is_neutral;
        let text = (is_neutral && self.notation == Notation::San)
            .then(|| format!("@{}", coordinate(&game.board, chosen.destination)))?;
        self.names(&text, index).then_some(text)
    }

    fn pick(&mut self, index: usize) -> String {
        let cell = self.lone_cell(self.choices.moves[index].destination);
        let removal = (self.choices.stage() == Stage::Pick(true)).then(|| format!("x{cell}"));
        removal.filter(|text| self.names(text, index)).unwrap_or(cell)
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
        let is_san = self.notation == Notation::San && has_pawns();
        if !self.board.gravity && is_san || game.facts.captures_to_hand {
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
        let short = cells(&self.ends(index, origin));
        let full =
            LazyCell::new(|| cells(&choices.routes(origin).first(index, chosen.destination)));

        let san = (self.notation == Notation::San).then(|| choices.san(index)).flatten();
        let san = san.map(|san| san + &self.entrance(index, false));
        let pass = self.is_pass(index).then(|| "pass".into());
        let mut words = pass.into_iter().chain(san).chain(self.customary(index, origin));
        if let Some(word) = words.find(|text| self.names(text, index)) {
            return word;
        }
        let info = &choices.game.pieces[usize::from(chosen.piece)];
        let guise = &choices.game.pieces[usize::from(choices.game.guise(chosen.piece))];
        let letter = guise.letters().filter(|_| board.labels == Labels::Algebraic);
        let name = format!(" {}", info.name());
        let pieces =
            [Some(String::new()), letter.map(|[_, lower]| lower.to_string()), Some(name.clone())];
        let (mut clause, entrance) = (String::new(), self.entrance(index, true));
        for has_clause in [false, true] {
            if has_clause {
                clause = self.clause(index);
            }
            // A chain of captures is clearest in full.
            for is_full in [false, true].into_iter().skip((chosen.removed.len() > 1).into()) {
                let route = if is_full { &*full } else { &short };
                let mut forms = pieces
                    .iter()
                    .flatten()
                    .map(|piece| format!("{route}{piece}{clause}{entrance}"));
                if let Some(text) = forms.find(|text| self.names(text, index)) {
                    return text;
                }
            }
        }
        format!("{}{name}{clause}{entrance}", cells(&chosen.ends()))
    }

    /// The two cells by which a move goes.
    fn ends(&self, index: usize, origin: Cell) -> [Cell; 2] {
        let Choices { game, moves, .. } = self.choices;
        let MoveDetails { destination, partner, .. } = moves[index];
        let is_onto = |&cell: &Cell| {
            let mut castles = game.castles.iter().filter(|castle| castle.is_onto_partner);
            castles.any(|it| (it.from, it.to, it.partner_from) == (origin, destination, cell))
        };
        [origin, partner.map(|(from, _)| from).filter(is_onto).unwrap_or(destination)]
    }

    /// A move whose community adds to its cells what they need not say, or says it in a way of its
    /// own: `a8a9+`, `a5a6m`, `b1c3h` and `h1e1h`.
    fn customary(&self, index: usize, origin: Cell) -> Option<String> {
        let (game, chosen) = (self.choices.game, &self.choices.moves[index]);
        let letter = |piece: u8| Some(game.pieces[usize::from(piece)].letters()?[1]);
        let (mut ends, promotes) = (self.ends(index, origin), self.choices.promotes(index));
        let mark = match chosen.entering {
            _ if self.board.labels != Labels::Algebraic || chosen.removed.len() > 1 => return None,
            Some((cell, piece)) => {
                if cell != origin {
                    ends = [cell, origin];
                }
                letter(piece)?
            }
            None if promotes && game.is_marked_by_plus(chosen.piece) => '+',
            None if promotes && game.forms.names_promotions => letter(game.guise(chosen.piece))?,
            None => return None,
        };
        Some(format!("{}{mark}", write_stops(&self.board, &ends, false)))
    }

    /// Says which piece enters in a move, and where, if that can be in doubt.
    fn entrance(&self, index: usize, is_in_full: bool) -> String {
        let (game, chosen) = (self.choices.game, &self.choices.moves[index]);
        let Some((cell, piece)) = chosen.entering else { return String::new() };
        let (info, cell) = (&game.pieces[usize::from(piece)], coordinate(&game.board, cell));
        match chosen.partner {
            _ if is_in_full => format!("/{} {cell}", info.name()),
            Some(_) => format!("/{}{cell}", info.symbol()),
            None => format!("/{}", info.symbol()),
        }
    }

    /// Whether the word says all: no other piece could stand still, and this one only does that.
    fn is_pass(&self, index: usize) -> bool {
        let Choices { game, moves, .. } = self.choices;
        moves[index].stands_still()
            && !game.forms.passes_in_place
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
