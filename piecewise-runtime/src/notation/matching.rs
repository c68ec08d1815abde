//! Matches what a person typed against the legal moves.
//!
//! Text can often be understood in several ways. The first that fits any move decides, even if it
//! fits several: to try the next would turn an ambiguous pawn's move into a bishop's.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::choices::Choices;
use super::typed::{self, Others, Place, Reading};
use super::words::{list, quoted};
use super::writing::{Notation, Writer};
use crate::board::Cell;
use crate::description::only;
use crate::error::MoveError;
use crate::script::Stage;

/// What a typed line amounts to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// The move with this index.
    Whole(usize),
    /// The first cells of one or more chains.
    Partial(Vec<Cell>),
}

/// Several moves fit what was typed.
struct Ambiguity {
    notation: Notation,
    rivals: Vec<usize>,
}

impl Choices<'_> {
    /// The index of the move that `text` names in full, or by its start and end.
    pub fn read_whole(&self, text: &str) -> Result<usize, MoveError> {
        if let Some(found) = self.read_answer(text) {
            return found;
        }
        let readings = self.readings(text).map_err(MoveError)?;
        match readings.iter().find_map(|reading| self.whole(reading)) {
            Some(found) => found.map_err(|ambiguity| self.explain(text, ambiguity)),
            None => Err(self.refuse_all(&readings)),
        }
    }

    /// Reads a move, or more of the chain that has got as far as `begun`.
    ///
    /// Where a chain may stop, it does, unless the line ends in `...`.
    pub fn read_entry(&self, text: &str, begun: &[Cell]) -> Result<Typed, MoveError> {
        if let Some(found) = self.read_answer(text) {
            return found.map(Typed::Whole);
        }
        let cells = text.trim_end().trim_end_matches(['.', '…']);
        let goes_on = text[cells.len()..].contains('…') || text[cells.len()..].contains("..");
        let mut readings = self.readings(cells).map_err(MoveError)?;
        if !begun.is_empty() {
            for reading in &mut readings {
                continue_chain(reading, begun);
            }
        }
        match self.entry(&readings, begun.len(), goes_on) {
            Some(found) => found.map_err(|ambiguity| self.explain(text, ambiguity)),
            None => Err(self.refuse_all(&readings)),
        }
    }

    /// The ways to understand `text`. Where a cell is to be picked, `x` may stand before it.
    pub(super) fn readings(&self, text: &str) -> Result<Vec<Reading>, String> {
        let whole = typed::readings(self.game, text);
        let is_pick = matches!(self.stage(), Stage::Pick(_));
        let cell = text.trim_start().strip_prefix(['x', 'X', '×']).filter(|_| is_pick);
        match cell.map(|cell| typed::readings(self.game, cell)) {
            Some(Ok(more)) => {
                let is_cell = |reading: &Reading| matches!(reading.place, Place::Cells(_));
                Ok(whole.into_iter().flatten().filter(is_cell).chain(more).collect())
            }
            Some(Err(reason)) => whole.or(Err(reason)),
            None => whole,
        }
    }

    /// The move that `text` names wherever it is read, if there is one.
    pub(super) fn named_by(&self, text: &str) -> Option<usize> {
        if let Some(found) = self.read_answer(text) {
            return found.ok();
        }
        // In play, dots at the end say that a chain goes on.
        let readings = self.readings(text).ok().filter(|_| !text.ends_with(['.', '…']));
        match self.entry(&readings?, 0, false)? {
            Ok(Typed::Whole(index)) => Some(index),
            _ => None,
        }
    }

    /// The answer that `text` gives, in full or by its number. `None` if it must be some other move.
    fn read_answer(&self, text: &str) -> Option<Result<usize, MoveError>> {
        let words = typed::without_marks(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let labels = self.answers.iter().filter_map(|&index| Some((index, self.answer(index)?)));
        let is_meant = |&(_, label): &(usize, &str)| {
            let plain = |text: &str| text.to_lowercase().replace(' ', "");
            plain(label) == plain(&words)
                || label.split_once(' ').is_some_and(|(_, number)| number == words)
        };
        let exact = labels.clone().find(|&(_, label)| label == words);
        if let Some((index, _)) = exact.or_else(|| only(labels.filter(is_meant))) {
            return Some(Ok(index));
        }
        self.question().filter(|_| words != "--").map(|question| Err(MoveError(question)))
    }

    /// Says what must be chosen, if no move involves a cell.
    pub fn question(&self) -> Option<String> {
        let labels = self.answers.iter().filter_map(|&index| self.answer(index));
        (!self.moves.is_empty() && self.answers.len() == self.moves.len())
            .then(|| format!("you must choose {}", list(labels, "or")))
    }

    /// What the first of `readings` that fits amounts to, if `begun` of its cells were known.
    fn entry(
        &self,
        readings: &[Reading],
        begun: usize,
        goes_on: bool,
    ) -> Option<Result<Typed, Ambiguity>> {
        readings.iter().find_map(|reading| {
            if let Place::Cells(stops) = &reading.place
                && stops.len() > begun.max(1)
                && reading.others.is_none()
                && (goes_on || self.exactly(stops).is_empty())
                && !self.next_stops(stops).is_empty()
            {
                return Some(Ok(Typed::Partial(stops.clone())));
            }
            Some(self.whole(reading)?.map(Typed::Whole))
        })
    }

    /// The move that `reading` names; an error if there are several, and `None` if there is none.
    fn whole(&self, reading: &Reading) -> Option<Result<usize, Ambiguity>> {
        let mut rivals = self.matches_with(&reading.place, reading.others.as_ref());
        rivals.retain(|&index| reading.may_place || !self.moves[index].is_placement());
        self.keep_pieces(reading, &mut rivals);
        let is_likeliest = |&&index: &&usize| {
            let chosen = &self.moves[index];
            match &reading.others {
                Some(others) => others.is_partner == chosen.partner.is_some(),
                // `e4e5` is the ordinary move, even if a strike or a castling could go with it.
                None => chosen.others().iter().all(|&cell| cell == chosen.destination),
            }
        };
        if let Some(&index) =
            only(rivals.iter()).or_else(|| only(rivals.iter().filter(is_likeliest)))
        {
            return Some(Ok(index));
        }
        let notation = match reading.place {
            Place::San(_) => Notation::San,
            _ => self.game.board.labels.into(),
        };
        (!rivals.is_empty()).then_some(Err(Ambiguity { notation, rivals }))
    }

    /// Narrows `rivals` to the moves that promote and bring in what `reading` says.
    fn keep_pieces(&self, reading: &Reading, rivals: &mut Vec<usize>) {
        let (game, moves) = (self.game, &self.moves);
        let keep_if_any = |rivals: &mut Vec<usize>, fits: &dyn Fn(usize) -> bool| {
            let is_found = rivals.iter().any(|&index| fits(index));
            rivals.retain(|&index| !is_found || fits(index));
            is_found
        };
        let mut entering = reading.entering;
        if let Some(piece) = reading.piece {
            let enters = |index: usize| moves[index].entering.is_some_and(|it| it.1 == piece);
            let becomes = keep_if_any(rivals, &|index| moves[index].piece == piece)
                || keep_if_any(rivals, &|index| game.guise(moves[index].piece) == piece);
            if !becomes && entering.is_none() && rivals.iter().any(|&index| enters(index)) {
                // `e1g1h` and `h1e1h` both begin with the cell on which the piece enters.
                let first = match &reading.place {
                    Place::Cells(stops) => Some(stops[0]),
                    _ => None,
                };
                entering = Some((piece, first));
            } else if !becomes {
                rivals.retain(|&index| self.moved_piece(index) == piece);
            }
        }
        rivals.retain(|&index| match (moves[index].entering, entering) {
            (Some((cell, piece)), Some((wanted, place))) => {
                piece == wanted && place.is_none_or(|place| place == cell)
            }
            (found, wanted) => found.is_none() && wanted.is_none(),
        });
        if reading.promotes {
            // After SAN or a drop, some programs mark a check in the same way.
            let is_strict = matches!(&reading.place, Place::Cells(stops) if stops.len() > 1);
            if !keep_if_any(rivals, &|index| self.promotes(index)) && is_strict {
                rivals.clear();
            }
        } else {
            keep_if_any(rivals, &|index| {
                moves[index].origin.is_some()
                    && !self.promotes(index)
                    && game.piece_facts(moves[index].piece).may_decline
            });
        }
    }

    fn explain(&self, text: &str, Ambiguity { notation, rivals }: Ambiguity) -> MoveError {
        let mut writer = Writer::new(self, notation);
        let mut labels: Vec<_> = rivals.into_iter().map(|index| writer.write(index)).collect();
        labels.sort();
        MoveError(format!(
            "{} is ambiguous; it could be {}",
            quoted(text.trim()),
            list(labels, "or")
        ))
    }

    /// The moves that fit `place`, and involve `others` if those are given.
    pub(super) fn matches_with(&self, place: &Place, others: Option<&Others>) -> Vec<usize> {
        let Some(Others { cells, .. }) = others else { return self.matches(place) };
        if let Place::Cells(stops) = place
            && let [origin, .., destination] = stops[..]
        {
            // The cells may be the whole route of one move and the short form of the one meant.
            let mut found = self.involving(origin, destination, cells).to_vec();
            if stops.len() > 2 {
                let routes = self.routes(origin);
                let exact = routes.exactly(stops);
                found
                    .retain(|index| exact.contains(index) || routes.through(stops).contains(index));
            }
            if !found.is_empty() {
                return found;
            }
        }
        let mut found = self.matches(place);
        found.retain(|&index| self.moves[index].others() == cells);
        found
    }

    pub(super) fn matches(&self, place: &Place) -> Vec<usize> {
        let placed_on = |cell| self.between(None, cell).iter().copied();
        match place {
            Place::Column(column) => self.game.board.column(*column).flat_map(placed_on).collect(),
            Place::Cells(stops) if stops.len() == 1 => match self.between(None, stops[0]) {
                [] => self.neutral_moves_to(stops[0]),
                found => found.to_vec(),
            },
            Place::Cells(stops) => self.along(stops),
            Place::San(san) => {
                let origins = self.origins(san.to).filter(|&origin| self.fits_san(san, origin));
                origins.flat_map(|origin| self.between(Some(origin), san.to)).copied().collect()
            }
            Place::Castle(letter) => self
                .castlings()
                .filter(|&index| self.castle_letter(index) == Some(*letter))
                .collect(),
            Place::Pass => {
                let by_rule =
                    self.answers.iter().find(|&&index| self.answer(index) == Some("pass"));
                // Saved games have `pass` for the first of several pieces that can stand still.
                let by_piece = || self.moves.iter().position(|chosen| chosen.stands_still());
                by_rule.copied().or_else(by_piece).into_iter().collect()
            }
        }
    }

    /// The moves with this route, or else those that it is short for.
    fn along(&self, stops: &[Cell]) -> Vec<usize> {
        let exact = self.exactly(stops);
        match *stops {
            _ if !exact.is_empty() => exact,
            [origin, end] => match self.between(Some(origin), end) {
                // Castling may be given as the piece moving onto its partner, or the other way round
                // if a piece enters behind the partner.
                [] => {
                    let is_meant = |&index: &usize| {
                        let chosen = &self.moves[index];
                        chosen.origin == Some(origin) && chosen.others() == [end]
                            || chosen.origin == Some(end)
                                && chosen.entering.is_some_and(|(cell, _)| cell == origin)
                    };
                    self.castlings().filter(is_meant).collect()
                }
                found => found.to_vec(),
            },
            _ => self.routes(stops[0]).through(stops),
        }
    }

    /// The moves with just this route, of two cells or more.
    fn exactly(&self, stops: &[Cell]) -> Vec<usize> {
        if let [origin, end] = *stops
            && let &[only] = self.between(Some(origin), end)
            && self.moves[only].removed.len() < 2
        {
            return [only].into();
        }
        self.routes(stops[0]).exactly(stops)
    }

    fn castlings(&self) -> impl Iterator<Item = usize> {
        self.castlings.iter().copied()
    }

    /// A piece that is nobody's goes by where it is put, whether or not it is on the board yet.
    fn neutral_moves_to(&self, cell: Cell) -> Vec<usize> {
        let is_neutral = |index: usize| self.game.piece_facts(self.moved_piece(index)).is_neutral;
        let moves = self.origins(cell).flat_map(|origin| self.between(Some(origin), cell));
        let moves: Vec<usize> = moves.copied().collect();
        if moves.iter().all(|&index| is_neutral(index)) { moves } else { Vec::new() }
    }
}

/// Puts `begun` before the typed cells, which may repeat its last cell or all of it.
fn continue_chain(reading: &mut Reading, begun: &[Cell]) {
    let typed: &[Cell] = match &reading.place {
        Place::Cells(cells) => cells,
        Place::Column(_) => &[],
        Place::San(_) | Place::Castle(_) | Place::Pass => return,
    };
    let last = &begun[begun.len() - 1..];
    let new = typed.strip_prefix(begun).or_else(|| typed.strip_prefix(last));
    reading.place = Place::Cells([begun, new.unwrap_or(typed)].concat());
}
