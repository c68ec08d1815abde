//! One game as an agent plays it, under all of its rules.

use alloc::boxed::Box;

use piecewise_runtime::engine::{Reason, Verdict};
use piecewise_runtime::{Game, Outcome, within_limits};

use crate::history::History;
use crate::{ActionError, ActionState, Actions};

/// A game that is played by action numbers, with repetition and superko as a
/// [`Match`](piecewise_runtime::Match) has them. It keeps keys, and no states.
#[derive(Clone, Debug)]
pub struct Episode<G: Game> {
    now: ActionState<G>,
    history: Option<Box<History>>,
    steps_left: u32,
}

impl<G: Game> Episode<G> {
    /// An episode that is cut short after 10,000 actions.
    ///
    /// # Panics
    ///
    /// Panics where [`Game::legal_moves`] does.
    pub fn new(actions: &Actions, start: G) -> Self {
        let history = History::of(&start).map(Box::new);
        Self { now: ActionState::new(actions, start), history, steps_left: 10_000 }
    }

    /// The same, which is cut short after so many more actions, and at least one.
    #[must_use]
    pub fn at_most(self, steps: u32) -> Self {
        Self { steps_left: steps.max(1), ..self }
    }

    /// Where it stands. The outcome and the legal actions heed the history.
    #[inline]
    pub fn now(&self) -> &ActionState<G> {
        &self.now
    }

    /// Whether it was cut short, for its length or at the limit on chains of captures. It then has no
    /// outcome and no legal action.
    #[inline]
    pub fn is_truncated(&self) -> bool {
        self.steps_left == 0 && self.now.verdict.is_none()
    }

    /// Takes an action.
    ///
    /// # Errors
    ///
    /// Fails, says why and changes nothing, if the action is not legal.
    pub fn step(&mut self, actions: &Actions, number: usize) -> Result<(), ActionError> {
        self.take(actions, self.now.index_of(actions, number)?);
        Ok(())
    }

    /// Takes the legal action with this index.
    #[inline]
    pub(crate) fn take(&mut self, actions: &Actions, index: usize) {
        self.steps_left -= 1;
        if !self.now.state().describe().may_have_chains() {
            self.advance(actions, index);
        } else if within_limits(|| self.advance(actions, index)).is_err() {
            self.steps_left = 0;
        }
        if self.steps_left == 0 {
            self.now.close();
        }
    }

    #[inline]
    fn advance(&mut self, actions: &Actions, index: usize) {
        let now = &mut self.now;
        if !now.advance(actions, index) {
            return;
        }
        let Some(history) = &mut self.history else { return now.survey(actions, None) };
        let (repeats, by_repetition) = history.note(now.state());
        let allows = |state: &G, chosen: &G::Move| history.allows(state, chosen);
        now.survey(actions, history.forbids_any().then_some(&allows));
        let stuck = Verdict { outcome: Outcome::Draw, reason: Reason::NoMoves };
        now.repeats = repeats;
        now.verdict = Verdict::stronger(now.verdict, by_repetition)
            .or((now.count_actions() == 0).then_some(stuck));
        if now.verdict.is_some() {
            now.close();
        }
    }

    /// Becomes `start` again.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn reset(&mut self, start: &Self) {
        self.now.clone_from(&start.now);
        self.history.clone_from(&start.history);
        self.steps_left = start.steps_left;
    }
}
