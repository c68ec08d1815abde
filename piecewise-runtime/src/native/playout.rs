//! Plays random games without listing moves.

use super::pick::{Dice, Pick};
use super::{Anyone, Cpu, Native, Side, with_side};
use crate::engine::{MAX_PLIES, Rng};
use crate::{Outcome, Playouts};

/// How many random moves are made between two chances to stop.
pub const STRETCH: u32 = 32;

/// Plays `games` random games with the instructions of `cpu`.
pub fn playouts_on<G: Native>(cpu: impl Cpu, start: &G, games: u64, rng: Rng) -> Playouts {
    if const { G::ALIGNMENT.is_some() }
        && let Some(tally) =
            G::ALIGNMENT.and_then(|rules| rules.play(cpu, start, games, rng.clone()))
    {
        return tally;
    }
    with_side!(G, start, S => batch::<G, S<G>>(cpu, *start, games, rng))
}

fn batch<G: Native, S: Side>(cpu: impl Cpu, start: G, games: u64, rng: Rng) -> Playouts {
    cpu.enter(
        #[inline(always)]
        move || {
            let (mut tally, mut rng) = (Playouts::default(), rng);
            for _ in 0..games {
                let mut game = Playout::new(start, &mut rng);
                while game.advance::<S>(cpu)
                    && game.advance::<S::Next>(cpu)
                    && game.plies < MAX_PLIES
                {}
                tally.record(game.plies, game.outcome(cpu));
            }
            tally
        },
    )
}

/// The length and the outcome of a random game of up to `most` moves, unless `stops` says so first.
pub(super) fn random_game<G: Native>(
    cpu: impl Cpu,
    start: G,
    rng: &mut Rng,
    most: u32,
    stops: &mut impl FnMut() -> bool,
) -> Option<(u32, Option<Outcome<u8>>)> {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut game = Playout::new(start, rng);
            while game.plies < most && game.advance::<Anyone>(cpu) {
                if game.plies % STRETCH == 1 && stops() {
                    return None;
                }
            }
            Some((game.plies, game.outcome(cpu)))
        },
    )
}

/// Whether the pieces have no move, whether or not the game is decided.
#[inline(always)]
pub(super) fn has_no_move<G: Native>(cpu: impl Cpu, state: G) -> bool {
    cpu.call(
        #[inline(always)]
        move || {
            let mut has_move = false;
            state.generate::<Anyone>(cpu, &mut has_move);
            !has_move
        },
    )
}

struct Playout<G> {
    state: G,
    dice: Dice,
    plies: u32,
    is_stuck: bool,
}

impl<G: Native> Playout<G> {
    #[inline(always)]
    fn new(state: G, rng: &mut Rng) -> Self {
        Self { state, dice: Dice::new(rng), plies: 0, is_stuck: false }
    }

    #[inline(always)]
    fn outcome(&self, cpu: impl Cpu) -> Option<Outcome<u8>> {
        let verdict = self.state.judged(cpu, self.is_stuck || has_no_move(cpu, self.state));
        verdict.map(|verdict| verdict.outcome)
    }

    /// Makes a random move, or returns false if the game is over.
    #[inline(always)]
    fn advance<S: Side>(&mut self, cpu: impl Cpu) -> bool {
        let state = self.state;
        if state.is_decided::<S>(cpu) || state.is_adjudicated::<S>(cpu) {
            return false;
        }
        // Apart, so that each is compiled for its own kinds of move.
        let (mut compulsory, mut ordinary) = (Pick::new(self.dice), Pick::new(self.dice));
        if state.compulsory::<S>(cpu, &mut compulsory) {
            (self.state, self.dice) = (compulsory.play::<G, S>(cpu, &state), compulsory.dice);
        } else {
            state.ordinary::<S>(cpu, &mut ordinary);
            if ordinary.is_empty() {
                self.is_stuck = true;
                return false;
            }
            (self.state, self.dice) = (ordinary.play::<G, S>(cpu, &state), ordinary.dice);
        }
        self.plies += 1;
        true
    }
}
