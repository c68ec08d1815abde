//! Matches what a person typed against the legal moves.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::labels::write_move;
use super::typed::{self, Place, Reading};
use super::words::{list, quoted};
use crate::engine::{Engine, Hop, Snapshot};
use crate::{Cell, Description, MoveDetails, MoveError, routes};

/// What a typed line amounts to.
#[cfg(feature = "terminal")]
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
    hops: Box<dyn Fn(Cell) -> Vec<Hop> + 'a>,
}

impl<'a> Choices<'a> {
    pub fn of<E: Engine>(state: &'a E, moves: &[E::Action]) -> Self {
        Self {
            game: state.describe(),
            snapshot: Snapshot::of(state),
            moves: moves.iter().map(|action| state.details(action)).collect(),
            hops: Box::new(|origin| state.hops(origin)),
        }
    }

    /// The index of the move that `text` names in full, or by its start and end.
    pub fn read_whole(&self, text: &str) -> Result<usize, MoveError> {
        let readings = typed::readings(self.game, text).map_err(MoveError)?;
        let found = readings.iter().find_map(|reading| self.whole(reading, text));
        found.unwrap_or_else(|| Err(self.refuse(&readings[0])))
    }

    /// Reads a move, or more of the chain that has got as far as `begun`.
    ///
    /// Where a chain may stop, it does, unless the line ends in `...`.
    #[cfg(feature = "terminal")]
    pub fn read_entry(&self, text: &str, begun: &[Cell]) -> Result<Entry, MoveError> {
        let cells = text.trim_end().trim_end_matches(['.', '…']);
        let goes_on = text[cells.len()..].contains('…') || text[cells.len()..].contains("..");
        let mut readings = typed::readings(self.game, cells).map_err(MoveError)?;
        if !begun.is_empty() {
            for reading in &mut readings {
                continue_chain(reading, begun);
            }
        }
        let found = readings.iter().find_map(|reading| {
            if let Place::Cells(stops) = &reading.place
                && stops.len() > begun.len().max(1)
                && !self.next_stops(stops).is_empty()
                && (goes_on || self.routes_from(stops[0]).iter().all(|route| route.stops != *stops))
            {
                return Some(Ok(Entry::Partial(stops.clone())));
            }
            Some(self.whole(reading, text)?.map(Entry::Whole))
        });
        found.unwrap_or_else(|| Err(self.refuse(&readings[0])))
    }

    /// Where a piece that has stood on `stops` can land next.
    pub fn next_stops(&self, stops: &[Cell]) -> Vec<Cell> {
        let routes = self.routes_from(stops[0]);
        let onward = routes.iter().filter_map(|route| route.stops.strip_prefix(stops)?.first());
        let mut cells: Vec<Cell> = onward.copied().collect();
        cells.sort();
        cells.dedup();
        cells
    }

    /// The move that `reading` names; an error if there are several, and `None` if there is none.
    fn whole(&self, reading: &Reading, text: &str) -> Option<Result<usize, MoveError>> {
        let mut matches = self.matches(&reading.place);
        matches.retain(|route| reading.piece.is_none_or(|piece| self.involves(route, piece)));
        matches.dedup_by_key(|route| route.index);
        match matches.as_slice() {
            [] => None,
            [only] => Some(Ok(only.index)),
            several => {
                let labels = several.iter().map(|route| self.label(route));
                let (text, labels) = (quoted(text.trim()), list(labels, "or"));
                Some(Err(MoveError(format!("{text} is ambiguous; it could be {labels}"))))
            }
        }
    }

    pub(super) fn matches(&self, place: &Place) -> Vec<Route> {
        match place {
            Place::Column(column) => self.placements(|cell| cell.column == *column),
            Place::Cells(stops) if stops.len() == 1 => self.placements(|cell| cell == stops[0]),
            Place::Cells(stops) => {
                let mut routes = self.routes_from(stops[0]);
                if routes.iter().any(|route| route.stops == *stops) {
                    routes.retain(|route| route.stops == *stops);
                } else {
                    routes.retain(|route| abbreviates(stops, &route.stops));
                }
                routes
            }
        }
    }

    fn placements(&self, fits: impl Fn(Cell) -> bool) -> Vec<Route> {
        (self.moves.iter().enumerate())
            .filter(|(_, chosen)| chosen.origin.is_none() && fits(chosen.destination))
            .map(|(index, chosen)| Route { index, stops: vec![chosen.destination] })
            .collect()
    }

    fn routes_from(&self, origin: Cell) -> Vec<Route> {
        let hops = (self.hops)(origin);
        let mut found = Vec::new();
        for (index, chosen) in self.moves.iter().enumerate() {
            if chosen.origin == Some(origin) {
                let routes = routes::find(chosen, &hops).into_iter();
                found.extend(routes.map(|stops| Route { index, stops }));
            }
        }
        found
    }

    /// Whether the piece that makes this move is a `piece`, before or after.
    fn involves(&self, route: &Route, piece: u8) -> bool {
        let chosen = &self.moves[route.index];
        let mover = chosen.origin.and_then(|origin| self.occupant(origin));
        chosen.piece == piece || mover.is_some_and(|mover| mover.piece == piece)
    }

    fn label(&self, route: &Route) -> String {
        write_move(self.game, self.snapshot.turn, &self.moves[route.index], &route.stops)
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
    };
    let last = &begun[begun.len() - 1..];
    let new = typed.strip_prefix(begun).or_else(|| typed.strip_prefix(last));
    reading.place = Place::Cells([begun, new.unwrap_or(typed)].concat());
}
