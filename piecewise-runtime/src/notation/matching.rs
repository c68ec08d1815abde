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

/// What a typed line amounts to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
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
        let readings = typed::readings(self.game, text).map_err(MoveError)?;
        match readings.iter().find_map(|reading| self.whole(reading)) {
            Some(found) => found.map_err(|ambiguity| self.explain(text, ambiguity)),
            None => Err(self.refuse_all(&readings)),
        }
    }

    /// Reads a move, or more of the chain that has got as far as `begun`.
    ///
    /// Where a chain may stop, it does, unless the line ends in `...`.
    pub fn read_entry(&self, text: &str, begun: &[Cell]) -> Result<Entry, MoveError> {
        if let Some(found) = self.read_answer(text) {
            return found.map(Entry::Whole);
        }
        let cells = text.trim_end().trim_end_matches(['.', '…']);
        let goes_on = text[cells.len()..].contains('…') || text[cells.len()..].contains("..");
        let mut readings = typed::readings(self.game, cells).map_err(MoveError)?;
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

    /// The move that `text` names wherever it is read, if there is one.
    pub(super) fn named_by(&self, text: &str) -> Option<usize> {
        if let Some(found) = self.read_answer(text) {
            return found.ok();
        }
        // In play, dots at the end say that a chain goes on.
        let readings =
            typed::readings(self.game, text).ok().filter(|_| !text.ends_with(['.', '…']));
        match self.entry(&readings?, 0, false)? {
            Ok(Entry::Whole(index)) => Some(index),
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
    ) -> Option<Result<Entry, Ambiguity>> {
        readings.iter().find_map(|reading| {
            if let Place::Cells(stops) = &reading.place
                && stops.len() > begun.max(1)
                && reading.others.is_none()
                && (goes_on || self.exactly(stops).is_empty())
                && !self.next_stops(stops).is_empty()
            {
                return Some(Ok(Entry::Partial(stops.clone())));
            }
            Some(self.whole(reading)?.map(Entry::Whole))
        })
    }

    /// The move that `reading` names; an error if there are several, and `None` if there is none.
    fn whole(&self, reading: &Reading) -> Option<Result<usize, Ambiguity>> {
        let mut rivals = self.matches_with(&reading.place, reading.others.as_ref());
        if let Some(piece) = reading.piece {
            let becomes = |&index: &usize| self.moves[index].piece == piece;
            if rivals.iter().any(becomes) {
                rivals.retain(becomes);
            } else {
                rivals.retain(|&index| self.moved_piece(index) == piece);
            }
        }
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
            Place::Cells(stops) if stops.len() == 1 => placed_on(stops[0]).collect(),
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
                // Castling may be given as the piece moving onto its partner.
                [] => {
                    let is_meant = |&index: &usize| {
                        self.moves[index].origin == Some(origin)
                            && self.moves[index].others() == [end]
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
        let castles = self.game.castles.iter();
        let found = castles.flat_map(|castle| {
            self.involving(castle.from, castle.to, core::slice::from_ref(&castle.partner_from))
        });
        found.copied().filter(|&index| self.moves[index].partner.is_some())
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
