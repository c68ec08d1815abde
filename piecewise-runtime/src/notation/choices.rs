//! Matches what a person typed against the legal moves.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::Notation;
use super::probe::Probe;
use super::typed::{self, Place, Reading};
use super::words::{list, quoted};
use crate::description::only;
use crate::engine::{Engine, Hop, Occupant, Snapshot};
use crate::{Cell, Description, MoveDetails, MoveError, routes};

/// What a typed line amounts to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// The move with this index.
    Whole(usize),
    /// The first cells of one or more chains.
    Partial(Vec<Cell>),
}

/// A legal move with one of its routes.
pub(super) struct Route {
    pub index: usize,
    pub stops: Vec<Cell>,
}

/// A state and its legal moves, with the back end's types erased.
pub(crate) struct Choices<'a> {
    pub(super) game: &'a Description,
    pub(super) snapshot: Snapshot,
    pub(super) moves: Vec<MoveDetails>,
    pub(super) probe: &'a dyn Probe,
}

impl<'a> Choices<'a> {
    pub fn of<E: Engine>(state: &'a E, moves: &[E::Action]) -> Self {
        Self {
            game: state.describe(),
            snapshot: state.snapshot(),
            moves: moves.iter().map(|action| state.details(action)).collect(),
            probe: state,
        }
    }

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
    #[cfg(feature = "terminal")]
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

    /// The answer that `text` gives, in full or by its number. `None` if it must be some other move.
    fn read_answer(&self, text: &str) -> Option<Result<usize, MoveError>> {
        let labels = self.moves.iter().enumerate().filter_map(|(index, chosen)| {
            Some((index, &*self.game.script.answers[usize::from(chosen.answer?)].name))
        });
        let words = text
            .trim()
            .trim_end_matches(['+', '#', '!', '?'])
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let is_meant = |label: &str| {
            let plain = |text: &str| text.to_lowercase().replace(' ', "");
            plain(label) == plain(&words)
                || label.split_once(' ').is_some_and(|(_, number)| number == words)
        };
        let exact = labels.clone().find(|&(_, label)| label == words);
        if let Some((index, _)) =
            exact.or_else(|| labels.clone().find(|&(_, label)| is_meant(label)))
        {
            return Some(Ok(index));
        }
        self.question().filter(|_| words != "--").map(|question| Err(MoveError(question)))
    }

    /// Says what must be chosen, if no move involves a cell.
    pub fn question(&self) -> Option<String> {
        let label = |chosen: &MoveDetails| {
            Some(&self.game.script.answers[usize::from(chosen.answer?)].name)
        };
        let labels: Vec<_> = self.moves.iter().map(label).collect::<Option<_>>()?;
        (!labels.is_empty()).then(|| format!("you must choose {}", list(labels, "or")))
    }

    /// What the first of `readings` that fits amounts to, if `begun` of its cells were known.
    pub(super) fn entry(
        &self,
        readings: &[Reading],
        begun: usize,
        goes_on: bool,
    ) -> Option<Result<Entry, Ambiguity>> {
        readings.iter().find_map(|reading| {
            if let Place::Cells(stops) = &reading.place
                && stops.len() > begun.max(1)
                && reading.others.is_none()
                && (goes_on
                    || self.matches(&reading.place).iter().all(|route| route.stops != *stops))
                && !self.next_stops(stops).is_empty()
            {
                return Some(Ok(Entry::Partial(stops.clone())));
            }
            Some(self.whole(reading)?.map(Entry::Whole))
        })
    }

    /// Where a piece that has stood on `stops` can land next.
    pub fn next_stops(&self, stops: &[Cell]) -> Vec<Cell> {
        let routes = self.routes_from(stops[0], &stops[1..], |_| true);
        let onward = routes.iter().filter_map(|route| route.stops.strip_prefix(stops)?.first());
        let mut cells: Vec<Cell> = onward.copied().collect();
        cells.sort();
        cells.dedup();
        cells
    }

    /// The move that `reading` names; an error if there are several, and `None` if there is none.
    fn whole(&self, reading: &Reading) -> Option<Result<usize, Ambiguity>> {
        let mut matches = self.matches(&reading.place);
        if let Some(others) = &reading.others {
            // The cells may be the whole route of one move and the short form of the one meant.
            if let Place::Cells(stops) = &reading.place {
                matches.extend(
                    self.routes_from(stops[0], &[], |chosen| chosen.others() == *others)
                        .into_iter()
                        .filter(|route| abbreviates(stops, &route.stops)),
                );
                matches.sort_by_key(|route| route.index);
            }
            matches.retain(|route| self.moves[route.index].others() == *others);
        }
        if let Some(piece) = reading.piece {
            let becomes = |route: &Route| self.moves[route.index].piece == piece;
            let is_named_by_result = matches.iter().any(becomes);
            matches.retain(|route| {
                if is_named_by_result {
                    becomes(route)
                } else {
                    self.moved_piece(route.index) == piece
                }
            });
        }
        matches.dedup_by_key(|route| route.index);
        // `e4e5` is the ordinary move, even if a strike or a castling could go with it.
        let is_ordinary = |route: &&Route| {
            let chosen = &self.moves[route.index];
            chosen.others().iter().all(|&cell| cell == chosen.destination)
        };
        if let Some(route) =
            only(matches.iter()).or_else(|| only(matches.iter().filter(is_ordinary)))
        {
            return Some(Ok(route.index));
        }
        let notation = match reading.place {
            Place::San(_) => Notation::San,
            _ => self.game.board.labels.into(),
        };
        let rivals: Vec<usize> = matches.iter().map(|route| route.index).collect();
        (!rivals.is_empty()).then_some(Err(Ambiguity { notation, rivals }))
    }

