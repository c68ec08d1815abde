//! A game with its history.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::error::MoveError;
use crate::facts::Reason;
use crate::game::Game;
use crate::outcome::Outcome;
use crate::repetition;
use crate::turn::after;
use crate::verdict::Verdict;

/// A game with the moves that led to it, which is what repetition, the computer and saved games
/// need.
///
/// ```
/// use piecewise::games::Chess;
/// use piecewise::{Game, Match, Outcome};
///
/// let mut game = Match::new(Chess::new());
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play(game.state().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Draw));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Match<G: Game> {
    /// One more than there are moves.
    states: Vec<G>,
    /// The key of each state.
    keys: Vec<u64>,
    /// The key of each state as a position that can repeat.
    positions: Vec<u64>,
    moves: Vec<G::Move>,
}

impl<G: Game> Match<G> {
    /// A match in which no move has been made.
    pub fn new(start: G) -> Self {
        Self {
            keys: vec![start.key()],
            positions: vec![repetition::key(&start)],
            states: vec![start],
            moves: Vec::new(),
        }
    }

    /// The state after the latest move.
    pub fn state(&self) -> &G {
        &self.states[self.moves.len()]
    }

    /// The first state, and then the state after each move.
    pub fn states(&self) -> &[G] {
        &self.states
    }

    /// The moves, in the order that they were made.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Makes a move. Play may go on past a draw that leaves the moves, as it does when nobody
    /// claims it.
    ///
    /// # Errors
    ///
    /// Fails, says why and changes nothing, if the move is not legal.
    pub fn play(&mut self, chosen: G::Move) -> Result<(), MoveError> {
        let next = self.state().play(chosen.clone())?;
        self.push(chosen, next);
        Ok(())
    }

    /// Takes back the latest move, and returns it.
    pub fn undo(&mut self) -> Option<G::Move> {
        let chosen = self.moves.pop()?;
        self.states.pop();
        self.keys.pop();
        self.positions.pop();
        Some(chosen)
    }

    /// How the game ended, repetition included, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome<G::Player>> {
        self.verdict().map(|verdict| verdict.outcome.map(G::raw_player))
    }

    #[doc(hidden)]
    pub fn play_unchecked(&mut self, chosen: G::Move) {
        let next = self.state().apply(&chosen);
        self.push(chosen, next);
    }

    fn push(&mut self, chosen: G::Move, next: G) {
        self.keys.push(next.key());
        self.positions.push(repetition::key(&next));
        self.states.push(next);
        self.moves.push(chosen);
    }

    /// How many of the latest moves are still secret.
    #[doc(hidden)]
    pub fn secrets(&self) -> usize {
        self.states.iter().rev().take_while(|state| state.is_sealed()).count().saturating_sub(1)
    }

    #[doc(hidden)]
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    #[doc(hidden)]
    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::stronger(self.state().verdict(), self.repetition())
    }

    fn repetition(&self) -> Option<Verdict> {
        let (state, key) = (self.state(), self.positions[self.moves.len()]);
        let (times, fate) = state.describe().facts.repetition?;
        let alike = (self.states.iter().zip(&self.positions)).filter(|&(earlier, &other)| {
            other == key && repetition::essence(earlier) == repetition::essence(state)
        });
        // The turn of the player who has just moved may not be over.
        let (mover, players) =
            (self.states.iter().nth_back(1)?.owner(), state.describe().player_count());
        let outcome = fate.outcome(after(mover, players), players);
        (alike.take(times.into()).count() == times.into())
            .then_some(Verdict { outcome, reason: Reason::Repetition(times) })
    }
}

impl<G: Game> fmt::Debug for Match<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Match"))
            .field("start", &self.states[0].position())
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}
