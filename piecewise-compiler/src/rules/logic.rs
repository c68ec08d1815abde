//! Sets of cells, numbers, and claims about them.
//!
//! `own` is a piece's owner, or outside a piece the player whose turn it is.

use std::cmp::Ordering;
use std::ops::Range;

use piecewise_runtime::engine::CellMask;

use super::Offset;

/// Which pieces a word looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum World {
    Board,
    /// The piece that has moved, as it was before, on the cell where it is now.
    Mover,
    /// The pieces that it took, where they stood.
    Victims,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Set {
    /// Fixed cells, as each player sees them.
    Region(Vec<CellMask>),
    Types(World, Vec<u8>),
    /// Own pieces, or those of everyone else.
    Side(World, bool),
    /// Never of [`World::Victims`].
    Unmoved(World),
    /// The pieces of the type whose move is being borrowed.
    Lender(World),
    /// The piece whose rule this is.
    This,
    /// The cells that the move left.
    Origins,
    /// The victim that `each` has come to.
    Current,
    Not(Box<Set>),
    /// With no parts, every cell.
    All(Vec<Set>),
    /// With no parts, no cell.
    Any(Vec<Set>),
    /// Where strides lead from a set over empty cells, whoever stands there.
    Reached(Vec<Stride>, Box<Set>),
    /// Each unbroken run of `inner` cells from this piece that one of `closers` follows.
    Enclosed {
        strides: Vec<Stride>,
        inner: Box<Set>,
        closers: Box<Set>,
    },
    /// The pieces that could take one of `targets`, were it hostile and not immune.
    Attacking {
        among: Box<Set>,
        targets: Box<Set>,
    },
}

/// One displacement, with the fewest and the most repetitions.
pub type Stride = (Offset, (u8, u8));

impl Set {
    pub const NOTHING: Self = Self::Any(Vec::new());

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let flatten = |part| if let Self::All(parts) = part { parts } else { vec![part] };
        let mut parts: Vec<Self> = parts.into_iter().flat_map(flatten).collect();
        match parts.len() {
            _ if parts.contains(&Self::NOTHING) => Self::NOTHING,
            1 => parts.remove(0),
            _ => Self::All(parts),
        }
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let flatten = |part| if let Self::Any(parts) = part { parts } else { vec![part] };
        let mut parts: Vec<Self> = parts.into_iter().flat_map(flatten).collect();
        if parts.len() == 1 { parts.remove(0) } else { Self::Any(parts) }
    }

    /// Whether a cell or a piece is a member, if `leaf` can tell for each plain word.
    pub fn admits(&self, leaf: &impl Fn(&Self) -> Option<bool>) -> Option<bool> {
        let each = |parts: &[Self]| {
            parts.iter().map(|part| part.admits(leaf)).collect::<Option<Vec<bool>>>()
        };
        match self {
            Self::Not(set) => Some(!set.admits(leaf)?),
            Self::All(parts) => Some(!each(parts)?.contains(&false)),
            Self::Any(parts) => Some(each(parts)?.contains(&true)),
            _ => leaf(self),
        }
    }

    /// How many parts it has, itself included.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Not(set) | Self::Reached(_, set) => set.size(),
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::size).sum(),
            Self::Enclosed { inner: first, closers: second, .. }
            | Self::Attacking { among: first, targets: second } => first.size() + second.size(),
            _ => 0,
        }
    }

    /// The same set for a piece that stands on `cells`, unless it needs a real piece to start from.
    pub fn anchored(&self, cells: &Self) -> Option<Self> {
        let each =
            |parts: &[Self]| parts.iter().map(|part| part.anchored(cells)).collect::<Option<_>>();
        Some(match self {
            Self::This => cells.clone(),
            Self::Not(set) => Self::Not(set.anchored(cells)?.into()),
            Self::All(parts) => Self::All(each(parts)?),
            Self::Any(parts) => Self::Any(each(parts)?),
            Self::Reached(strides, from) => {
                Self::Reached(strides.clone(), from.anchored(cells)?.into())
            }
            Self::Enclosed { .. } | Self::Attacking { .. } => return None,
            _ => self.clone(),
        })
    }

    /// Whether it is empty until a piece has moved in this turn.
    pub fn awaits_a_move(&self) -> bool {
        match self {
            Self::Types(World::Mover | World::Victims, _) | Self::Origins | Self::Current => true,
            Self::All(parts) => parts.iter().any(Self::awaits_a_move),
            Self::Any(parts) => parts.iter().all(Self::awaits_a_move),
            Self::Reached(_, from) => from.awaits_a_move(),
            Self::Attacking { among, targets } => among.awaits_a_move() || targets.awaits_a_move(),
            _ => false,
        }
    }

    /// Whether what stands on a cell is all that decides if it is a member.
    pub fn is_local(&self) -> bool {
        let is_local = |leaf: &Self| {
            matches!(
                leaf,
                Self::Region(_) | Self::Types(World::Board, _) | Self::Side(World::Board, _)
            )
        };
        self.admits(&|leaf| is_local(leaf).then_some(true)).is_some()
    }
}

/// One of a state's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    /// The index of its register.
    pub register: u8,
    /// Where each player has one: whose it is, in places after `own`.
    pub seat: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Number {
    Constant(i32),
    Slot(Slot),
    /// The sum of the sizes of sets, each times a weight.
    Count(Vec<(i32, Set)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// With no parts, true.
    All(Vec<Claim>),
    Any(Vec<Claim>),
    Not(Box<Claim>),
    Exists(Set),
    Compare(Number, Ordering, Number),
    /// The player so many places after `own` would have no piece to move at this step.
    Stuck {
        seat: u8,
        step: u8,
    },
    /// The turn is at one of these steps.
    During(Range<u8>),
}

impl Claim {
    pub const TRUE: Self = Self::All(Vec::new());

    pub fn negated(self) -> Self {
        Self::Not(self.into())
    }

    /// Whether it is false until a piece has moved in this turn.
    pub fn awaits_a_move(&self) -> bool {
        match self {
            Self::Exists(set) => set.awaits_a_move(),
            Self::All(parts) => parts.iter().any(Self::awaits_a_move),
            Self::Any(parts) => parts.iter().all(Self::awaits_a_move),
            _ => false,
        }
    }
}
