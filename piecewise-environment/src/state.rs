//! A state that is played by action numbers.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use piecewise_runtime::engine::{SmallVec, Verdict};
use piecewise_runtime::{Game, LimitError, Outcome, within_limits};

use crate::Actions;
use crate::actions::may_fork;
use crate::fork::{Branches, Fork};

type Filter<'a, G> = &'a dyn Fn(&G, &<G as Game>::Move) -> bool;

/// An immutable state with its legal actions, which may be part of the way through a move.
///
/// Like any state it has no history, so it knows nothing of repetition; an [`Episode`](crate::Episode) does.
pub struct ActionState<G: Game> {
    state: G,
    pub(crate) verdict: Option<Verdict>,
    /// The actions that complete a move, with it.
    moves: Vec<(u32, G::Move)>,
    /// The other legal actions, with where they lead.
    forks: Vec<(u32, Fork<G::Move>)>,
    pub(crate) under_way: Option<Box<Fork<G::Move>>>,
    /// How often the position has occurred before, in an episode.
    pub(crate) repeats: u8,
}

impl<G: Game> ActionState<G> {
    /// `state`, before any action of its next move.
    ///
    /// # Panics
    ///
    /// Panics where [`Game::legal_moves`] does.
    #[inline]
    pub fn new(actions: &Actions, state: G) -> Self {
        let mut new = Self::unlisted(state);
        new.survey(actions, None);
        new
    }

    fn unlisted(state: G) -> Self {
        Self {
            state,
            verdict: None,
            moves: Vec::new(),
            forks: Vec::new(),
            under_way: None,
            repeats: 0,
        }
    }

    /// The state after the latest whole move.
    pub fn state(&self) -> &G {
        &self.state
    }

    /// The actions that have been taken since then.
    pub fn begun(&self) -> &[usize] {
        self.under_way.as_ref().map_or(&[], |fork| &fork.begun)
    }

    /// The legal actions, in an order that is the same on every run. There are none once the game is over.
    #[inline]
    pub fn legal_actions(&self) -> impl Iterator<Item = usize> {
        self.moves
            .iter()
            .map(|it| it.0)
            .chain(self.forks.iter().map(|it| it.0))
            .map(|number| number as usize)
    }

