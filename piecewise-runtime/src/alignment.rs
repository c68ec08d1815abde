//! Games in which pieces are only placed, until they make a line or fill the board.

use crate::facts::Fate;

/// All the rules of such a game, beside its board. Its kernels are in `native/alignment/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alignment {
    /// The shortest and the longest line that ends the game: along a row, a column and a diagonal.
    pub lengths: [[u8; 2]; 3],
    /// What such a line means for the player who makes it.
    pub line: Fate,
    /// What a full board means for the player who fills it.
    pub full_board: Fate,
    /// Whether there are two players, and the board is small enough for a lane of a vector.
    pub has_lanes: bool,
}
