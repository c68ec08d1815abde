//! What stands on a cell.

#![doc(hidden)]

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Occupant {
    pub player: u8,
    pub piece: u8,
}
