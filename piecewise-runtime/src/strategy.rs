//! What the rules say about how a game is won, and roughly how its pieces move.
//!
//! The computer judges positions by this. It is a sketch: nothing that is legal depends on it.

#![doc(hidden)]

use alloc::borrow::Cow;

use crate::board::CellMask;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub aims: Aims,
    /// In the order of their pieces.
    pub strokes: Cow<'static, [Stroke]>,
    pub goals: Cow<'static, [Goal]>,
    /// Each region is a set for each player in turn, and is known by the index of the first.
    pub regions: Cow<'static, [CellMask]>,
}

impl Strategy {
    pub fn region(&self, region: u16, player: u8) -> &CellMask {
        &self.regions[usize::from(region) + usize::from(player)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Aims {
    /// The length of a line that wins, and whether it may be a row, a column and a diagonal.
    pub line: Option<(u8, [bool; 3])>,
    /// Whether a player wins by losing every piece, or every move.
    pub is_giveaway: bool,
    /// Whether a player who has no move loses, in check or not.
    pub stuck_loses: bool,
    /// Whether a player wins by making one group.
    pub joins: bool,
    /// Whether a game can be decided while there are still moves.
    pub ends_at_once: bool,
    /// Whether pieces change sides.
    pub converts: bool,
    /// Whether they do so when they are caught between two others.
    pub flanks: bool,
    /// Whether any move or effect takes pieces off the board.
    pub removes: bool,
    /// Whether any piece moves on the board.
    pub has_movement: bool,
    /// Whether the strokes leave out how some piece moves.
    pub has_other_moves: bool,
}

/// One direction in which a piece moves, or takes where it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stroke {
    pub piece: u8,
    /// How far ahead and how far to the right.
    pub step: [i8; 2],
    /// The fewest and the most steps.
    pub repeats: (u8, u8),
    pub gait: Gait,
    pub is_quiet: bool,
    pub captures: bool,
    /// The regions in which it starts and ends.
    pub ends: [u16; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    /// Every landing but the last is empty.
    Rides,
    /// One step, for which the cell so far from its start must be empty.
    Lame([i8; 2]),
    /// Over one piece, to the next cell.
    Hops,
    /// Over one piece, and any way beyond.
    HopsFar,
}

/// Where a piece wins the game, or else promotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Goal {
    pub piece: u8,
    pub region: u16,
    pub wins: bool,
}
