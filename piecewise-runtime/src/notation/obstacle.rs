//! Finds what keeps a piece from a cell.
//!
//! Notations know no rules, and a guess would often be untrue: a king that is sent across the board
//! would be in check there, but that is not why it cannot go. So each suspect is taken out of the
//! position in turn, and is blamed only if the move is then legal.

use alloc::vec::Vec;

use super::choices::Choices;
use crate::board::Cell;
use crate::facts::Castle;
use crate::limits::within_limits;
use crate::occupant::Occupant;
use crate::snapshot::Snapshot;

pub(super) enum Obstacle {
    Check,
    /// The piece on the target, which cannot be taken.
    Taken,
    /// The first piece on the way.
    Blocker(Cell),
    /// No one piece, but the move is legal once the board is cleared.
    Others,
}

impl Choices<'_> {
    /// Why the mover's piece on `origin` cannot go to `target`, if it could but for one thing.
    pub(super) fn obstacle(&self, origin: Cell, target: Cell) -> Option<Obstacle> {
        let way: Vec<Cell> = self.pieces_between(origin, target).collect();
        let without = |cells: &[Cell]| {
            let is_royal = |&cell: &Cell| self.occupant(cell).is_some_and(|of| self.is_royal(of));
            !cells.iter().any(is_royal) && self.could_go(origin, target, cells, None)
        };
        // Fewer pieces can mean more chains.
        let search = || {
            if self.would_be_check(origin, target) {
                Some(Obstacle::Check)
            } else if self.occupant(target).is_some() && origin != target && without(&[target]) {
                Some(Obstacle::Taken)
            } else if let Some(&cell) = way.first().filter(|_| without(&way)) {
                Some(Obstacle::Blocker(cell))
            } else {
                self.could_go_alone(origin, target).then_some(Obstacle::Others)
            }
        };
        within_limits(search).ok()?
    }

    /// Whether the move is legal with no other piece but the royals, once one of the enemy's stands
    /// elsewhere if need be.
    fn could_go_alone(&self, origin: Cell, target: Cell) -> bool {
        let board = &self.game.board;
        let (royals, others): (Vec<_>, Vec<_>) = (self.snapshot.pieces(board))
            .filter(|&(cell, _)| cell != origin)
            .partition(|&(_, of)| self.is_royal(of));
        let others: Vec<Cell> = others.into_iter().map(|(cell, _)| cell).collect();
        let alone = self.replaced(&self.snapshot, &others, None);
        let enemy = royals.iter().find(|(_, of)| of.player != self.snapshot.turn);
        let mut shifted = enemy.into_iter().flat_map(|&(home, royal)| {
            let lifted = self.replaced(&alone, &[home], None);
            let is_free = |&cell: &Cell| cell != target && alone.cells[board.index(cell)].is_none();
            board
                .cells()
                .filter(is_free)
                .map(move |cell| self.replaced(&lifted, &[cell], Some(royal)))
        });
        self.can_go_in(&alone, origin, target)
            || shifted.any(|it| self.can_go_in(&it, origin, target))
    }

    /// The pieces on the straight line between two cells, from `origin` on.
    pub(super) fn pieces_between(&self, origin: Cell, target: Cell) -> impl Iterator<Item = Cell> {
        let [down, right] =
            [target.row as i8 - origin.row as i8, target.column as i8 - origin.column as i8];
        let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
        let step =
            move |&cell: &Cell| self.game.board.flat().offset(cell, down.signum(), right.signum());
        let line = core::iter::successors(is_straight.then_some(origin), step);
        line.take_while(move |&cell| cell != target)
            .skip(1)
            .filter(|&cell| self.occupant(cell).is_some())
    }

    /// Whether a piece that castles would be in check on `cell`, with no other royal to spare it.
    pub(super) fn is_unsafe_castling(&self, castle: &Castle, cell: Cell) -> bool {
        let after = self.moved(castle.from, cell);
        let is_spare = |&(other, of): &(Cell, Occupant)| {
            other != cell && of.player == castle.player && self.is_royal(of)
        };
        let is_royal = self.occupant(castle.from).is_some_and(|of| self.is_royal(of));
        let spares = after.pieces(&self.game.board).filter(is_spare).map(|(cell, _)| cell);
        let spares: Vec<Cell> = spares.filter(|_| is_royal).collect();
        let mut alone = self.replaced(&after, &spares, self.harmless());
        if cell == castle.to && cell != castle.partner_from {
            alone = self.replaced(&alone, &[castle.partner_from], None);
            alone = self.replaced(&alone, &[castle.partner_to], self.occupant(castle.partner_from));
        }
        (is_royal || cell == castle.to) && self.probe.check_in(&alone)
    }

    /// A piece of the mover's that is not royal.
    fn harmless(&self) -> Option<Occupant> {
        let player = self.snapshot.turn;
        let mut types = (0..self.game.pieces.len() as u8).map(|piece| Occupant { player, piece });
        types.find(|&of| !self.is_royal(of))
    }

    /// Whether the move would leave a check, and is legal once those who give it are disarmed.
    fn would_be_check(&self, origin: Cell, target: Cell) -> bool {
        let turn = self.snapshot.turn;
        let is_own = self.occupant(target).is_some_and(|of| of.player == turn) && origin != target;
        let after = self.moved(origin, target);
        if is_own || !self.probe.check_in(&after) {
            return false;
        }
        // An enemy is disarmed by becoming a piece of the mover's, which still stands in the way.
        let harmless = self.harmless();
        let enemies = after.pieces(&self.game.board).filter(|(_, of)| of.player != turn);
        let mut checkers: Vec<Cell> = enemies.map(|(cell, _)| cell).collect();
        for index in (0..checkers.len()).rev() {
            let cell = checkers.remove(index);
            if self.probe.check_in(&self.replaced(&after, &checkers, harmless)) {
                checkers.insert(index, cell);
            }
        }
        self.could_go(origin, target, &checkers, harmless)
    }

    /// Whether the move is legal with `stand_in` on each of `cells`.
    fn could_go(&self, from: Cell, to: Cell, cells: &[Cell], stand_in: Option<Occupant>) -> bool {
        self.can_go_in(&self.replaced(&self.snapshot, cells, stand_in), from, to)
    }

    fn can_go_in(&self, snapshot: &Snapshot, from: Cell, to: Cell) -> bool {
        let moves = self.probe.moves_in(snapshot);
        moves.iter().any(|chosen| (chosen.origin, chosen.destination) == (Some(from), to))
    }

    fn moved(&self, origin: Cell, target: Cell) -> Snapshot {
        let lifted = self.replaced(&self.snapshot, &[origin], None);
        Snapshot { trails: Vec::new(), ..self.replaced(&lifted, &[target], self.occupant(origin)) }
    }

    fn replaced(&self, start: &Snapshot, cells: &[Cell], stand_in: Option<Occupant>) -> Snapshot {
        let mut snapshot = start.clone();
        for &cell in cells {
            snapshot.cells[self.game.board.index(cell)] = stand_in;
            snapshot.unmoved.set(cell, false);
        }
        snapshot.trails.retain(|trail| !cells.contains(&trail.crosser));
        snapshot
    }

    fn is_royal(&self, of: Occupant) -> bool {
        self.game.piece_facts(of.piece).is_royal
    }
}
