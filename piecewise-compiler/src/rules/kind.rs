//! Which pieces a leg is about.

use std::collections::BTreeSet;

/// A set of pieces as the mover sees them: by side, by whether they have moved, and by type.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind([[BTreeSet<u8>; 2]; 2]);

impl Kind {
    /// The pieces for which `belongs(is_own, is_unmoved, type)` holds, among `count` types.
    pub fn of(count: usize, belongs: impl Fn(bool, bool, u8) -> bool) -> Self {
        let types = |is_own, is_unmoved| {
            (0..count as u8).filter(|&piece| belongs(is_own, is_unmoved, piece)).collect()
        };
        Self([false, true].map(|is_own| [false, true].map(|is_unmoved| types(is_own, is_unmoved))))
    }

    /// Every piece of every other player.
    pub fn enemies(count: usize) -> Self {
        Self::of(count, |is_own, _, _| !is_own)
    }

    pub fn types(&self, is_own: bool, is_unmoved: bool) -> &BTreeSet<u8> {
        &self.0[usize::from(is_own)][usize::from(is_unmoved)]
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().flatten().all(BTreeSet::is_empty)
    }

    /// Whether it holds some piece of this type on the given side.
    pub fn may_hold(&self, is_own: bool, piece: u8) -> bool {
        self.0[usize::from(is_own)].iter().any(|types| types.contains(&piece))
    }

    /// Whether it matters to this set if a piece of this type has moved.
    pub fn minds_moving(&self, piece: u8) -> bool {
        self.0.iter().any(|[moved, unmoved]| moved.contains(&piece) != unmoved.contains(&piece))
    }
}
