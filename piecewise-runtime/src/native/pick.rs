//! Chooses a move uniformly, without listing the moves.

use core::hint::select_unpredictable;

use super::{Cells, Cpu, Group, Native, Ply, Side, Sink};
use crate::engine::Rng;

/// Reservoir sampling by sets: a set of `n` moves replaces the pick with chance `n / total`.
pub(super) struct Pick<C> {
    rng: Rng,
    total: u32,
    group: Group,
    targets: C,
    /// Which of `targets` is picked.
    rank: u32,
    /// The pick, if it came alone and not in a set.
    single: Ply<C>,
    is_single: bool,
    is_first: bool,
}

impl<C: Cells> Pick<C> {
    #[inline(always)]
    pub fn new(rng: &Rng) -> Self {
        Self {
            rng: rng.clone(),
            total: 0,
            group: Group::placing(0),
            targets: C::NONE,
            rank: 0,
            single: Ply::quiet(0, 0, 0),
            is_single: false,
            is_first: true,
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Plays the pick, and hands the generator back. With no pick, the result is meaningless.
    #[inline(always)]
    pub fn play<G: Native<Cells = C>, S: Side>(self, cpu: impl Cpu, state: &G, rng: &mut Rng) -> G {
        *rng = self.rng;
        state.apply::<S>(if self.is_single {
            self.single
        } else {
            state.expand::<S>(self.group, self.targets.nth(cpu, self.rank))
        })
    }
}

impl<C: Cells> Sink<C> for Pick<C> {
    #[inline(always)]
    fn set(&mut self, group: Group, targets: C) {
        let size = targets.count();
        self.total += size;
        let rank = self.rng.below(self.total);
        let replaces = self.is_first || rank < size;
        self.group = select_unpredictable(replaces, group, self.group);
        self.targets = select_unpredictable(replaces, targets, self.targets);
        self.rank = select_unpredictable(replaces, rank, self.rank);
        self.is_single &= !replaces;
        self.is_first = false;
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        self.total += 1;
        let replaces = self.rng.below(self.total) == 0;
        self.single = select_unpredictable(replaces, ply, self.single);
        self.is_single |= replaces;
        self.is_first = false;
    }
}
