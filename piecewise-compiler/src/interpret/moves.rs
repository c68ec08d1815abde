//! Lists moves and plays them.

use piecewise_runtime::engine::{CaptureRule, Castle, Occupant, Snapshot, Trail};
use piecewise_runtime::{Cell, MoveDetails};

use super::{Interpreted, walk};

impl Interpreted {
    /// The moves that the pieces have, whether or not the game is decided.
    pub(super) fn moves(&self) -> Vec<MoveDetails> {
        let rules = self.rules();
        if self.has_lost_royals() {
            return Vec::new();
        }
        let mut moves = self.placements();
        for origin in rules.board.cells().filter(|&cell| self.belongs_to(self.now.turn, cell)) {
            moves.extend(walk::moves(self, origin));
        }
        moves.extend(rules.castles.iter().filter_map(|castle| self.castling(castle)));
        if rules.has_check() {
            moves.retain(|chosen| !self.after(chosen).exposes_royal());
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
            let place = |destination| MoveDetails::quiet(None, destination, piece);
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

    fn castling(&self, castle: &Castle) -> Option<MoveDetails> {
        let rules = self.rules();
        let &Castle { player, from, to, partner_from, partner_to, .. } = castle;
        if player != self.now.turn
            || !self.now.unmoved.has(from)
            || !self.now.unmoved.has(partner_from)
        {
            return None;
        }
        let span = |a: Cell, b: Cell| {
            let is_within = move |cell: &Cell| {
                (a.row.min(b.row)..=a.row.max(b.row)).contains(&cell.row)
                    && (a.column.min(b.column)..=a.column.max(b.column)).contains(&cell.column)
            };
            rules.board.cells().filter(is_within)
        };
        let mut cells = span(from, partner_from).chain(span(from, to));
        if cells.any(|cell| cell != from && cell != partner_from && self.at(cell).is_some()) {
            return None;
        }
        let piece = self.at(from)?.piece;
        let chosen = MoveDetails {
            partner: Some((partner_from, partner_to)),
            ..MoveDetails::quiet(Some(from), to, piece)
        };
        let is_attacked =
            |cell| self.after(&MoveDetails::quiet(Some(from), cell, piece)).is_attacked(cell);
        let is_barred = rules.piece(piece).is_royal
            && (span(from, to).any(is_attacked) || self.after(&chosen).is_attacked(to));
        (!is_barred).then_some(chosen)
    }

    pub(super) fn after(&self, chosen: &MoveDetails) -> Self {
        let (rules, board) = (self.rules(), &self.rules().board);
        let mut next = self.clone();
        let now = &mut next.now;
        let is_pass = chosen.origin == Some(chosen.destination) && chosen.removed.is_empty();
        let partner = chosen.partner.map(|(from, to)| (from, to, self.at(from)));
        for cell in chosen
            .origin
            .iter()
            .chain(&chosen.removed)
            .chain([&chosen.destination])
            .copied()
            .chain(partner.map(|(from, ..)| from))
        {
            now.cells[board.index(cell)] = None;
            now.unmoved.set(cell, is_pass && self.now.unmoved.has(cell));
        }
        now.cells[board.index(chosen.destination)] =
            Some(Occupant { player: now.turn, piece: chosen.piece });
        if let Some((_, to, occupant)) = partner {
            now.cells[board.index(to)] = occupant;
        }
        now.trails.retain(|trail| !chosen.removed.contains(&trail.crosser));
        if !chosen.crossed.is_empty() {
            now.trails.push(Trail { crosser: chosen.destination, crossed: chosen.crossed.clone() });
            now.trails.sort();
        }
        next.pass_turn();

        if rules.has_clock() {
            let moved = chosen.origin.and_then(|origin| self.at(origin));
            let is_quiet = chosen.removed.is_empty()
                && moved.is_some_and(|moved| rules.piece(moved.piece).promotions.is_empty());
            let clock = &mut next.now.clock;
            clock.quiet_moves = if is_quiet { clock.quiet_moves.saturating_add(1) } else { 0 };
            clock.round = clock.round.saturating_add((next.now.turn == 0).into());
        }
        next
    }

    /// A trail lasts until its owner's turn comes round.
    pub(super) fn pass_turn(&mut self) {
        let (board, now) = (&self.game.0.board, &mut self.now);
        now.turn = (now.turn + 1) % self.game.0.player_count();
        let Snapshot { cells, turn, trails, .. } = now;
        trails
            .retain(|trail| cells[board.index(trail.crosser)].is_some_and(|of| of.player != *turn));
    }

    pub(super) fn without_dead_rights(mut self) -> Self {
        let (rules, unmoved) = (self.rules(), &self.now.unmoved);
        let live = rules
            .castles
            .iter()
            .map(|castle| [castle.from, castle.partner_from])
            .filter(|pair| pair.iter().all(|&cell| unmoved.has(cell)));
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
        if state.rules().player_count() == 2 && !state.now.trails.is_empty() {
            let mut plain = state.clone();
            plain.now.trails.clear();
            if plain.legal() == state.legal() {
                return plain;
            }
        }
        state
    }
}
