//! How a game ends.

use piecewise_runtime::engine::{Fate, Reason};

use super::{Condition, Number};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    /// In it, `own` is the player who has just moved.
    pub condition: Condition,
    pub reason: Reason,
    pub fate: Fate,
    /// In place of the fate: the team for which this is highest wins.
    pub most: Option<Number>,
}

impl Ending {
    /// The condition and the reason of an ending after so many quiet turns, if `guard` holds too.
    pub fn no_progress(turns: u16, guard: Condition) -> (Condition, Reason) {
        (Condition::All(vec![Condition::QuietTurns(turns), guard]), Reason::NoProgress(turns))
    }

    /// Whether it takes away whatever moves the pieces still have. The other endings wait for a
    /// player to be stuck, or give a result and leave the moves legal.
    pub fn is_decisive(&self) -> bool {
        matches!(
            self.reason,
            Reason::Line(_) | Reason::BoardFull | Reason::NoPieces | Reason::When(_)
        )
    }
}
