//! The cells that the latest moves crossed, which en passant asks about.

use alloc::vec::Vec;

use super::{Cells, Grid, Ply};
use crate::engine::{Snapshot, Trail};

/// One trail for each player whose turn it is not, the latest first. Where a turn can go on after a
/// move, the last is that of the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trails<C, const N: usize> {
    pub crossed: [C; N],
    /// The bit of each crosser, or 0 if it crossed nothing.
    crossers: [u16; N],
}

impl<C: Cells, const N: usize> Trails<C, N> {
    pub const NONE: Self = Self { crossed: [C::NONE; N], crossers: [0; N] };

    pub fn restore(grid: &Grid, snapshot: &Snapshot, players: usize) -> Self {
        let mut trails = Self::NONE;
        for Trail { crosser, crossed } in &snapshot.trails {
            if let (Some(of), Some(bit)) =
                (snapshot.cells[grid.board.index(*crosser)], grid.bit(*crosser))
            {
                let age =
                    (usize::from(snapshot.turn) + players - 1 - usize::from(of.player)) % players;
                trails.crossed[age] = grid.set(&crossed.iter().copied().collect());
                trails.crossers[age] = bit as u16;
            }
        }
        trails
    }

    pub fn list(&self, grid: &Grid) -> Vec<Trail> {
        let ages = (0..N).filter(|&age| self.crossed[age].any());
        let trail = |age: usize| Trail {
            crosser: grid.cell(self.crossers[age].into()),
            crossed: grid.list(self.crossed[age]),
        };
        let mut trails: Vec<Trail> = ages.map(trail).collect();
        trails.sort();
        trails
    }

    #[inline(always)]
    pub fn store(&self, put: &mut impl FnMut(C)) {
        for age in 0..N {
            put(self.crossed[age]);
            put(C::from_words(|_| self.crossers[age].into()));
        }
    }

    #[inline(always)]
    pub fn load(take: &mut impl FnMut() -> C) -> Self {
        let mut trails = Self::NONE;
        for age in 0..N {
            (trails.crossed[age], trails.crossers[age]) = (take(), take().word(0) as u16);
        }
        trails
    }

    /// Every cell that is on a trail.
    #[inline(always)]
    pub fn all(&self) -> C {
        let mut all = C::NONE;
        for age in 0..N {
            all |= self.crossed[age];
        }
        all
    }

    /// The pieces whose trails hold `bit`.
    #[inline]
    pub fn crossers(&self, bit: u32) -> C {
        (0..N).fold(C::NONE, |all, age| {
            all | C::only(self.crossers[age].into()).when(self.crossed[age].has(bit))
        })
    }

    /// Drops the trails of the pieces on `cells`.
    #[inline(always)]
    pub fn lose(&mut self, cells: C) {
        for age in 0..N {
            if cells.has(self.crossers[age].into()) {
                self.clear(age);
            }
        }
    }

    #[inline(always)]
    pub fn clear(&mut self, age: usize) {
        (self.crossed[age], self.crossers[age]) = (C::NONE, 0);
    }

    /// Adds the trail of `ply`, if it has one, as that of the player whose turn it is.
    #[inline(always)]
    pub fn mark(&mut self, ply: Ply<C>) {
        if ply.crossed.any() {
            (self.crossed[N - 1], self.crossers[N - 1]) = (ply.crossed, ply.to as u16);
        }
    }

    /// Ends a turn after [`mark`](Self::mark).
    #[inline(always)]
    pub fn pass_turn(&mut self) {
        let Self { crossed, crossers } = *self;
        for age in 0..N {
            (self.crossed[(age + 1) % N], self.crossers[(age + 1) % N]) =
                (crossed[age], crossers[age]);
        }
        self.clear(N - 1);
    }

    /// Ends a turn of one move: adds the trail of `ply`, and drops the oldest and those of its victims.
    #[inline(always)]
    pub fn record(&mut self, ply: Ply<C>) {
        for age in (1..N).rev() {
            let survives = !ply.victims.has(self.crossers[age - 1].into());
            self.crossed[age] = self.crossed[age - 1].when(survives);
            self.crossers[age] = self.crossers[age - 1].when(survives);
        }
        self.crossed[0] = ply.crossed;
        self.crossers[0] = (ply.to as u16).when(ply.crossed.any());
    }
}
