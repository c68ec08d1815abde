//! How a piece moves: a tree of legs.

use std::sync::Arc;

use piecewise_runtime::engine::Facing;

use super::{Condition, Set};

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
        facing.turn([self.ahead, self.aside])
    }

    pub fn times(self, factor: i8) -> Self {
        Self { ahead: self.ahead.saturating_mul(factor), aside: self.aside.saturating_mul(factor) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            ahead: self.ahead.saturating_add(other.ahead),
            aside: self.aside.saturating_add(other.aside),
        }
    }

    /// How many king steps it is.
    pub fn length(self) -> i8 {
        self.ahead.saturating_abs().max(self.aside.saturating_abs())
    }

    pub fn is_straight(self) -> bool {
        self.ahead == 0 || self.aside == 0 || self.ahead.unsigned_abs() == self.aside.unsigned_abs()
    }

    pub fn changes_colour(self) -> bool {
        (self.ahead ^ self.aside) & 1 == 1
    }

    /// The cells on the way, if it is straight; otherwise none.
    pub fn between(self) -> Vec<Self> {
        let unit = Self { ahead: self.ahead.signum(), aside: self.aside.signum() };
        (1..self.length()).filter(|_| self.is_straight()).map(|steps| unit.times(steps)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    Leg(Arc<Leg>),
    /// Any one of these; with none, it cannot be made.
    Either(Vec<Pattern>),
    /// Each part in turn, from where the one before ended; with none, it does nothing.
    Sequence(Vec<Pattern>),
    /// Any number of times, or not at all.
    Repeat(Box<Pattern>),
}

/// One displacement, made some number of times in a row. Every landing but the last must be on an
/// empty cell, unless it is a screen.
///
/// Its sets all come from [`Set::of_pieces`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leg {
    pub ways: Vec<Way>,
    /// The fewest and the most repetitions. Both are 1 if `passing` takes a piece.
    pub repeats: (u8, u8),
    pub passing: Passing,
    pub screen: Option<Screen>,
    pub landing: Landing,
    /// All must hold. Each is one of those that only a leg has.
    pub conditions: Vec<Condition>,
    /// Whether the piece takes its victim and stays where it is.
    pub is_strike: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Way {
    pub offset: Offset,
    /// The cells that it passes, by each route that will do. There is at least one route.
    pub routes: Vec<Vec<Offset>>,
}

impl Way {
    /// Straight there if it is straight, and otherwise past no cell at all.
    pub fn direct(offset: Offset) -> Self {
        Self { offset, routes: vec![offset.between()] }
    }
}

/// What may stand on the cells that one repetition passes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passing {
    Anything,
    /// Nothing, and every cell must be part of the board.
    Nothing,
    /// At least so many pieces, all of this set.
    Hurdles(u8, Set),
    /// Anything, but one piece of this set must be there and is taken.
    Victim(Set),
}

/// Pieces that must stand on earlier landings of a leg.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Screen {
    pub count: u8,
    pub kind: Set,
    /// Whether the leg may end later than directly behind the last.
    pub is_far: bool,
    pub is_taken: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Landing {
    /// Anywhere in the bounding rectangle, taking nothing: the leg merely turns.
    Turn,
    /// On an empty cell if `is_quiet`, or on one of `victims`, after which the move may have to end.
    Cell { is_quiet: bool, victims: Set, ends_move: bool },
    /// On an empty cell that a piece of this set has just crossed; that piece is taken.
    Trail(Set),
}

impl Landing {
    pub fn empty() -> Self {
        Self::Cell { is_quiet: true, victims: Set::NOTHING, ends_move: false }
    }
}

impl Leg {
    /// A single leap to an empty cell.
    pub fn leap(ways: Vec<Way>) -> Self {
        Self {
            ways,
            repeats: (1, 1),
            passing: Passing::Anything,
            screen: None,
            landing: Landing::empty(),
            conditions: Vec::new(),
            is_strike: false,
        }
    }

    /// The sets of pieces that it can remove.
    pub fn victims(&self) -> impl Iterator<Item = &Set> {
        let passed = if let Passing::Victim(kind) = &self.passing { Some(kind) } else { None };
        let screen =
            self.screen.as_ref().filter(|screen| screen.is_taken).map(|screen| &screen.kind);
        let landed = match &self.landing {
            Landing::Cell { victims: kind, .. } | Landing::Trail(kind) => Some(kind),
            Landing::Turn => None,
        };
        [passed, screen, landed].into_iter().flatten().filter(|kind| !kind.is_nothing())
    }

