//! A move as the search and the evaluation see it, whatever the game.

/// A legal move, with what is guessed about it.
#[derive(Clone, Copy, Default)]
pub struct Candidate {
    /// Its place in the list.
    pub index: u32,
    /// Seldom the same for two moves of a position. It is never 0.
    pub code: u16,
    /// Its bits; a decision may have neither.
    pub from: Option<u16>,
    pub to: Option<u16>,
    /// The type of its piece before and after.
    pub mover: u8,
    pub piece: u8,
    pub is_answer: bool,
    /// One of the types that it takes.
    pub victim: Option<u8>,
    /// The material that it wins at once.
    pub gain: i32,

    /// How good it looks, on the scale of the search's histories.
    pub hint: i32,
    /// Whether it seems to give check, or to threaten to win.
    pub is_forcing: bool,
    /// Whether it seems to win, or to stop a win.
    pub is_urgent: bool,
    pub order: i32,
}

impl Candidate {
    pub fn is_quiet(&self) -> bool {
        self.victim.is_none() && self.gain <= 0
    }
}
