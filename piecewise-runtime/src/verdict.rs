//! The outcome of a game, together with the reason for it.

#![doc(hidden)]

use crate::facts::Reason;
use crate::outcome::Outcome;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome<u8>,
    pub reason: Reason,
}

impl Verdict {
    /// The first that there is, except that a win outranks any draw on the same move.
    #[inline]
    pub fn stronger(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let is_decisive = |verdict: &Self| verdict.outcome != Outcome::Draw;
        first.filter(is_decisive).or(second.filter(is_decisive)).or(first).or(second)
    }
}
