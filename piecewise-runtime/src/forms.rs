//! The forms in which a game's community writes its positions and moves.

/// What a game's `notation` block says. Whatever follows from the rules is not here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent choices")]
pub struct Forms {
    /// Which of the counters a FEN gives with no name, as in `3+3`.
    pub counter: Option<u8>,
    pub has_sfen: bool,
    /// Whether a piece that passes is written as a move to its own cell, and not as `pass`.
    pub passes_in_place: bool,
    /// Whether a promotion names its piece even where there is no choice.
    pub names_promotions: bool,
    /// Whether PGN has coordinates, although the game has a pawn or a royal.
    pub avoids_san: bool,
    /// Whether SAN puts `#` after any move that decides the game, and not only after mate.
    pub marks_wins: bool,
    /// The game's number in SGF.
    pub sgf: Option<u8>,
}

/// The number of Go in SGF.
pub const SGF_GO: u8 = 1;
/// The number of Hex in SGF.
pub const SGF_HEX: u8 = 11;