    fn explain(&self, text: &str, Ambiguity { notation, rivals }: Ambiguity) -> MoveError {
        let mut labels: Vec<_> =
            rivals.into_iter().map(|index| self.write(notation, index)).collect();
        labels.sort();
        MoveError(format!(
            "{} is ambiguous; it could be {}",
            quoted(text.trim()),
            list(labels, "or")
        ))
    }

    pub(super) fn matches(&self, place: &Place) -> Vec<Route> {
        match place {
            Place::Column(column) => self.placements(|cell| cell.column == *column),
            Place::Cells(stops) if stops.len() == 1 => self.placements(|cell| cell == stops[0]),
            Place::Cells(stops) => {
                // Finding routes is slow for a piece that roams, and most moves need none.
                let joined = self.direct(|_, chosen| chosen.ends() == *stops);
                if matches!(&joined[..], [only] if self.moves[only.index].removed.len() < 2) {
                    return joined;
                }
                let mut routes = self
                    .routes_from(stops[0], &[], |chosen| Some(&chosen.destination) == stops.last());
                let is_exact = routes.iter().any(|route| route.stops == *stops);
                routes.retain(|route| {
                    if is_exact { route.stops == *stops } else { abbreviates(stops, &route.stops) }
                });
                if !routes.is_empty() {
                    return routes;
                }
                // Castling may be given as the piece moving onto its partner.
                self.direct(|_, chosen| {
                    chosen
                        .origin
                        .zip(chosen.partner)
                        .is_some_and(|(from, (onto, _))| *stops == [from, onto])
                })
            }
            Place::San(san) => self.direct(|index, _| self.fits_san(san, index)),
            Place::Castle(letter) => {
                self.direct(|_, chosen| self.castle_letter(chosen) == Some(*letter))
            }
            Place::Pass => {
                // Every pass leads to the same state.
                let is_pass = |_, chosen: &MoveDetails| {
                    chosen.origin == Some(chosen.destination) && chosen.removed.is_empty()
                };
                let answers = &self.game.script.answers;
                let by_rule = self.direct(|_, chosen| {
                    chosen.answer.is_some_and(|answer| answers[usize::from(answer)].name == "pass")
                });
                by_rule.into_iter().chain(self.direct(is_pass)).take(1).collect()
            }
        }
    }

    /// The moves that fit, each by its start and end alone.
    fn direct(&self, fits: impl Fn(usize, &MoveDetails) -> bool) -> Vec<Route> {
        (self.moves.iter().enumerate())
            .filter(|&(index, chosen)| fits(index, chosen))
            .map(|(index, chosen)| Route { index, stops: chosen.ends() })
            .collect()
    }

    fn placements(&self, fits: impl Fn(Cell) -> bool) -> Vec<Route> {
        self.direct(|_, chosen| chosen.is_placement() && fits(chosen.destination))
    }

    /// The routes of the `wanted` moves from `origin`; none if no leg goes on to the first of `via`.
    pub(super) fn routes_from(
        &self,
        origin: Cell,
        via: &[Cell],
        wanted: impl Fn(&MoveDetails) -> bool,
    ) -> Vec<Route> {
        let hops = self.probe.legs(origin);
        let is_first_leg = |hop: &Hop, to: Cell| hop.from.cell == origin && hop.to.cell == to;
        if via.first().is_some_and(|&to| !hops.iter().any(|hop| is_first_leg(hop, to))) {
            return Vec::new();
        }
        let moves = self
            .moves
            .iter()
            .enumerate()
            .filter(|(_, chosen)| chosen.origin == Some(origin) && wanted(chosen));
        moves
            .flat_map(|(index, chosen)| {
                routes::find(chosen, &hops).into_iter().map(move |stops| Route { index, stops })
            })
            .collect()
    }

    pub(super) fn occupant(&self, cell: Cell) -> Option<Occupant> {
        self.snapshot.cells[self.game.board.index(cell)]
    }

    /// The type that makes a move, before any promotion.
    pub(super) fn moved_piece(&self, index: usize) -> u8 {
        let chosen = &self.moves[index];
        chosen
            .origin
            .and_then(|origin| self.occupant(origin))
            .map_or(chosen.piece, |mover| mover.piece)
    }
}

/// Several moves fit what was typed.
pub(super) struct Ambiguity {
    notation: Notation,
    rivals: Vec<usize>,
}

impl MoveDetails {
    pub(super) fn ends(&self) -> Vec<Cell> {
        self.origin.into_iter().chain([self.destination]).collect()
    }

    /// The cells of the other pieces that take part.
    pub(super) fn others(&self) -> Vec<Cell> {
        self.partner.map_or_else(|| self.removed.clone(), |(from, _)| vec![from])
    }
}

/// Whether `stops` is `route` with some of the cells in the middle left out.
fn abbreviates(stops: &[Cell], route: &[Cell]) -> bool {
    let mut rest = route.iter();
    stops.last() == route.last() && stops.iter().all(|stop| rest.any(|cell| cell == stop))
}

/// Puts `begun` before the typed cells, which may repeat its last cell or all of it.
#[cfg(feature = "terminal")]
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
