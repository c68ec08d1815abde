//! Attacks and check. A cell is attacked if some enemy has a move that removes its piece.

use piecewise_runtime::Cell;

use super::{Interpreted, walk};

impl Interpreted {
    pub(super) fn is_in_check(&self) -> bool {
        let mut passed = self.clone();
        passed.pass_turn();
        self.has_lost_royals() || self.rules().has_check() && passed.exposes_royal()
    }

    /// A player whose royals have all been taken has no move, and counts as in check.
    pub(super) fn has_lost_royals(&self) -> bool {
        let (rules, turn) = (self.rules(), self.now.turn);
        rules.has_check() && rules.royals_at_start(turn) > 0 && self.royals(turn).next().is_none()
    }

    /// Whether the player who has just moved has one royal left, and it is attacked.
    pub(super) fn exposes_royal(&self) -> bool {
        let mut royals = self.royals(self.previous());
        matches!((royals.next(), royals.next()), (Some(last), None) if self.is_attacked(last))
    }

    /// Whether any other player could take the piece on `cell`, which has just had its turn.
    pub(super) fn is_attacked(&self, cell: Cell) -> bool {
        let rules = self.rules();
        let mut state = std::borrow::Cow::Borrowed(self);
        for enemy in 1..rules.player_count() {
            if enemy > 1 {
                state.to_mut().pass_turn();
            }
            let mut attackers =
                state.now.pieces(&rules.board).filter(|(_, of)| of.player == state.now.turn);
            if attackers.any(|(origin, _)| walk::can_take(&state, origin, cell)) {
                return true;
            }
        }
        false
    }

    fn royals(&self, player: u8) -> impl Iterator<Item = Cell> {
        let pieces = self.now.pieces(&self.rules().board);
        pieces
            .filter(move |(_, of)| of.player == player && self.rules().piece(of.piece).is_royal)
            .map(|(cell, _)| cell)
    }
}
