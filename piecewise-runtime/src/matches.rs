//! A game with its history.

use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use crate::error::MoveError;
use crate::facts::Reason;
use crate::game::Game;
use crate::outcome::Outcome;
use crate::repetition;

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
    /// The key of each board, in a game that forbids bringing one back.
    boards: Vec<u64>,
    moves: Vec<G::Move>,
}

impl<G: Game> Match<G> {
    /// A match in which no move has been made.
    pub fn new(start: G) -> Self {
        Self {
            keys: vec![start.key()],
            positions: vec![repetition::key(&start)],
            boards: board_key(&start).into_iter().collect(),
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

    /// The state's legal moves, without any that would repeat a position in a game that forbids it,
    /// as Go does.
    pub fn legal_moves(&self) -> Vec<G::Move> {
        let moves = self.state().legal_moves().into_iter();
        moves.filter(|chosen| !self.repeats(chosen)).collect()
    }

    fn repeats(&self, chosen: &G::Move) -> bool {
        !self.boards.is_empty() && repetition::goes_back(&self.boards, &self.state().apply(chosen))
    }

    /// Makes a move. Play may go on past a draw that leaves the moves, as it does when nobody
    /// claims it.
    ///
    /// # Errors
    ///
    /// Fails, says why and changes nothing, if the move is not legal.
    pub fn play(&mut self, chosen: G::Move) -> Result<(), MoveError> {
        let next = self.state().play(chosen.clone())?;
        if self.repeats(&chosen) {
            let text = self.state().format_move(&chosen);
            return Err(MoveError(format!("{text} would bring back an earlier position")));
        }
        self.push(chosen, next);
        Ok(())
    }

    /// Takes back the latest move, and returns it.
    pub fn undo(&mut self) -> Option<G::Move> {
        let chosen = self.moves.pop()?;
        self.states.pop();
        self.keys.pop();
        self.positions.pop();
        self.boards.pop();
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
        self.boards.extend(board_key(&next));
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

    /// Empty, unless the game forbids bringing a board back.
    #[doc(hidden)]
    pub fn boards(&self) -> &[u64] {
        &self.boards
    }

    #[doc(hidden)]
    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = Verdict::stronger(self.state().verdict(), self.repetition());
        verdict.or_else(|| {
            let is_stuck = !self.boards.is_empty()
                && self.state().legal_moves().iter().all(|chosen| self.repeats(chosen));
            is_stuck.then_some(Verdict { outcome: Outcome::Draw, reason: Reason::NoMoves })
        })
    }

    /// Where the latest position has occurred for so many times, counting back from now.
    fn occurrence(&self, times: u8) -> Option<usize> {
        let (state, key) = (self.state(), self.positions[self.moves.len()]);
        let is_alike = |&index: &usize| {
            self.positions[index] == key
                && repetition::essence(&self.states[index]) == repetition::essence(state)
        };
        (0..self.states.len()).rev().filter(is_alike).nth(usize::from(times) - 1)
    }

    fn repetition(&self) -> Option<Verdict> {
        // The turn of the player who has just moved may not be over.
        let mover = self.states.iter().nth_back(1)?.owner();
        let since = |first: usize| {
            self.states[first..].iter().map(|state| (state.owner(), state.is_check()))
        };
        repetition::by_repetition(
            self.state().describe(),
            mover,
            |times| self.occurrence(times),
            since,
        )
    }
}

fn board_key(state: &impl Game) -> Option<u64> {
    state.describe().facts.forbids_repetition.then(|| repetition::board_key(state))
}

impl<G: Game> fmt::Debug for Match<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("Match"))
            .field("start", &self.states[0].position())
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}