    /// Writes for each action whether it is legal.
    ///
    /// # Panics
    ///
    /// Panics if `mask` is shorter than [`Actions::count`].
    #[inline]
    pub fn write_mask(&self, mask: &mut [bool]) {
        mask.fill(false);
        self.legal_actions().for_each(|number| mask[number] = true);
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome<G::Player>> {
        self.verdict.map(|verdict| verdict.outcome.map(G::raw_player))
    }

    /// A player's reward, which is also their team's: 1 for a win, and -1 for a loss or another's win.
    /// It is 0 otherwise, and while the game goes on.
    #[inline]
    pub fn reward(&self, player: impl Into<usize>) -> f32 {
        let player = player.into();
        let is_with = |other: u8| self.state.describe().are_allies(player, other.into());
        match self.verdict.map(|verdict| verdict.outcome) {
            Some(Outcome::Win(winner)) => {
                if is_with(winner) {
                    1.0
                } else {
                    -1.0
                }
            }
            Some(Outcome::Loss(loser)) if is_with(loser) => -1.0,
            _ => 0.0,
        }
    }

    /// The state after an action.
    ///
    /// # Errors
    ///
    /// Fails, and says why, if the action is not legal here, or leads past the limit on chains of captures.
    #[inline]
    pub fn step(&self, actions: &Actions, number: usize) -> Result<Self, ActionError> {
        let mut next = Self::unlisted(self.state.clone());
        self.step_into(actions, number, &mut next)?;
        Ok(next)
    }

    /// As [`step`](Self::step), but it overwrites `next`, whose memory is used again.
    ///
    /// # Errors
    ///
    /// Fails as that does, and `next` is then meaningless.
    #[inline]
    pub fn step_into(
        &self,
        actions: &Actions,
        number: usize,
        next: &mut Self,
    ) -> Result<(), ActionError> {
        let index = self.index_of(actions, number)?;
        let Some((_, chosen)) = self.moves.get(index) else {
            next.clone_from(self);
            next.branch(actions, index);
            return Ok(());
        };
        next.state.clone_from(&self.state);
        next.repeats = 0;
        let mut work = || {
            play(&mut next.state, chosen);
            next.survey(actions, None);
        };
        if self.state.describe().may_have_chains() {
            within_limits(work)?;
        } else {
            work();
        }
        Ok(())
    }

    /// Each action that completes a move, with that move.
    #[doc(hidden)]
    pub fn completions(&self) -> &[(u32, G::Move)] {
        &self.moves
    }

    /// Whether each legal move is one action.
    #[doc(hidden)]
    pub fn is_plain(&self) -> bool {
        self.verdict.is_none() && self.forks.is_empty() && self.under_way.is_none()
    }

    /// The moves that the actions so far could be the beginning of, if there have been any.
    #[doc(hidden)]
    pub fn meant(&self) -> Option<Vec<G::Move>> {
        Some(self.under_way.as_ref()?.moves.iter().map(|(chosen, _)| chosen.clone()).collect())
    }

    #[doc(hidden)]
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// How many legal actions there are.
    #[inline]
    pub fn count_actions(&self) -> usize {
        self.moves.len() + self.forks.len()
    }

    /// The one with this index among them.
    #[cfg(feature = "std")]
    #[inline]
    pub(crate) fn legal_action(&self, index: usize) -> usize {
        self.moves.get(index).map_or_else(|| self.forks[index - self.moves.len()].0, |it| it.0)
            as usize
    }

    /// Where a number comes among the legal actions.
    #[inline]
    pub(crate) fn index_of(&self, actions: &Actions, number: usize) -> Result<usize, ActionError> {
        let found = self.moves.iter().position(|it| it.0 as usize == number);
        let fork =
            || Some(self.moves.len() + self.forks.iter().position(|it| it.0 as usize == number)?);
        found.or_else(fork).ok_or_else(|| self.refusal(actions, number))
    }

    #[cold]
    fn refusal(&self, actions: &Actions, number: usize) -> ActionError {
        let (game, player) = (self.state.describe(), self.state.turn());
        ActionError(match actions.action(number, player) {
            None => format!(
                "there is no action {number}; the game has {}, counted from 0",
                actions.count()
            ),
            Some(_) if self.count_actions() == 0 => "the game is over".into(),
            Some(action) => {
                let midway =
                    if self.under_way.is_some() { ", whose move is under way" } else { "" };
                format!(
                    "action {number} ({}) is not legal here for {}{midway}",
                    action.name(game),
                    game.player_name(player)
                )
            }
        })
    }

    /// Takes the legal action with this index, and tells whether that made a move. If so, call
    /// [`survey`](Self::survey) next.
    #[inline]
    pub(crate) fn advance(&mut self, actions: &Actions, index: usize) -> bool {
        let Some((_, chosen)) = self.moves.get(index) else {
            self.branch(actions, index);
            return false;
        };
        play(&mut self.state, chosen);
        true
    }

    fn branch(&mut self, actions: &Actions, index: usize) {
        let (number, mut fork) = self.forks.swap_remove(index - self.moves.len());
        fork.begun = [self.begun(), &[number as usize]].concat();
        self.close();
        self.offer(actions, fork.branches(&self.state));
        self.under_way = Some(fork.into());
    }

    /// Judges the position, and lists the first actions of the moves that `allows` lets through.
    #[inline]
    pub(crate) fn survey(&mut self, actions: &Actions, allows: Option<Filter<'_, G>>) {
        let mut moves = SmallVec::new();
        self.close();
        self.verdict = self.state.survey(&mut moves);
        if self.verdict.is_some() {
            return;
        } else if let Some(allows) = allows {
            moves.retain(|chosen| allows(&self.state, chosen));
        }
        if may_fork(&self.state, &moves) {
            self.offer(actions, Fork::roots(actions, &self.state, &moves));
        } else {
            let number = actions.of_moves(&self.state);
            self.moves.extend(moves.iter().map(|chosen| (0, chosen.clone())));
            for (slot, chosen) in self.moves.iter_mut().zip(&moves[..]) {
                slot.0 = number(chosen);
            }
        }
    }

    /// Leaves it with no legal action.
    #[inline]
    pub(crate) fn close(&mut self) {
        self.moves.clear();
        self.forks.clear();
        self.under_way = None;
    }

    #[inline(never)]
    fn offer(&mut self, actions: &Actions, branches: Branches<G::Move>) {
        for (action, fork) in branches {
            let number = actions.expect(action, self.state.turn());
            match fork.outcome() {
                Some(chosen) => self.moves.push((number, chosen.clone())),
                None => self.forks.push((number, fork)),
            }
        }
    }
}

#[inline]
fn play<G: Game>(state: &mut G, chosen: &G::Move) {
    // Only `apply` forgets a trail that makes no difference, but it copies the state.
    if state.describe().facts.has_trails {
        *state = state.apply(chosen);
    } else {
        state.advance_along([chosen]);
    }
}

impl<G: Game> Clone for ActionState<G> {
    fn clone(&self) -> Self {
        let Self { state, verdict, moves, forks, under_way, repeats } = self;
        Self {
            state: state.clone(),
            verdict: *verdict,
            moves: moves.clone(),
            forks: forks.clone(),
            under_way: under_way.clone(),
            repeats: *repeats,
        }
    }

    /// This allocates nothing, so that a batch can begin a game again cheaply.
    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.moves.clone_from(&source.moves);
        self.forks.clone_from(&source.forks);
        self.under_way.clone_from(&source.under_way);
        (self.verdict, self.repeats) = (source.verdict, source.repeats);
    }
}

impl<G: Game + PartialEq> PartialEq for ActionState<G> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.begun() == other.begun()
    }
}

impl<G: Game + Eq> Eq for ActionState<G> {}

impl<G: Game + Hash> Hash for ActionState<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, self.begun()).hash(hasher);
    }
}

impl<G: Game> fmt::Debug for ActionState<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (formatter.debug_struct("ActionState"))
            .field("state", &self.state.position())
            .field("begun", &self.begun())
            .finish_non_exhaustive()
    }
}

/// Why an action was not taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionError(pub(crate) String);

impl From<LimitError> for ActionError {
    fn from(limit: LimitError) -> Self {
        Self(format!("that action leads to {limit}"))
    }
}

impl fmt::Display for ActionError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl core::error::Error for ActionError {}
