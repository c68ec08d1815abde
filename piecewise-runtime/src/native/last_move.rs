//! The latest move, as the rules that follow it see it.

use super::{Cells, Grid, Group, Pieces, Ply};
use crate::engine::{self, Mover, Snapshot, visiting_order};

/// See [`engine::LastMove`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LastMove<C, const PLAYERS: usize, const PLANES: usize> {
    pub origins: C,
    pub mover: C,
    pub piece: u8,
    pub was_unmoved: bool,
    pub victims: Pieces<C, PLAYERS, PLANES>,
    pub pending: C,
}

impl<C: Cells, const PLAYERS: usize, const PLANES: usize> LastMove<C, PLAYERS, PLANES> {
    pub const NONE: Self = Self {
        origins: C::NONE,
        mover: C::NONE,
        piece: 0,
        was_unmoved: false,
        victims: Pieces::NONE,
        pending: C::NONE,
    };

    /// What `ply` does among `pieces`. A partner in castling is left to the caller.
    #[inline]
    pub fn of(pieces: &Pieces<C, PLAYERS, PLANES>, unmoved: C, ply: Ply<C>) -> Self {
        let (origins, piece) = if ply.from == Group::HAND {
            (C::NONE, ply.piece)
        } else {
            (C::only(ply.from), pieces.piece(ply.from))
        };
        let (mover, victims) = (C::only(ply.to), pieces.within(ply.taken()));
        if ply.loses_mover() {
            return Self { origins, victims, ..Self::NONE };
        }
        Self {
            origins,
            mover,
            piece,
            was_unmoved: (origins & unmoved).any(),
            victims,
            pending: C::NONE,
        }
    }

    pub fn restore(grid: &Grid, snapshot: &Snapshot) -> Self {
        let engine::LastMove { origins, mover, victims, pending } = &snapshot.last_move;
        let mut fallen = Snapshot { turn: snapshot.turn, ..Snapshot::empty(&grid.board) };
        victims.iter().for_each(|&(cell, of)| fallen.cells[grid.board.index(cell)] = Some(of));
        let [origins, pending] =
            [origins, pending].map(|cells| grid.set(&cells.iter().copied().collect()));
        let last_move =
            Self { origins, pending, victims: Pieces::restore(grid, &fallen), ..Self::NONE };
        mover.map_or(last_move, |Mover { cell, piece, was_unmoved }| Self {
            mover: grid.only(cell),
            piece,
            was_unmoved,
            ..last_move
        })
    }

    pub fn plain(&self, grid: &Grid, turn: u8) -> engine::LastMove {
        let mover =
            |bit| Mover { cell: grid.cell(bit), piece: self.piece, was_unmoved: self.was_unmoved };
        engine::LastMove {
            origins: grid.list(self.origins),
            mover: self.mover.bits().next().map(mover),
            victims: self.victims.snapshot(grid, turn).pieces(&grid.board).collect(),
            pending: grid.list(self.pending),
        }
    }

    fn order(&self, grid: &Grid, bit: u32) -> impl Ord + use<C, PLAYERS, PLANES> {
        visiting_order(self.origins.bits().next().map(|origin| grid.cell(origin)), grid.cell(bit))
    }

    /// The victim that `each` has come to.
    pub fn current(&self, grid: &Grid) -> C {
        self.pending.bits().min_by_key(|&bit| self.order(grid, bit)).map_or(C::NONE, C::only)
    }

    /// Notes that the mover has been removed, and puts back the victims that it had not come to.
    pub fn lose_mover(&mut self, grid: &Grid, pieces: &mut Pieces<C, PLAYERS, PLANES>) {
        let current = self.current(grid);
        if current.any() {
            let reached = self.order(grid, current.lowest());
            let later =
                self.victims.occupied().bits().filter(|&bit| self.order(grid, bit) > reached);
            let spared = later.fold(C::NONE, |spared, bit| spared | C::only(bit));
            pieces.add(&self.victims.within(spared & !pieces.occupied()));
            self.victims = self.victims.within(!spared);
        }
        *self =
            Self { origins: self.origins, victims: self.victims, pending: current, ..Self::NONE };
    }
}
