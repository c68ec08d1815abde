//! Chooses a move uniformly, without listing the moves.

use core::hint::select_unpredictable;

use super::{Cells, Cpu, Group, Native, Ply, Side, Sink};
use crate::engine::Rng;

/// The multiplier of Steele and Vigna's 64-bit multiplicative generator.
const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;

/// A generator that costs one multiplication. Each game seeds it afresh, and only its top bits count.
#[derive(Clone, Copy)]
pub struct Dice(u64);

impl Dice {
    #[inline(always)]
    pub fn new(rng: &mut Rng) -> Self {
        Self(rng.word() | 1)
    }

    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        let rank = (u128::from(self.0) * u128::from(bound)) >> 64;
        self.0 = self.0.wrapping_mul(MULTIPLIER);
        rank as u32
    }
}

/// Reservoir sampling by sets: a set of `n` moves replaces the pick with chance `n / total`.
#[derive(Clone, Copy)]
pub struct Pick<C> {
    pub dice: Dice,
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

/// A move as it was offered.
pub enum Picked<C> {
    /// A group, and a destination.
    Member(Group, u32),
    Single(Ply<C>),
}

impl<C: Cells> Pick<C> {
    #[inline(always)]
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            total: 0,
            group: 0,
            targets: C::NONE,
            rank: 0,
            single: Ply::quiet(0, 0, 0),
            is_single: false,
            is_first: true,
        }
    }

    /// As if it were new. The first offer replaces the rest.
    #[inline(always)]
    pub fn restart(&mut self, dice: Dice) {
        (self.dice, self.total, self.is_first) = (dice, 0, true);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    /// Counts `size` more moves, and draws one of all so far.
    #[inline(always)]
    fn draw_with(&mut self, size: u32) -> u32 {
        self.total += size;
        self.dice.below(self.total)
    }

    /// How many moves it has been offered.
    #[inline(always)]
    pub fn total(&self) -> u32 {
        self.total
    }

    /// With no pick, the result is meaningless.
    #[inline(always)]
    pub fn picked(&self, cpu: impl Cpu) -> Picked<C> {
        if self.is_single {
            Picked::Single(self.single)
        } else {
            Picked::Member(self.group, self.targets.nth(cpu, self.rank))
        }
    }

    #[inline(always)]
    pub(super) fn play<G: Native<Cells = C>, S: Side>(self, cpu: impl Cpu, state: &G) -> G {
        let ply = match self.picked(cpu) {
            Picked::Single(ply) => ply,
            Picked::Member(group, to) => state.member::<S>(group, to),
        };
        state.apply::<S>(cpu, ply)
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

    #[inline(always)]
    fn lend<R>(&mut self, offer: impl FnOnce(&mut Self) -> R) -> R {
        let mut copy = *self;
        let result = offer(&mut copy);
        *self = copy;
        result
    }
}
