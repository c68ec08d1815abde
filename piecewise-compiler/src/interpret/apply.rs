//! What a move does to the board.

use piecewise_runtime::engine::{CellMask, LastMove, Mover, Occupant, Snapshot, Trail};
use piecewise_runtime::{Cell, MoveDetails};

use super::Interpreted;
use super::logic::{Context, Loans};

/// The cell by which a move's `removed` names the piece that makes it.
pub fn mover_cell(chosen: &MoveDetails) -> Cell {
    chosen.origin.unwrap_or(chosen.destination)
}

fn loses_mover(chosen: &MoveDetails) -> bool {
    chosen.removed.contains(&mover_cell(chosen))
}

fn is_pass(chosen: &MoveDetails) -> bool {
    chosen.origin == Some(chosen.destination)
        && chosen.removed.is_empty()
        && chosen.partner.is_none()
}

/// The cells of a move's victims. A piece that removes itself is not one.
pub fn taken(chosen: &MoveDetails) -> impl Iterator<Item = Cell> {
    chosen.removed.iter().copied().filter(|&cell| cell != mover_cell(chosen))
}

impl Interpreted {
    /// The state after a piece's move, on the same turn and at the same step.
    pub(super) fn moved(&self, chosen: &MoveDetails) -> Self {
        let mut next = self.arrived(chosen);
        next.conclude(self, &self.last_move_of(chosen), is_pass(chosen));
        next
    }

    /// The same, before what follows every move.
    pub(super) fn arrived(&self, chosen: &MoveDetails) -> Self {
        let rules = self.rules();
        let moved =
            chosen.origin.and_then(|origin| self.at(origin)).map(|of| rules.piece(of.piece));
        let is_borrower = moved.is_some_and(|piece| !piece.borrows.is_empty());
        let mut next = self.landed(chosen, &if is_borrower { self.loans() } else { Loans::new() });
        if let Some(set) = rules.piece(chosen.piece).converts().filter(|_| moved.is_none()) {
            let cells = Context {
                last_move: &self.last_move_of(chosen),
                ..next.context_of(chosen.destination)
            }
            .set(set);
            next.convert(
                cells.cells().filter(|&cell| !next.is_immune(cell, chosen.destination)).collect(),
            );
        }
        next.tick(
            self,
            chosen.removed.is_empty()
                && chosen.entering.is_none()
                && moved.is_some_and(|piece| {
                    !piece.always_progresses() && piece.name == rules.piece(chosen.piece).name
                }),
        );
        next
    }

    /// The same, before anything is converted.
    pub(super) fn landed(&self, chosen: &MoveDetails, loans: &Loans) -> Self {
        let (rules, board, turn) = (self.rules(), &self.rules().board, self.now.turn);
        let mut next = self.clone();
        let partner = chosen.partner.map(|(from, to)| (from, to, self.at(from)));
        let left =
            chosen.origin.iter().chain(&chosen.removed).chain([&chosen.destination]).copied();
        let left: CellMask = left.chain(partner.map(|(from, ..)| from)).collect();
        let is_pass = is_pass(chosen);
        if !is_pass {
            next.forget(left);
        }
        next.expire_trail();
        let now = &mut next.now;
        left.cells().for_each(|cell| now.cells[board.index(cell)] = None);
        if !chosen.crossed.is_empty() {
            now.trails.retain(|trail| !self.belongs_to(turn, trail.crosser));
            now.trails.push(Trail { crosser: chosen.destination, crossed: chosen.crossed.clone() });
            now.trails.sort();
        }
        now.cells[board.index(chosen.destination)] =
            (!loses_mover(chosen)).then_some(Occupant { player: turn, piece: chosen.piece });
        if let Some((_, to, occupant)) = partner {
            now.cells[board.index(to)] = occupant;
        }
        let slot = |hand: u8| usize::from(rules.script.register(hand).first + turn);
        if let Some((cell, piece)) = chosen.entering {
            now.cells[board.index(cell)] = Some(Occupant { player: turn, piece });
            rules.piece(piece).hand.iter().for_each(|&hand| now.values[slot(hand)] -= 1);
        }
        let placed = rules.piece(chosen.piece).hand.filter(|_| chosen.origin.is_none());
        placed.iter().for_each(|&hand| now.values[slot(hand)] -= 1);
        for hand in
            taken(chosen).filter_map(|cell| rules.hand_of_victim(self.at(cell)?.piece, turn))
        {
            now.values[slot(hand)] =
                now.values[slot(hand)].saturating_add(1).min(rules.script.register(hand).most);
        }
        match chosen.origin {
            Some(origin) if !is_pass && !now.lent.is_empty() => {
                let types = self.at(origin).map_or(0, |of| 1 << of.piece)
                    | loans.get(&origin).unwrap_or(&0);
                let lenders = rules
                    .numbered_pieces()
                    .filter(|(number, piece)| piece.can_lend() && types >> number & 1 == 1);
                let (types, needs) =
                    (lenders.map(|(number, _)| 1 << number).sum(), rules.script.needs);
                let slots = [
                    needs.latest_of_each.then_some(turn.into()),
                    needs.latest.then_some(now.lent.len() - 1),
                ];
                slots.into_iter().flatten().for_each(|slot| now.lent[slot] = types);
            }
            _ => {}
        }
        next
    }