    /// Every set of pieces that it mentions.
    pub fn kinds(&self) -> impl Iterator<Item = &Set> {
        let hurdles = if let Passing::Hurdles(_, kind) = &self.passing { Some(kind) } else { None };
        let tested = self.conditions.iter().filter_map(|condition| match condition {
            Condition::Beside(kind) | Condition::Crossed(kind) | Condition::Towards(kind) => {
                Some(kind)
            }
            _ => None,
        });
        self.victims()
            .chain(hurdles)
            .chain(self.screen.as_ref().map(|screen| &screen.kind))
            .chain(tested)
    }

    /// The sets of pieces whose trails it asks about.
    pub fn crossers(&self) -> impl Iterator<Item = &Set> {
        let tested = self.conditions.iter().filter_map(|condition| {
            if let Condition::Crossed(kind) = condition { Some(kind) } else { None }
        });
        tested.chain(if let Landing::Trail(kind) = &self.landing { Some(kind) } else { None })
    }

    /// Whether it always removes a piece from some cell other than the one where it ends.
    pub fn takes_aside(&self) -> bool {
        self.is_strike
            || matches!(self.passing, Passing::Victim(_))
            || matches!(self.landing, Landing::Trail(_))
            || self.screen.as_ref().is_some_and(|screen| screen.is_taken)
    }

    pub fn must_capture(&self) -> bool {
        self.takes_aside() || matches!(self.landing, Landing::Cell { is_quiet: false, .. })
    }

    /// Whether what it passes can give it more than one victim.
    pub fn takes_several(&self) -> bool {
        matches!(self.passing, Passing::Victim(_)) && self.repeats.1 > 1
            || self.screen.as_ref().is_some_and(|screen| screen.is_taken && screen.count > 1)
    }
}

impl Pattern {
    pub const IMPOSSIBLE: Self = Self::Either(Vec::new());
    pub const NOTHING: Self = Self::Sequence(Vec::new());

    pub fn is_impossible(&self) -> bool {
        *self == Self::IMPOSSIBLE
    }

    pub fn either(options: impl IntoIterator<Item = Self>) -> Self {
        let mut options: Vec<Self> =
            options.into_iter().flat_map(Self::into_alternatives).collect();
        if options.len() == 1 { options.remove(0) } else { Self::Either(options) }
    }

    pub fn sequence(parts: impl IntoIterator<Item = Self>) -> Self {
        let flatten = |part| if let Self::Sequence(parts) = part { parts } else { vec![part] };
        let mut parts: Vec<Self> = parts.into_iter().flat_map(flatten).collect();
        match parts.len() {
            _ if parts.iter().any(Self::is_impossible) => Self::IMPOSSIBLE,
            1 => parts.remove(0),
            _ => Self::Sequence(parts),
        }
    }

    pub fn optional(self) -> Self {
        Self::either([Self::NOTHING, self])
    }

    pub fn repeated(self) -> Self {
        if self.size() == 0 { Self::NOTHING } else { Self::Repeat(self.into()) }
    }

    pub fn into_alternatives(self) -> Vec<Self> {
        if let Self::Either(options) = self { options } else { vec![self] }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Leg(_) => &[],
            Self::Either(parts) | Self::Sequence(parts) => parts,
            Self::Repeat(body) => std::slice::from_ref(body),
        }
    }

    pub fn legs(&self) -> Vec<&Leg> {
        if let Self::Leg(leg) = self {
            vec![leg]
        } else {
            self.parts().iter().flat_map(Self::legs).collect()
        }
    }

    /// How many legs it has.
    pub fn size(&self) -> usize {
        if let Self::Leg(_) = self { 1 } else { self.parts().iter().map(Self::size).sum() }
    }

    pub fn can_capture(&self) -> bool {
        match self {
            Self::Leg(leg) => leg.victims().next().is_some(),
            _ => self.parts().iter().any(Self::can_capture),
        }
    }

    /// Whether it can be made with no leg at all.
    pub fn may_be_skipped(&self) -> bool {
        match self {
            Self::Leg(_) => false,
            Self::Either(options) => options.iter().any(Self::may_be_skipped),
            Self::Sequence(parts) => parts.iter().all(Self::may_be_skipped),
            Self::Repeat(_) => true,
        }
    }

    /// The [`Repeat`](Self::Repeat) that this pattern ends in.
    pub fn final_repeat(&self) -> Option<&Self> {
        match self {
            Self::Leg(_) | Self::Either(_) => None,
            Self::Sequence(parts) => parts.last()?.final_repeat(),
            Self::Repeat(_) => Some(self),
        }
    }
}

impl From<Leg> for Pattern {
    fn from(leg: Leg) -> Self {
        if leg.ways.is_empty() || leg.repeats.0 > leg.repeats.1 {
            Self::IMPOSSIBLE
        } else {
            Self::Leg(leg.into())
        }
    }
}
