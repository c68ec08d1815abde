//! The match in progress: its history, and a chain that is being entered jump by jump.

use crate::engine::{Clock, Engine, Reason, Snapshot, Verdict};
use crate::notation::{Choices, Entry, in_reading_order};
use crate::{Cell, Game, MoveError, Outcome};

pub(crate) struct Session<G: Engine> {
    start: G,
    /// Each move made, with the state that it led to.
    history: Vec<(G::Action, G)>,
    /// The cells of a chain that is not yet a whole move.
    begun: Vec<Cell>,
    repetition: Option<Verdict>,
}

impl<G: Engine> Session<G> {
    pub fn new(start: G) -> Self {
        Self { start, history: Vec::new(), begun: Vec::new(), repetition: None }
    }

    pub fn state(&self) -> &G {
        self.history.last().map_or(&self.start, |(_, state)| state)
    }

    pub fn begun(&self) -> &[Cell] {
        &self.begun
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let position = self.state().verdict();
        let is_decisive = |verdict: &Verdict| verdict.outcome != Outcome::Draw;
        // A win outranks any draw on the same move.
        (position.filter(is_decisive))
            .or(self.repetition.filter(is_decisive))
            .or(position)
            .or(self.repetition)
    }

    /// Notes whether the latest position has stood often enough to end the game.
    fn count_repetitions(&mut self) {
        let (state, game) = (self.state(), self.start.describe());
        self.repetition = game.facts.repetition.and_then(|(times, fate)| {
            let timeless = |state: &G| Snapshot { clock: Clock::START, ..state.snapshot() };
            let now = timeless(state);
            let states = self.history.iter().map(|(_, state)| state).chain([&self.start]);
            let count = states
                .filter(|earlier| earlier.turn() == now.turn && timeless(earlier) == now)
                .count();
            let outcome = fate.outcome(now.turn, game.players.len() as u8);
            (count >= times.into())
                .then_some(Verdict { outcome, reason: Reason::Repetition(times) })
        });
    }

    /// The latest move, with the state in which it was made.
    pub fn last_move(&self) -> Option<(&G, &G::Action)> {
        let ((chosen, _), earlier) = self.history.split_last()?;
        Some((earlier.last().map_or(&self.start, |(_, state)| state), chosen))
    }

    /// The legal moves that fit the chain begun so far; none once the game is over.
    pub fn moves(&self) -> Vec<G::Action> {
        if self.verdict().is_some() {
            return Vec::new();
        }
        let state = self.state();
        let fits = |chosen: &G::Action| {
            self.begun.is_empty()
                || state.routes(chosen).iter().any(|route| route.starts_with(&self.begun))
        };
        in_reading_order(state).into_iter().filter(fits).collect()
    }

    /// Takes a typed move or part of one. A refusal changes nothing.
    pub fn enter(&mut self, text: &str) -> Result<(), MoveError> {
        let moves = self.moves();
        let entry = Choices::of(self.state(), &moves).read_entry(text, &self.begun)?;
        match entry {
            Entry::Partial(stops) => self.begun = stops,
            Entry::Whole(index) => {
                let next = self.state().apply(&moves[index]);
                self.history.push((moves[index].clone(), next));
                self.begun.clear();
                self.count_repetitions();
            }
        }
        Ok(())
    }

    /// Takes back the chain begun, or else the latest move. Tells whether there was either.
    pub fn undo(&mut self) -> bool {
        self.repetition = None;
        !std::mem::take(&mut self.begun).is_empty() || self.history.pop().is_some()
    }

    pub fn restart(&mut self) {
        self.history.clear();
        self.repetition = None;
        self.begun.clear();
    }
}