    pub(super) fn last_move_of(&self, chosen: &MoveDetails) -> LastMove {
        let mut origins: Vec<Cell> =
            chosen.origin.into_iter().chain(chosen.partner.map(|(from, _)| from)).collect();
        origins.sort();
        let piece =
            chosen.origin.and_then(|origin| self.at(origin)).map_or(chosen.piece, |of| of.piece);
        let was_unmoved = self.rules().script.needs.unmoved
            && chosen.origin.is_some_and(|origin| self.now.unmoved.has(origin));
        LastMove {
            origins,
            mover: (!loses_mover(chosen)).then_some(Mover {
                cell: chosen.destination,
                piece,
                was_unmoved,
            }),
            victims: taken(chosen).filter_map(|cell| Some((cell, self.at(cell)?))).collect(),
            pending: Vec::new(),
        }
    }

    /// Gives pieces to the player whose turn it is.
    pub(super) fn convert(&mut self, cells: CellMask) {
        let (board, turn) = (self.rules().board, self.now.turn);
        let cells: CellMask = cells
            .cells()
            .filter(|&cell| self.at(cell).is_some_and(|of| of.player != turn))
            .collect();
        self.forget(cells);
        cells.cells().for_each(|cell| {
            self.now.cells[board.index(cell)].iter_mut().for_each(|of| of.player = turn);
        });
    }

    /// Drops the rights and the trails of the pieces on `cells`.
    pub(super) fn forget(&mut self, cells: CellMask) {
        self.now.unmoved = self.now.unmoved.with(cells, |unmoved, gone| unmoved & !gone);
        self.now.trails.retain(|trail| !cells.has(trail.crosser));
    }

    /// Between two players, only the first move of a turn can use the enemy's trail.
    pub(super) fn expire_trail(&mut self) {
        let board = self.rules().board;
        if self.rules().player_count() == 2 {
            let Snapshot { cells, turn, trails, .. } = &mut self.now;
            trails.retain(|trail| {
                cells[board.index(trail.crosser)].is_some_and(|of| of.player == *turn)
            });
        }
    }

    /// Counts a move that was made in `before`. Only the first of a turn adds to the quiet ones.
    pub(super) fn tick(&mut self, before: &Self, is_quiet: bool) {
        let is_first = before.now.step == before.rules().script.opener();
        if before.rules().has_clock() {
            let quiet_moves = &mut self.now.clock.quiet_moves;
            *quiet_moves = if is_quiet { quiet_moves.saturating_add(is_first.into()) } else { 0 };
        }
    }

    pub(super) fn end_turn(&mut self) {
        self.pass_turn();
        if self.rules().has_clock() && self.now.turn == 0 {
            self.now.clock.round = self.now.clock.round.saturating_add(1);
        }
    }

    pub(super) fn with_turn(&self, player: u8) -> Self {
        let mut state = self.clone();
        while state.now.turn != player {
            state.pass_turn();
        }
        state
    }

    pub(super) fn passed(&self) -> Self {
        let mut next = self.clone();
        next.pass_turn();
        next
    }

    /// A trail lasts until its owner's turn comes round.
    pub(super) fn pass_turn(&mut self) {
        let (board, now) = (&self.game.0.board, &mut self.now);
        now.turn = (now.turn + 1) % self.game.0.player_count();
        for of in now.cells.iter_mut().flatten().filter(|of| self.game.0.piece(of.piece).is_neutral)
        {
            of.player = now.turn;
        }
        let Snapshot { cells, turn, trails, .. } = now;
        trails
            .retain(|trail| cells[board.index(trail.crosser)].is_some_and(|of| of.player != *turn));
    }

    pub(super) fn without_dead_rights(mut self) -> Self {
        let (rules, unmoved) = (self.rules(), &self.now.unmoved);
        let kept = rules.castles.iter().filter(|castle| self.now.keeps(&rules.board, castle));
        let live = kept.map(|castle| [castle.from, castle.partner_from]);
        let minded = self
            .now
            .pieces(&rules.board)
            .filter(|&(cell, of)| unmoved.has(cell) && rules.piece(of.piece).has_first_move);
        self.now.unmoved = live.flatten().chain(minded.map(|(cell, _)| cell)).collect();
        self
    }

    /// Forgets the rights and the trail that can make no difference.
    pub(super) fn settled(self) -> Self {
        let state = self.without_dead_rights();
        if !state.now.trails.is_empty()
            && state.rules().script.stage(state.now.step).moves_a_piece()
        {
            let mut plain = state.clone();
            plain.expire_trail();
            if plain.now.trails != state.now.trails && plain.legal() == state.legal() {
                return plain;
            }
        }
        state
    }
}
