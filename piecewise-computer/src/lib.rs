//! A computer player for any game. Depend on the `piecewise` crate, which re-exports [`Computer`].

#![cfg_attr(not(any(test, feature = "std")), no_std)]

extern crate alloc;

mod alpha_beta;
mod budget;
mod candidate;
mod choice;
mod cursor;
mod evaluation;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod learning;
mod line;
mod memory;
mod monte_carlo;
mod report;
mod sealed;
mod task;
#[cfg(feature = "std")]
mod weights;

use core::time::Duration;

#[cfg(feature = "std")]
pub use weights::{Weights, WeightsError};
#[doc(hidden)]
pub use {
    memory::Memory,
    report::{Report, Value},
    task::{Brief, Task},
};

use budget::Budget;
use evaluation::{Character, Knowledge};
use line::Line;
use piecewise_runtime::engine::Rng;
use piecewise_runtime::{Description, Game, Match};

/// The most that one move's transposition table takes.
const MOST_BYTES: u64 = 16 << 20;

/// For each level, the positions to look at and the percentage of moves that are made at random.
const LEVELS: [(u64, u32); 10] = [
    (30, 35),
    (120, 15),
    (600, 5),
    (4_000, 0),
    (25_000, 0),
    (100_000, 0),
    (400_000, 0),
    (1_500_000, 0),
    (6_000_000, 0),
    (24_000_000, 0),
];

/// A bit for `player`, and one for each ally.
fn team_of(game: &Description, player: u8) -> u8 {
    let allies =
        (0..game.player_count()).filter(|&other| game.are_allies(other.into(), player.into()));
    allies.map(|ally| 1 << ally).sum()
}

/// Whether `state` holds a choice that is still sealed.
#[doc(hidden)]
pub fn follows_a_secret(state: &impl Game) -> bool {
    let earlier =
        state.describe().script.steps.iter().take(state.step().into()).map(|step| step.facts);
    state.is_sealed()
        && earlier.rev().find(|stage| stage.waits()).is_some_and(|stage| stage.is_sealed())
}

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Method {
    AlphaBeta,
    MonteCarlo,
}

impl Method {
    pub const NAMED: [(&str, Self); 2] =
        [("alpha-beta", Self::AlphaBeta), ("monte-carlo", Self::MonteCarlo)];

    /// Alpha-beta needs an evaluation that is worth trusting.
    pub fn for_rules(game: &Description) -> Self {
        if Character::of(game).can_be_judged(game) { Self::AlphaBeta } else { Self::MonteCarlo }
    }

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// A computer player for any game.
///
/// It searches by alpha-beta where the rules tell who is ahead, and by Monte Carlo tree search
/// otherwise. With one thread and no time limit, the same settings always give the same move. It makes a sealed choice
/// without looking at those that are still secret.
///
/// ```
/// use piecewise::games::TicTacToe;
/// use piecewise::{Computer, Game, Match};
///
/// let game = Match::new("MM1/mm1/3 w".parse::<TicTacToe>()?);
/// let chosen = Computer::with_level(4).choose(&game).ok_or("no move")?;
/// assert_eq!(game.state().format_move(&chosen), "0 2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Computer {
    nodes: u64,
    time: Option<Duration>,
    blunders: u32,
    seed: u64,
    threads: usize,
    #[cfg(feature = "std")]
    weights: Option<Weights>,
}

impl Computer {
    /// A player of this level, from 1 for a beginner up to 10. Any other number counts as the
    /// nearest of those.
    pub fn with_level(level: u8) -> Self {
        let (nodes, blunders) = LEVELS[usize::from(level).clamp(1, LEVELS.len()) - 1];
        Self { blunders, ..Self::with_nodes(nodes) }
    }

    /// A player that does its best within about this many positions, or random games, a move.
    pub fn with_nodes(nodes: u64) -> Self {
        Self {
            nodes,
            time: None,
            blunders: 0,
            seed: 0,
            threads: 1,
            #[cfg(feature = "std")]
            weights: None,
        }
    }

    /// A player that does its best within this time a move.
    #[cfg(feature = "std")]
    pub fn with_time(time: Duration) -> Self {
        Self::with_nodes(u64::MAX).at_most(time)
    }

