//! Questions about a game's rules, with the back end's types erased.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::choices::Choices;
use crate::backend::Engine;
use crate::board::Cell;
use crate::description::Description;
use crate::error::MoveError;
use crate::moves::MoveDetails;
use crate::routes::Hop;
use crate::snapshot::Snapshot;
use crate::verdict::Verdict;

pub(crate) trait Probe {
    fn game(&self) -> &Description;
    /// The legs of the chains from `origin`, in this state.
    fn legs(&self, origin: Cell) -> Vec<Hop>;
    fn check_in(&self, snapshot: &Snapshot) -> bool;
    fn verdict_in(&self, snapshot: &Snapshot) -> Option<Verdict>;
    fn moves_in(&self, snapshot: &Snapshot) -> Vec<MoveDetails>;
    /// The position after a typed move.
    fn after(&self, snapshot: &Snapshot, text: &str) -> Result<Snapshot, MoveError>;
}

impl<E: Engine> Probe for E {
    fn game(&self) -> &Description {
        self.describe()
    }

    fn legs(&self, origin: Cell) -> Vec<Hop> {
        self.hops(origin)
    }

    fn check_in(&self, snapshot: &Snapshot) -> bool {
        self.restore(snapshot).is_check()
    }

    fn verdict_in(&self, snapshot: &Snapshot) -> Option<Verdict> {
        self.restore(snapshot).verdict()
    }

    fn moves_in(&self, snapshot: &Snapshot) -> Vec<MoveDetails> {
        let state = self.restore(snapshot);
        let mut moves = SmallVec::new();
        state.fill(&mut moves);
        moves.iter().map(|chosen| state.details(chosen)).collect()
    }

    fn after(&self, snapshot: &Snapshot, text: &str) -> Result<Snapshot, MoveError> {
        let state = self.restore(snapshot);
        let mut moves = SmallVec::new();
        state.fill(&mut moves);
        Ok(state.apply(&moves[Choices::of(&state, &moves).read_whole(text)?]).snapshot())
    }
}
