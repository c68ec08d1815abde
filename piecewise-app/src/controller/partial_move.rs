//! A move that is being made, a cell at a time.
//!
//! Front ends ask about it on every frame, so the answers are worked out once for each step.

use crate::any_game::AnyGame;
use piecewise_runtime::engine::{Engine, Routes};
use piecewise_runtime::{Cell, MoveDetails};

#[derive(Default)]
pub(super) struct PartialMove {
    /// Where the chosen piece has stood so far.
    stops: Vec<Cell>,
    /// All its moves, sorted. The other fields hold indices into this.
    moves: Vec<MoveDetails>,
    routes: Option<Routes>,
    /// The moves that it can still make.
    open: Vec<usize>,
    /// Each cell that it can go to next, with each move that does so.
    onward: Vec<(Cell, usize)>,
    /// Moves that the cells cannot tell apart, among which a choice is awaited.
    pub question: Vec<MoveDetails>,
    /// The type that has been taken from the hand, in which case there are no stops.
    pub dropping: Option<u8>,
    /// How many of the stops were shown before the latest click.
    seen: usize,
}

impl PartialMove {
    /// With the piece that has stood on `stops`.
    pub fn holding(stops: Vec<Cell>, state: &AnyGame, legal: &[MoveDetails]) -> Self {
        let own = legal.iter().filter(|chosen| chosen.origin == Some(stops[0]));
        let mut moves: Vec<MoveDetails> = own.cloned().collect();
        moves.sort();
        let routes = Some(Routes::new(stops[0], state.hops(stops[0]), moves.iter().enumerate()));
        let mut partial_move = Self { seen: stops.len(), stops, moves, routes, ..Self::default() };
        partial_move.look_ahead();
        partial_move
    }

    pub fn step(&mut self, cell: Cell) {
        self.stops.push(cell);
        self.look_ahead();
    }

    fn look_ahead(&mut self) {
        let Some(routes) = &self.routes else { return };
        let by_way_of = |cell: Cell| {
            let moves = routes.beginning(&[&self.stops[..], &[cell]].concat());
            moves.into_iter().map(move |index| (cell, index))
        };
        self.onward = routes.next_stops(&self.stops).into_iter().flat_map(by_way_of).collect();
        self.open = routes.beginning(&self.stops);
    }

    /// The cells that the piece has gone through since they were last shown.
    pub fn show(&mut self) -> Vec<Cell> {
        let unseen = self.stops[self.legs_seen()..].to_vec();
        self.seen = self.stops.len();
        unseen
    }

    pub fn legs_seen(&self) -> usize {
        self.seen.saturating_sub(1)
    }

    pub fn stops(&self) -> &[Cell] {
        &self.stops
    }

    pub fn can_make(&self, chosen: &MoveDetails) -> bool {
        self.moves.binary_search(chosen).is_ok_and(|index| self.open.binary_search(&index).is_ok())
    }

    /// Each cell that the piece can go to next, with a move that does so.
    pub fn onward(&self) -> impl Iterator<Item = (Cell, &MoveDetails)> {
        self.onward.iter().map(|&(cell, index)| (cell, &self.moves[index]))
    }

    /// The moves that it can still make and that pass `fits`.
    pub fn moves(&self, fits: impl Fn(&MoveDetails) -> bool) -> Vec<MoveDetails> {
        self.open.iter().map(|&index| &self.moves[index]).filter(|one| fits(one)).cloned().collect()
    }

    /// The moves that end where the piece stands now.
    pub fn complete(&self) -> Vec<MoveDetails> {
        let found = self.routes.iter().flat_map(|routes| routes.exactly(&self.stops));
        found.map(|index| self.moves[index].clone()).collect()
    }
}