    /// The same player, who also stops after this time.
    #[cfg(feature = "std")]
    pub fn at_most(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The same player, with other luck. The seed is 0 at first.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same player, who searches on so many threads. A limit on positions counts those of one.
    #[cfg(feature = "std")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The same player, who judges positions by what was learned. In a game that the weights do not
    /// [fit](Weights::fit), it plays as if it had none.
    #[cfg(feature = "std")]
    pub fn weights(self, weights: impl Into<Option<Weights>>) -> Self {
        Self { weights: weights.into(), ..self }
    }

    /// Its move in the latest position of `game`, or `None` if there is no legal move.
    ///
    /// If the search comes to a position past the limit on chains of captures, it settles for the
    /// best so far.
    pub fn choose<G: Game>(&self, game: &Match<G>) -> Option<G::Move> {
        self.choose_until(game, || false)
    }

    /// As [`choose`](Self::choose), but it settles for the best so far once `is_cancelled` returns
    /// true. That is called for every position, so keep it to the load of an atomic flag.
    pub fn choose_until<G: Game>(
        &self,
        game: &Match<G>,
        is_cancelled: impl FnMut() -> bool,
    ) -> Option<G::Move> {
        self.choose_by(game, is_cancelled, Brief::default(), |state, task| task.choose(state))
    }

    /// As [`choose_until`](Self::choose_until), but `think` starts the search. A state that wraps
    /// another can thus have [`Task::choose`] run on the inner one.
    #[doc(hidden)]
    pub fn choose_by<G: Game>(
        &self,
        game: &Match<G>,
        mut is_cancelled: impl FnMut() -> bool,
        mut brief: Brief,
        think: impl FnOnce(&G, &mut Task) -> Option<G::Move>,
    ) -> Option<G::Move> {
        let budget = Budget::new(self.nodes, &mut is_cancelled);
        #[cfg(feature = "std")]
        let budget = budget.within(self.time);
        let (state, known) = (game.state(), game.moves().len() - game.secrets());
        // A short search must not pay for clearing a large table.
        let positions = self
            .time
            .map_or(u64::MAX, |time| time.as_micros().min(MOST_BYTES.into()) as u64)
            .min(self.nodes);
        let mut fresh = Memory::new(positions.saturating_mul(8).min(MOST_BYTES) as usize);
        let mut task = Task {
            memory: brief.memory.take().unwrap_or(&mut fresh),
            brief: Brief { memory: None, ..brief },
            learned: self.learned(state.describe()),
            budget,
            threads: self.threads,
            seed: self.seed,
            // Each position has its own luck, or a level that blunders would do so always or never.
            rng: Rng::new(self.seed.wrapping_add((known as u64 + 1) << 32)),
            line: Line::of(game, known),
            boards: game.boards(),
            blunders: self.blunders,
            sealed: None,
        };
        if !state.is_sealed() {
            return think(state, &mut task);
        }
        // A match that begins between two sealed choices has no position without the first.
        if known == 0 && follows_a_secret(&game.states()[0]) {
            task.blunders = 100;
            return think(state, &mut task);
        }
        task.sealed = Some((game.secrets(), state.turn()));
        let (chosen, legal) = (think(&game.states()[known], &mut task), state.legal_moves());
        chosen.filter(|chosen| legal.contains(chosen)).or_else(|| legal.first().cloned())
    }

    /// Makes the tables for a game, which would otherwise take from the time for its first move.
    #[doc(hidden)]
    pub fn prepare(&self, state: &impl Game, memory: &mut Memory) {
        memory.prepare(state, self.learned(state.describe()), self.threads);
    }

    #[cfg_attr(
        not(feature = "std"),
        expect(unused_variables, clippy::unused_self, reason = "there are no weights")
    )]
    fn learned(&self, game: &Description) -> Option<&Knowledge> {
        #[cfg(feature = "std")]
        return self.weights.as_ref().filter(|weights| weights.fit(game)).map(Weights::knowledge);
        #[cfg(not(feature = "std"))]
        None
    }
}
