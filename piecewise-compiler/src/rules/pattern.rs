//! How a piece moves: a tree of legs.

use piecewise_runtime::engine::Facing;

/// A displacement as the mover's owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offset {
    pub ahead: i8,
    /// To the owner's right.
    pub aside: i8,
}

impl Offset {
    /// Rows down and columns to the right.
    pub fn on_board(self, facing: Facing) -> [i8; 2] {
        let Self { ahead, aside } = self;
        match facing {
            Facing::Up => [-ahead, aside],
            Facing::Down => [ahead, -aside],
            Facing::Left => [-aside, -ahead],
            Facing::Right => [aside, ahead],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Leg(Leg),
    /// Each part in turn, from where the one before ended.
    Sequence(Vec<Pattern>),
    /// Any number of times, or not at all.
    Repeat(Box<Pattern>),
}

/// One leap to an empty cell, whatever lies between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    /// Sorted, with none twice.
    pub offsets: Vec<Offset>,
    pub removal: Removal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    Nothing,
    /// An enemy must stand half way, and is taken.
    Middle,
}

impl Pattern {
    pub fn can_capture(&self) -> bool {
        match self {
            Self::Leg(leg) => leg.removal != Removal::Nothing,
            Self::Sequence(parts) => parts.iter().any(Self::can_capture),
            Self::Repeat(body) => body.can_capture(),
        }
    }

    /// The [`Repeat`](Self::Repeat) that this pattern ends in.
    pub fn final_repeat(&self) -> Option<&Self> {
        match self {
            Self::Leg(_) => None,
            Self::Sequence(parts) => parts.last()?.final_repeat(),
            Self::Repeat(_) => Some(self),
        }
    }
}
