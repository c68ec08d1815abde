//! Chooses a move uniformly, without listing the moves.

use core::hint::select_unpredictable;

use super::{Cells, Cpu, Group, Native, Ply, Side, Sink};

/// The multiplier of Steele and Vigna's 64-bit multiplicative generator.
const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;

/// Reservoir sampling by sets: a set of `n` moves replaces the pick with chance `n / total`.
pub(super) struct Pick<C> {
    /// The state of a generator that costs one multiplication, and is seeded afresh for each move.
    draw: u64,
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
    pub fn new(seed: u64) -> Self {
        Self {
            draw: seed | 1,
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

    /// Counts `size` more moves, and draws one of all so far.
    #[inline(always)]
    fn draw_with(&mut self, size: u32) -> u32 {
        self.total += size;
        let rank = ((self.draw >> 32) * u64::from(self.total)) >> 32;
        self.draw = self.draw.wrapping_mul(MULTIPLIER);
        rank as u32
    }

    /// Plays the pick. With no pick, the result is meaningless.
    #[inline(always)]
    pub fn play<G: Native<Cells = C>, S: Side>(self, cpu: impl Cpu, state: &G) -> G {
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
        let rank = self.draw_with(size);
        let replaces = self.is_first || rank < size;
        self.group = select_unpredictable(replaces, group, self.group);
        self.targets = select_unpredictable(replaces, targets, self.targets);
        self.rank = select_unpredictable(replaces, rank, self.rank);
        self.is_single &= !replaces;
        self.is_first = false;
    }

    #[inline(always)]
    fn one(&mut self, ply: Ply<C>) {
        let replaces = self.draw_with(1) == 0;
        self.single = select_unpredictable(replaces, ply, self.single);
        self.is_single |= replaces;
        self.is_first = false;
    }
}
