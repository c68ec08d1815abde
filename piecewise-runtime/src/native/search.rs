//! Makes every generated state [`Searchable`].

use super::cpu::with_cpu;
use super::playout::{has_no_move, random_step};
use super::{Anyone, Cells, Group, Native};
use crate::Cell;
use crate::engine::{Engine, MoveSummary, Occupant, Rng, Searchable, SmallVec, Verdict};

impl<G: Native> Searchable for G {
    #[inline]
    fn advance(&self, action: &G::Move) -> Self {
        Native::apply::<Anyone>(self, G::unpack(*action))
    }

    #[inline]
    fn random_step(&self, rng: &mut Rng) -> Option<Self> {
        with_cpu!(cpu => random_step(cpu, *self, rng))
    }

    #[inline]
    fn survey(&self, moves: &mut SmallVec<<G as Native>::Room>) -> Option<Verdict> {
        self.fill(moves);
        Native::verdict(self, || moves.is_empty() && with_cpu!(cpu => has_no_move(cpu, *self)))
    }

    #[inline]
    fn values(&self) -> &[u8] {
        Native::values(self)
    }

    #[inline]
    fn each_piece(&self, mut visit: impl FnMut(Cell, Occupant)) {
        for bit in self.occupied().bits() {
            if let Some(occupant) = Native::occupant(self, bit) {
                visit(G::GRID.cell(bit), occupant);
            }
        }
    }

    #[inline]
    fn summary(&self, action: &G::Move, victim: impl FnMut(Occupant)) -> MoveSummary {
        let ply = G::unpack(*action);
        if ply.from == Group::ANSWER {
            return MoveSummary::ANSWER;
        }
        ply.victims.bits().filter_map(|bit| Native::occupant(self, bit)).for_each(victim);
        let mover = (ply.from != Group::HAND).then(|| Native::occupant(self, ply.from)).flatten();
        MoveSummary {
            mover: mover.map(|of| of.piece),
            piece: ply.piece,
            destination: G::GRID.cell(ply.to),
            is_answer: false,
        }
    }
}
