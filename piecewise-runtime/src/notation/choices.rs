//! The legal moves of one state, arranged so that any of them is found without a search.
//!
//! Writing a move means reading it back, so whatever is slow here is slow once for every move.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::OnceCell;
use core::cmp::Ordering;
use core::slice;

use super::probe::Probe;
use crate::backend::Engine;
use crate::board::Cell;
use crate::description::Description;
use crate::moves::MoveDetails;
use crate::occupant::Occupant;
use crate::routes::Routes;
use crate::script::Stage;
use crate::snapshot::Snapshot;

/// A state and its legal moves, with the back end's types erased. A move goes by its index.
pub struct Choices<'a> {
    pub(super) game: &'a Description,
    pub(super) snapshot: Snapshot,
    pub(super) moves: Vec<MoveDetails>,
    pub(super) probe: &'a dyn Probe,
    /// The moves that involve no cell.
    pub(super) answers: Vec<usize>,
    pub(super) castlings: Vec<usize>,
    /// All but the answers, by destination, origin and other pieces.
    sorted: Vec<usize>,
    /// For each cell. Most moves need no route, and finding them is slow for a piece that roams.
    routes: Vec<OnceCell<Box<Routes>>>,
    pub(super) pawn: OnceCell<Option<u8>>,
}

impl<'a> Choices<'a> {
    pub fn of<E: Engine>(state: &'a E, moves: &[E::RawMove]) -> Self {
        Self::new(state, state.snapshot(), moves.iter().map(|one| state.details(one)).collect())
    }

    fn new(probe: &'a dyn Probe, snapshot: Snapshot, moves: Vec<MoveDetails>) -> Self {
        let (answers, mut sorted): (Vec<usize>, Vec<usize>) =
            (0..moves.len()).partition(|&index| moves[index].destination().is_none());
        let castlings = (0..moves.len()).filter(|&index| moves[index].partner.is_some()).collect();
        sorted.sort_by_key(|&index| moves[index].key());
        let routes = snapshot.cells.iter().map(|_| OnceCell::new()).collect();
        let (game, pawn) = (probe.game(), OnceCell::new());
        Self { game, snapshot, moves, probe, answers, castlings, sorted, routes, pawn }
    }

    /// The moves for which `compare` gives `Equal`. It must agree with their order.
    fn run(&self, compare: impl Fn(&MoveDetails) -> Ordering) -> &[usize] {
        let order = |&index: &usize| compare(&self.moves[index]);
        let rest = &self.sorted[self.sorted.partition_point(|index| order(index).is_lt())..];
        &rest[..rest.partition_point(|index| order(index).is_eq())]
    }

    /// The moves with these ends. A placement has no origin, and neither has a pick.
    pub(super) fn between(&self, origin: Option<Cell>, destination: Cell) -> &[usize] {
        self.run(|chosen| (chosen.destination, chosen.origin).cmp(&(destination, origin)))
    }

    /// Those of them that involve just these other pieces.
    pub(super) fn involving(&self, origin: Cell, destination: Cell, others: &[Cell]) -> &[usize] {
        self.run(|chosen| chosen.key().cmp(&(destination, Some(origin), others)))
    }

    /// The cells from which a piece can go to `destination`.
    pub(super) fn origins(&self, destination: Cell) -> impl Iterator<Item = Cell> {
        let mut rest = self.run(|chosen| chosen.destination.cmp(&destination));
        let next = move || {
            let origin = self.moves[*rest.first()?].origin;
            rest = &rest[rest.partition_point(|&index| self.moves[index].origin == origin)..];
            Some(origin)
        };
        core::iter::from_fn(next).flatten()
    }

    /// The routes of the piece on `origin`, which is on the board.
    pub(super) fn routes(&self, origin: Cell) -> &Routes {
        self.routes[self.game.board.index(origin)].get_or_init(|| {
            let moves = self.moves.iter().enumerate();
            let mut own = moves.filter(|(_, chosen)| chosen.origin == Some(origin)).peekable();
            let hops = own.peek().map(|_| self.probe.legs(origin)).unwrap_or_default();
            Box::new(Routes::new(origin, hops, own))
        })
    }

    /// Where a piece that has stood on `stops` can land next.
    pub fn next_stops(&self, stops: &[Cell]) -> Vec<Cell> {
        self.routes(stops[0]).next_stops(stops)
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

    /// The name of a move that involves no cell.
    pub(super) fn answer(&self, index: usize) -> Option<&str> {
        let answer = self.moves[index].answer.filter(|_| !self.moves[index].is_pick)?;
        Some(&self.game.script.answers[usize::from(answer)].name)
    }

    pub(super) fn stage(&self) -> Stage {
        self.game.script.stage(self.snapshot.step)
    }

    pub(super) fn promotes(&self, index: usize) -> bool {
        self.moves[index].piece != self.moved_piece(index)
    }
}

impl MoveDetails {
    pub(super) fn ends(&self) -> Vec<Cell> {
        self.origin.into_iter().chain([self.destination]).collect()
    }

    /// The cells of the other pieces that take part.
    pub(super) fn others(&self) -> &[Cell] {
        self.partner.as_ref().map_or(&self.removed, |(from, _)| slice::from_ref(from))
    }

    /// Whether a piece stays where it is, and takes nothing.
    pub(super) fn stands_still(&self) -> bool {
        self.origin == Some(self.destination) && self.others().is_empty()
    }

    fn key(&self) -> (Cell, Option<Cell>, &[Cell]) {
        (self.destination, self.origin, self.others())
    }
}
