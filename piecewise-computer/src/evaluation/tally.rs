//! Goes through every term of a position, for a sum or for a list that training fits.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::native::Cells;

use super::Sketch;
use super::lines::Lines;
use super::pieces::Stance;
use super::runners::Formation;
use super::scene::Scene;
use super::terms::{OPENING, PARTS, Term, Weight};
use super::terrain::Terrain;

pub trait Tally {
    /// What follows counts so many times.
    fn turn_to(&mut self, factor: i32);
    fn add(&mut self, weight: usize, amount: i32);

    /// The difference of two of these stands for all that was added between them.
    #[inline(always)]
    fn so_far(&self) -> i64 {
        0
    }

    /// Adds such a difference, if it can.
    #[inline(always)]
    fn add_again(&mut self, _: i64) -> bool {
        false
    }

    #[inline(always)]
    fn add_all<const N: usize>(&mut self, first: usize, amounts: [i32; N]) {
        for (index, amount) in amounts.into_iter().enumerate() {
            self.add(first + index, amount);
        }
    }
}

/// Both halves of a weight in one number, so that one addition serves.
pub fn packed([opening, ending]: Weight) -> i64 {
    i64::from(opening) + (i64::from(ending) << 32)
}

/// The value of such a number at some phase, in hundredths of a pawn.
#[inline(always)]
pub fn tapered(packed: i64, phase: i32) -> i32 {
    let (opening, ending) = (i64::from(packed as i32), packed.wrapping_add(1 << 31) >> 32);
    ((opening * i64::from(phase) + ending * i64::from(OPENING - phase))
        / i64::from(OPENING * PARTS)) as i32
}

pub struct Sum<'a> {
    weights: &'a [i64],
    part: i64,
    factor: i32,
    pub total: i64,
}

impl<'a> Sum<'a> {
    #[inline(always)]
    pub fn new(weights: &'a [i64]) -> Self {
        Self { weights, part: 0, factor: 0, total: 0 }
    }
}

impl Tally for Sum<'_> {
    #[inline(always)]
    fn so_far(&self) -> i64 {
        self.part
    }

    #[inline(always)]
    fn add_again(&mut self, sum: i64) -> bool {
        self.part = self.part.wrapping_add(sum);
        true
    }

    #[inline(always)]
    fn add_all<const N: usize>(&mut self, first: usize, amounts: [i32; N]) {
        for (weight, amount) in self.weights[first..first + N].iter().zip(amounts) {
            self.part = self.part.wrapping_add(weight.wrapping_mul(amount.into()));
        }
    }
    #[inline(always)]
    fn turn_to(&mut self, factor: i32) {
        self.total = self.total.wrapping_add(self.part.wrapping_mul(self.factor.into()));
        (self.part, self.factor) = (0, factor);
    }

    #[inline(always)]
    fn add(&mut self, weight: usize, amount: i32) {
        self.part = self.part.wrapping_add(self.weights[weight].wrapping_mul(amount.into()));
    }
}

/// What was worked out for the position before, and may still hold.
pub struct Memo<C> {
    /// For each troop, and for each player.
    pub stances: Vec<Stance<C>>,
    pub formations: Vec<Formation<C>>,
}

impl<C: Cells> Memo<C> {
    pub fn new(terrain: &Terrain<C>) -> Self {
        let players = terrain.troops.len();
        Self {
            stances: vec![Stance::NONE; players * terrain.character.kinds.len()],
            formations: vec![Formation::new(); players],
        }
    }
}

pub struct Count<'a, C, T> {
    pub memo: &'a mut Memo<C>,
    pub terrain: &'a Terrain<C>,
    pub scene: &'a mut Scene<C>,
    pub sketch: &'a Sketch,
    pub tally: T,
    /// False if the weights of [`Term::Contact`] are all 0, since it takes long to count.
    pub has_contact: bool,
}

impl<C: Cells, T: Tally> Count<'_, C, T> {
    /// The first camp counts once for each team that is against it, and the second counts against it.
    #[inline(always)]
    pub fn all(&mut self, mut lines: Option<&mut Lines<C>>) {
        let (terrain, players) = (self.terrain, self.terrain.troops.len());
        self.scene.read(terrain, self.sketch);
        let factors = [self.sketch.rivals, -1];
        for (player, formation) in self.memo.formations.iter_mut().enumerate() {
            let camp = self.scene.camp(player);
            formation.follow(
                &terrain.views[player],
                [self.scene.runners[camp], self.scene.runners[1 - camp]],
            );
        }
        for are_runners in [true, false] {
            for player in 0..players {
                self.tally.turn_to(factors[self.scene.camp(player)]);
                self.troops(player, are_runners);
            }
        }
        lines.iter_mut().for_each(|lines| lines.follow(self.scene.camps));
        for player in 0..players {
            let camp = self.scene.camp(player);
            self.tally.turn_to(factors[camp]);
            self.prospects(player);
            if terrain.layout.has(Term::Assault) {
                self.assault(player);
            }
            self.counters(player);
            self.standing(player);
            if let Some(lines) = &lines {
                let (first, is_moving) =
                    (terrain.layout.at(Term::Lines, 0), player == self.scene.turn);
                self.scene.can_win[camp] |=
                    lines.count(&mut self.tally, first, [player, camp], is_moving);
            }
        }
        if terrain.character.is_territorial {
            self.tally.turn_to(factors[self.scene.camp(0)]);
            self.territory();
        }
        self.tally.turn_to(0);
    }
}
