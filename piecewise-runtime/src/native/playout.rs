//! Plays random games without listing moves.

use core::hint::select_unpredictable;

use super::perft::count;
use super::{Anyone, Cells, Cpu, Group, Native, Ply, Side, Sink, with_side};
use crate::Playouts;
use crate::engine::{MAX_PLIES, Rng};

/// Plays `games` random games with the instructions of `cpu`.
pub fn playouts_on<G: Native>(cpu: impl Cpu, start: &G, games: u64, rng: Rng) -> Playouts {
    with_side!(G, start, S => batch::<G, S<G>>(cpu, *start, games, rng))
}

fn batch<G: Native, S: Side>(cpu: impl Cpu, start: G, games: u64, mut rng: Rng) -> Playouts {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut tally = Playouts::default();
            for _ in 0..games {
                let mut game = Playout { state: start, plies: 0, is_stuck: false };
                while game.advance::<S>(cpu, &mut rng)
                    && game.advance::<S::Next>(cpu, &mut rng)
                    && game.plies < MAX_PLIES
                {}
                let Playout { state, plies, is_stuck } = game;
                let verdict = state.verdict(
                    #[inline(always)]
                    move || is_stuck || has_no_move(cpu, state),
                );
                tally.record(plies, verdict.map(|verdict| verdict.outcome));
            }
            tally
        },
    )
}

#[inline(never)]
fn has_no_move<G: Native>(cpu: impl Cpu, state: G) -> bool {
    count::<G, Anyone>(cpu, &state) == 0
}

struct Playout<G> {
    state: G,
    plies: u32,
    is_stuck: bool,
}

impl<G: Native> Playout<G> {
    /// Makes a random move, or returns false if the game is over.
    #[inline(always)]
    fn advance<S: Side>(&mut self, cpu: impl Cpu, rng: &mut Rng) -> bool {
        let state = self.state;
        if state.is_decided::<S>() || state.is_adjudicated() {
            return false;
        }
        // Apart, so that the common pick stays in registers when a chain's is lent out.
        let (mut compulsory, mut ordinary) = (Pick::new(rng), Pick::new(rng));
        if state.compulsory::<S>(cpu, &mut compulsory) {
            self.state = compulsory.play::<G, S>(cpu, &state, rng);
        } else {
            state.ordinary::<S>(cpu, &mut ordinary);
            if ordinary.total == 0 {
                self.is_stuck = true;
                return false;
            }
            self.state = ordinary.play::<G, S>(cpu, &state, rng);
        }
        self.plies += 1;
        true
    }
}

/// Reservoir sampling by sets: a set of `n` moves replaces the pick with chance `n / total`.
struct Pick<C> {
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
    fn new(rng: &Rng) -> Self {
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

    /// Plays the pick, and hands the generator back.
    #[inline(always)]
    fn play<G: Native<Cells = C>, S: Side>(self, cpu: impl Cpu, state: &G, rng: &mut Rng) -> G {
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
