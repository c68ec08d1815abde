//! The order of turns, and the counters of moves.

#![doc(hidden)]

/// The two counters of a FEN. Both stop at their greatest value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clock {
    /// Moves since the last one that made progress.
    pub quiet_moves: u16,
    /// The round being played, from 1.
    pub round: u16,
}

impl Clock {
    pub const START: Self = Self { quiet_moves: 0, round: 1 };

    /// Counts one move.
    #[inline(always)]
    pub fn tick(&mut self, is_quiet: bool, ends_round: bool) {
        self.quiet_moves =
            core::hint::select_unpredictable(is_quiet, self.quiet_moves.saturating_add(1), 0);
        self.round = self.round.saturating_add(ends_round.into());
    }
}

/// Who moves after `player`.
#[inline(always)]
pub fn after(player: u8, players: u8) -> u8 {
    (player + 1) % players
}

/// Who moves before `player`.
#[inline(always)]
pub fn before(player: u8, players: u8) -> u8 {
    (player + players - 1) % players
}
