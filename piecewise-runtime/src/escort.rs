//! What other pieces do in a move: a partner castles, and a piece may enter from the hand.

/// A move holds this as one number, which is 0 if no other piece takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Escort {
    /// An index among the game's castles.
    pub castle: Option<usize>,
    /// An index among the types that can enter, and whether it does so where the partner stood.
    pub entering: Option<(usize, bool)>,
}

#[doc(hidden)]
impl Escort {
    /// Its number in a game with so many castles.
    pub fn number(self, castles: usize) -> usize {
        let entering =
            self.entering.map_or(0, |(index, is_second)| 1 + 2 * index + usize::from(is_second));
        self.castle.map_or(0, |index| index + 1) + (castles + 1) * entering
    }

    /// The reverse of [`number`](Self::number).
    pub fn numbered(number: usize, castles: usize) -> Self {
        Self {
            castle: (number % (castles + 1)).checked_sub(1),
            entering: (number / (castles + 1)).checked_sub(1).map(|code| (code / 2, code % 2 == 1)),
        }
    }

    /// One more than the highest number.
    pub fn count(castles: usize, entering_types: usize) -> usize {
        (castles + 1) * (2 * entering_types + 1)
    }
}
