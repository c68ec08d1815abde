//! Random games and their tally.

use crate::description::MAX_PLAYERS;
use crate::outcome::Outcome;

/// A playout that has not ended after this many moves is abandoned.
pub const MAX_PLIES: u32 = 10_000;

/// The tally of a batch of random games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playouts {
    /// The moves made in all the games together.
    pub plies: u64,
    /// The games that were drawn.
    pub draws: u64,
    /// The games that were abandoned after 10,000 moves.
    pub unfinished: u64,
    wins: [u64; MAX_PLAYERS],
    losses: [u64; MAX_PLAYERS],
}

impl Playouts {
    /// The games that ended in [`Outcome::Win`] for `player`.
    pub fn wins(&self, player: impl Into<usize>) -> u64 {
        self.wins.get(player.into()).copied().unwrap_or(0)
    }

    /// The games that ended in [`Outcome::Loss`] for `player`; always 0 in a game for two.
    pub fn losses(&self, player: impl Into<usize>) -> u64 {
        self.losses.get(player.into()).copied().unwrap_or(0)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn record(&mut self, plies: u32, outcome: Option<Outcome<u8>>) {
        self.plies += u64::from(plies);
        *self.games_with(outcome) += 1;
    }

    #[inline(always)]
    pub(crate) fn games_with(&mut self, outcome: Option<Outcome<u8>>) -> &mut u64 {
        match outcome {
            Some(Outcome::Win(player)) => &mut self.wins[usize::from(player)],
            Some(Outcome::Loss(player)) => &mut self.losses[usize::from(player)],
            Some(Outcome::Draw) => &mut self.draws,
            None => &mut self.unfinished,
        }
    }
}

/// The wyrand generator. It is written out because a seed must keep its meaning whatever versions
/// of other crates a user has, and because its state advances by one addition, so that draws
/// overlap in the CPU.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Rng {
    counter: u64,
    /// Made one draw early, so that it is at hand after a mispredicted branch.
    ready: u64,
}

#[doc(hidden)]
impl Rng {
    pub fn new(seed: u64) -> Self {
        // Scrambled, so that no simple pair of seeds gives one stream at two offsets.
        let counter = scramble(seed.wrapping_add(STRIDE));
        Self { counter, ready: scramble(counter) }
    }

    /// A number in `0..bound`, uniform to one part in `2^32 / bound`; 0 if `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        (((self.word() & u64::from(u32::MAX)) * u64::from(bound)) >> 32) as u32
    }

    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(STRIDE);
        core::mem::replace(&mut self.ready, scramble(self.counter))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

const STRIDE: u64 = 0x2d35_8dcc_aa6c_78a5;

#[inline(always)]
fn scramble(counter: u64) -> u64 {
    let product = u128::from(counter) * u128::from(counter ^ 0x8bb8_4b93_962e_acc9);
    (product >> 64) as u64 ^ product as u64
}
