//! Questions about a game's rules, with the back end's types erased.

use alloc::vec::Vec;

use crate::engine::{Engine, Hop, Snapshot, Verdict};
use crate::{Cell, Description, Game, MoveDetails};

pub(crate) trait Probe {
    fn game(&self) -> &Description;
    /// The legs of the chains from `origin`, in this state.
    fn legs(&self, origin: Cell) -> Vec<Hop>;
    fn check_in(&self, snapshot: &Snapshot) -> bool;
    fn verdict_in(&self, snapshot: &Snapshot) -> Option<Verdict>;
    fn moves_in(&self, snapshot: &Snapshot) -> Vec<MoveDetails>;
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
        state.legal_moves().iter().map(|chosen| state.details(chosen)).collect()
    }
}
