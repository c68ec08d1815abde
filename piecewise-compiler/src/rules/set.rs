//! Sets of cells, and of the pieces on them.
//!
//! `own` is a piece's owner, or outside a piece the player whose turn it is.

use piecewise_runtime::engine::CellMask;

use super::{Lines, Links, Offset};

/// Which pieces a word looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum World {
    Board,
    /// The piece that has moved, as it was before, on the cell where it is now.
    Mover,
    /// The pieces that it took, where they stood.
    Victims,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Set {
    /// Fixed cells, as each player sees them.
    Region(Vec<CellMask>),
    Types(World, Vec<u8>),
    /// The pieces of the own team, or those of every other.
    Side(World, bool),
    /// The pieces of one player: for each whom `own` may mean, which.
    Owner(World, Vec<u8>),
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
    /// The cells that the move passes in a straight line, or else the whole of that line.
    Path {
        is_whole: bool,
    },
    /// One of the sets that a state remembers.
    Marked(u8),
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
    /// All the cells that are linked to a member.
    Linked(Links, Box<Set>),
    /// Those of `inner` that are `goals`, or lead to one by links from one of `inner` to the next.
    /// The links go both ways.
    Joined {
        links: Links,
        inner: Box<Set>,
        goals: Box<Set>,
    },
    /// The cells of the lines that lie wholly in the set.
    Aligned(Lines, Box<Set>),
    /// The first, or if that has no member the second.
    Otherwise(Box<Set>, Box<Set>),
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
    pub const EVERYWHERE: Self = Self::All(Vec::new());
    /// Every piece of every other team.
    pub const ENEMIES: Self = Self::Side(World::Board, false);

    /// Every piece.
    pub fn occupied() -> Self {
        Self::Any(vec![Self::Side(World::Board, true), Self::ENEMIES])
    }

    pub fn is_nothing(&self) -> bool {
        *self == Self::NOTHING
    }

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

    /// The sets directly inside it.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let (list, boxes): (&[Self], _) = match self {
            Self::All(parts) | Self::Any(parts) => (parts, [None, None]),
            Self::Not(set)
            | Self::Reached(_, set)
            | Self::Linked(_, set)
            | Self::Aligned(_, set) => (&[], [Some(set), None]),
            Self::Enclosed { inner: first, closers: second, .. }
            | Self::Joined { inner: first, goals: second, .. }
            | Self::Otherwise(first, second)
            | Self::Attacking { among: first, targets: second } => {
                (&[], [Some(first), Some(second)])
            }
            _ => (&[], [None, None]),
        };
        list.iter().chain(boxes.into_iter().flatten().map(|set| &**set))
    }

    /// How many parts it has, itself included.
    pub fn size(&self) -> usize {
        1 + self.parts().map(Self::size).sum::<usize>()
    }

    /// Whether it, or any set inside it, `fits`.
    pub fn mentions(&self, fits: &impl Fn(&Self) -> bool) -> bool {
        fits(self) || self.parts().any(|part| part.mentions(fits))
    }

    /// Whether this one word depends on where the piece whose rule it is stands.
    pub fn is_about_this(&self) -> bool {
        matches!(self, Self::This | Self::Enclosed { .. })
    }

    /// Whether this one word depends on a move.
    pub fn is_about_a_move(&self) -> bool {
        matches!(self, Self::Origins | Self::Current | Self::Path { .. })
            || self.world().is_some_and(|world| world != World::Board)
    }

    /// Whether it can hold no cell but the one where a move ends, if the move takes only by landing.
    pub fn is_at_landing(&self) -> bool {
        match self {
            Self::All(parts) => parts.iter().any(Self::is_at_landing),
            Self::Any(parts) => parts.iter().all(Self::is_at_landing),
            _ => *self == Self::This || self.world().is_some_and(|world| world != World::Board),
        }
    }

    /// Which pieces it looks at, if it is a plain word about pieces.
    pub fn world(&self) -> Option<World> {
        match *self {
            Self::Types(world, _)
            | Self::Side(world, _)
            | Self::Owner(world, _)
            | Self::Unmoved(world)
            | Self::Lender(world) => Some(world),
            _ => None,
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
            Self::Linked(links, from) => Self::Linked(links.clone(), from.anchored(cells)?.into()),
            Self::Aligned(lines, of) => Self::Aligned(lines.clone(), of.anchored(cells)?.into()),
            Self::Joined { links, inner, goals } => Self::Joined {
                links: links.clone(),
                inner: inner.anchored(cells)?.into(),
                goals: goals.anchored(cells)?.into(),
            },
            Self::Otherwise(first, second) => {
                Self::Otherwise(first.anchored(cells)?.into(), second.anchored(cells)?.into())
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
            Self::Reached(_, from) | Self::Linked(_, from) => from.awaits_a_move(),
            Self::Attacking { among, targets } => among.awaits_a_move() || targets.awaits_a_move(),
            _ => false,
        }
    }

    /// Whether what stands on a cell is all that decides if it is a member.
    pub fn is_local(&self) -> bool {
        let is_local =
            |leaf: &Self| matches!(leaf, Self::Region(_)) || leaf.world() == Some(World::Board);
        self.admits(&|leaf| is_local(leaf).then_some(true)).is_some()
    }
}
