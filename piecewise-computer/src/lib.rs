//! A computer player for any game. Depend on the `piecewise` crate, which re-exports [`Computer`].

#![cfg_attr(not(any(test, feature = "std")), no_std)]

extern crate alloc;

mod alpha_beta;
mod evaluation;
mod monte_carlo;
mod sealed;
mod task;
mod transposition;

use core::time::Duration;

#[doc(hidden)]
pub use task::Task;

use piecewise_runtime::{Game, Match};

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

/// A computer player for any game.
///
/// It searches by alpha-beta where the rules make material matter, and by Monte Carlo tree search
/// otherwise. Without a time limit, the same settings always give the same move. It makes a sealed choice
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
        Self { nodes, time: None, blunders: 0, seed: 0 }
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
        self.choose_by(game, is_cancelled, |state, task| task.choose(state))
    }

    /// As [`choose_until`](Self::choose_until), but `think` starts the search. A state that wraps
    /// another can thus have [`Task::choose`] run on the inner one.
    #[doc(hidden)]
    pub fn choose_by<G: Game>(
        &self,
        game: &Match<G>,
        mut is_cancelled: impl FnMut() -> bool,
        think: impl FnOnce(&G, &mut Task) -> Option<G::Move>,
    ) -> Option<G::Move> {
        let (state, known) = (game.state(), game.moves().len() - game.secrets());
        let mut task = Task::new(self, &game.keys()[..=known], &mut is_cancelled);
        if !state.is_sealed() {
            return think(state, &mut task);
        }
        task.sealed = Some((game.secrets(), state.turn()));
        let (chosen, legal) = (think(&game.states()[known], &mut task), state.legal_moves());
        chosen.filter(|chosen| legal.contains(chosen)).or_else(|| legal.first().cloned())
    }
}
