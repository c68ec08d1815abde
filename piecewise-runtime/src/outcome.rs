//! Who won.

/// How a finished game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome<Player> {
    /// This player won, and so did any [allies](crate::Description::are_allies).
    Win(Player),
    /// Nobody won.
    Draw,
    /// This player lost and no single player won. A game for two reports a [`Win`](Self::Win)
    /// instead.
    Loss(Player),
}

impl<Player> Outcome<Player> {
    #[doc(hidden)]
    pub fn map<T>(self, convert: impl FnOnce(Player) -> T) -> Outcome<T> {
        match self {
            Self::Win(player) => Outcome::Win(convert(player)),
            Self::Draw => Outcome::Draw,
            Self::Loss(player) => Outcome::Loss(convert(player)),
        }
    }
}
