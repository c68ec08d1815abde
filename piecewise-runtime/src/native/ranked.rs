//! Compulsory captures in general: gather them, and keep the best.

use smallvec::SmallVec;

use super::{Anyone, Cells, Group, Native, Ply, Sink};
use crate::engine::CaptureRule;

/// The captures that the game's rule ranks highest.
pub struct Ranked<'a, G: Native> {
    state: &'a G,
    rule: CaptureRule,
    plies: SmallVec<[Ply<G::Cells>; 32]>,
    rank: u32,
}

impl<'a, G: Native> Ranked<'a, G> {
    #[inline(always)]
    pub fn new(state: &'a G, rule: CaptureRule) -> Self {
        Self { state, rule, plies: SmallVec::new(), rank: 1 }
    }

    /// Offers the captures, and tells whether there were any.
    #[inline(always)]
    pub fn pass_on(&self, sink: &mut impl Sink<G::Cells>) -> bool {
        for &ply in &self.plies {
            sink.one(ply);
        }
        !self.plies.is_empty()
    }
}

impl<G: Native> Sink<G::Cells> for Ranked<'_, G> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: G::Cells) {
        for to in targets.bits() {
            self.one(self.state.expand::<Anyone>(group, to));
        }
    }

    #[inline(never)]
    fn one(&mut self, ply: Ply<G::Cells>) {
        let taken = ply.taken();
        let rank =
            if self.rule == CaptureRule::Longest { taken.count() } else { taken.any().into() };
        if rank > self.rank {
            self.plies.clear();
            self.rank = rank;
        }
        if rank == self.rank {
            self.plies.push(ply);
        }
    }
}
