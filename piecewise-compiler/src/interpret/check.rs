//! Attacks and check. A cell is attacked if some enemy has a move that removes its piece.

use piecewise_runtime::Cell;
use piecewise_runtime::engine::{CellMask, LastMove};

use super::logic::{Context, Loans};
use super::powers::Actor;
use super::{Interpreted, walk};

impl Interpreted {
    pub(super) fn is_in_check(&self) -> bool {
        self.has_lost_royals() || self.is_exposed()
    }

    /// Whether the player whose turn it is may not leave things as they are.
    pub(super) fn is_exposed(&self) -> bool {
        piecewise_runtime::engine::mind_the_clock();
        self.rules().has_check() && self.passed().exposes_royal() || !self.meets_requirements()
    }

    /// Those of `among` that could take one of `targets`, were it hostile and not immune.
    pub(super) fn attacking(&self, among: CellMask, targets: CellMask, loans: &Loans) -> CellMask {
        let (rules, mut state, mut found) = (self.rules(), self.clone(), CellMask::default());
        for _ in 0..rules.player_count() {
            for target in targets.cells().filter(|&cell| self.at(cell).is_some()) {
                let (mut trial, turn) = (state.clone(), state.now.turn);
                let of = trial.now.cells[rules.board.index(target)]
                    .as_mut()
                    .filter(|of| rules.are_allies(of.player, turn));
                of.into_iter().for_each(|of| of.player = (turn + 1) % rules.player_count());
                for origin in
                    among.cells().filter(|&cell| cell != target && trial.belongs_to(turn, cell))
                {
                    let actor =
                        Actor { exposed: Some(target), ..Actor::new(&trial, origin, loans) };
                    found.set(origin, found.has(origin) || walk::can_take(actor, target));
                }
            }
            state.pass_turn();
        }
        found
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
        let owner = Context { own: self.previous(), ..self.context() };
        if rules.script.check_guard.as_ref().is_some_and(|guard| !owner.holds(guard)) {
            return false;
        }
        let mut state = std::borrow::Cow::Borrowed(self);
        for enemy in 1..rules.player_count() {
            if enemy > 1 {
                state.to_mut().pass_turn();
            }
            if rules.are_allies(state.now.turn, self.previous()) {
                continue;
            }
            let loans = state.loans();
            let mut attackers =
                state.now.pieces(&rules.board).filter(|(_, of)| of.player == state.now.turn);
            if attackers.any(|(origin, _)| walk::can_take(Actor::new(&state, origin, &loans), cell))
                || state.can_take_by_placing(cell, &loans)
            {
                return true;
            }
        }
        false
    }

    fn can_take_by_placing(&self, victim: Cell, loans: &Loans) -> bool {
        let rules = self.rules();
        let takers = rules.placed_by(self.now.turn);
        takers
            .filter(|&piece| rules.piece(piece).placement().is_some_and(|rule| rule.captures))
            .any(|piece| {
                let mut fresh = self.clone();
                fresh.now.last_move = LastMove::default();
                fresh.placements(piece, loans).iter().any(|chosen| chosen.removed.contains(&victim))
            })
    }

    pub(super) fn royals(&self, player: u8) -> impl Iterator<Item = Cell> {
        let pieces = self.now.pieces(&self.rules().board);
        pieces
            .filter(move |(_, of)| of.player == player && self.rules().piece(of.piece).is_royal)
            .map(|(cell, _)| cell)
    }
}
