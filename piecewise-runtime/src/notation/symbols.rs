//! What the symbols of promoted pieces mean in a move: `+P` as in shogi, and `Q~` as in crazyhouse.

use crate::description::Description;

impl Description {
    /// The type as which a move names `piece`: `Q` for a `Q~`, which differs only once it is taken.
    pub(super) fn guise(&self, piece: u8) -> u8 {
        let info = &self.pieces[usize::from(piece)];
        let plain = info.symbol().strip_suffix('~').filter(|_| info.facts.demotion.is_some());
        let found = plain.and_then(|plain| self.pieces.iter().position(|it| it.symbol() == plain));
        found.map_or(piece, |found| found as u8)
    }

    /// Whether a promotion to `piece` is written as `+` after the move.
    pub(super) fn is_marked_by_plus(&self, piece: u8) -> bool {
        self.pieces[usize::from(piece)].symbol().starts_with('+')
            && self.piece_facts(piece).is_promoted
            && self.pieces.iter().any(|it| it.facts.may_decline || it.facts.demotion.is_some())
    }

    /// Whether `+` after a move is a promotion, and so never a check.
    pub(super) fn promotes_by_plus(&self) -> bool {
        (0..self.pieces.len() as u8).any(|piece| self.is_marked_by_plus(piece))
    }
}
