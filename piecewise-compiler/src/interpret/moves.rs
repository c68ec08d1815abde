//! Lists moves and plays them.

use piecewise_runtime::engine::{CaptureRule, Occupant};
use piecewise_runtime::{Cell, MoveDetails};

use super::{Interpreted, walk};

impl Interpreted {
    /// The moves that the pieces have, whether or not the game is decided.
    pub(super) fn moves(&self) -> Vec<MoveDetails> {
        let rules = self.rules();
        let mut moves = self.placements();
        for origin in rules.board.cells() {
            if self.at(origin).is_some_and(|occupant| occupant.player == self.now.turn) {
                moves.extend(walk::moves(self, origin));
            }
        }
        let priority = |chosen: &MoveDetails| match rules.capture {
            CaptureRule::Optional => 0,
            CaptureRule::Mandatory => chosen.removed.len().min(1),
            CaptureRule::Longest => chosen.removed.len(),
        };
        let highest = moves.iter().map(priority).max();
        moves.retain(|chosen| Some(priority(chosen)) == highest);
        moves
    }

    fn placements(&self) -> Vec<MoveDetails> {
        let mut moves = Vec::new();
        for piece in self.rules().placed_by(self.now.turn) {
            let place =
                |destination| MoveDetails { origin: None, destination, piece, removed: Vec::new() };
            moves.extend(self.open_cells().into_iter().map(place));
        }
        moves
    }

    fn open_cells(&self) -> Vec<Cell> {
        let board = &self.rules().board;
        let is_empty = |&cell: &Cell| self.at(cell).is_none();
        if board.gravity {
            let landing = |column| board.column(column).take_while(is_empty).last();
            (0..board.columns).filter_map(landing).collect()
        } else {
            board.cells().filter(is_empty).collect()
        }
    }

    pub(super) fn after(&self, chosen: &MoveDetails) -> Self {
        let rules = self.rules();
        let mut next = self.clone();
        let now = &mut next.now;
        for &cell in chosen.origin.iter().chain(&chosen.removed) {
            now.cells[rules.board.index(cell)] = None;
        }
        let mover = Occupant { player: now.turn, piece: chosen.piece };
        now.cells[rules.board.index(chosen.destination)] = Some(mover);
        now.turn = (now.turn + 1) % rules.player_count();

        if rules.has_clock() {
            let moved = chosen.origin.and_then(|origin| self.at(origin));
            let is_quiet = chosen.removed.is_empty()
                && moved.is_some_and(|moved| rules.piece(moved.piece).promotion.is_none());
            now.clock.quiet_moves =
                if is_quiet { now.clock.quiet_moves.saturating_add(1) } else { 0 };
            now.clock.round = now.clock.round.saturating_add((now.turn == 0).into());
        }
        next
    }
}
