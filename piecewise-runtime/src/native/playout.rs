//! Plays random games without listing moves.

use super::pick::{Dice, Pick};
use super::{Anyone, Cpu, Native, Side, with_side};
use crate::engine::{MAX_PLIES, Rng};
use crate::{Outcome, Playouts};

/// How many random moves are made between two chances to stop.
pub const STRETCH: u32 = 32;
/// How many rounds are played between two tests of endings that last.
const LEAP: u32 = 6;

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
                game.leap::<S>(cpu, MAX_PLIES);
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

/// The length, end and outcome of a random game of up to `most` moves, unless `stops` says so first.
pub(super) fn random_game<G: Native>(
    cpu: impl Cpu,
    start: G,
    rng: &mut Rng,
    most: u32,
    stops: &mut impl FnMut() -> bool,
) -> Option<(u32, G, Option<Outcome<u8>>)> {
    cpu.enter(
        #[inline(always)]
        move || {
            let mut game = Playout::new(start, rng);
            game.leap::<Anyone>(cpu, most);
            while game.plies < most && game.advance::<Anyone>(cpu) {
                if game.plies % STRETCH == 1 && stops() {
                    return None;
                }
            }
            Some((game.plies, game.state, game.outcome(cpu)))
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

#[derive(Clone, Copy)]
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

    /// Where endings last, plays the same moves as [`advance`](Self::advance) with few tests, and
    /// stops shortly before the end, or before `most` moves.
    #[inline(always)]
    fn leap<S: Side>(&mut self, cpu: impl Cpu, most: u32) {
        while G::ENDINGS_LAST && self.plies + 2 * LEAP < most {
            let mut ahead = *self;
            for _ in 1..LEAP {
                if !(ahead.step::<S>(cpu) && ahead.step::<S::Next>(cpu)) {
                    return;
                }
            }
            // An ending is about the player who has just moved, so each is asked once.
            if !(ahead.advance::<S>(cpu) && ahead.advance::<S::Next>(cpu)) {
                return;
            }
            *self = ahead;
        }
    }

    /// Makes a random move, or returns false if the game is over.
    #[inline(always)]
    fn advance<S: Side>(&mut self, cpu: impl Cpu) -> bool {
        !self.state.is_decided::<S>(cpu)
            && !self.state.is_adjudicated::<S>(cpu)
            && self.step::<S>(cpu)
    }

    /// Makes a random move, if there is one, whether or not the game is decided.
    #[inline(always)]
    fn step<S: Side>(&mut self, cpu: impl Cpu) -> bool {
        let state = self.state;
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
