//! What a piece can do, and is kept from, beyond its notation.

use super::{Claim, Pattern, Set, Stride};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub powers: Vec<Power>,
    /// Whose moves it borrows and passes on.
    pub borrows: Vec<Lenders>,
    /// The clauses of its placement.
    pub placing: Clauses,
    /// What a placement makes its owner's.
    pub converts: Option<Set>,
    /// The register that counts those left to place.
    pub hand: Option<u8>,
    /// The pieces that cannot take it.
    pub immune_to: Option<Set>,
    /// Cells, and the pieces that must end a slide on them.
    pub zone: Option<(Set, Set)>,
    /// What must hold after each of its owner's moves.
    pub requirement: Option<Claim>,
    pub confines: Option<Set>,
}

/// A way to move that is more than notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Power {
    pub source: Source,
    pub clauses: Clauses,
    pub captures: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Patterns(Gait),
    /// Any cell that holds no friend.
    Anywhere,
    /// As far as each stride goes, taking every piece on the way, of which there must be one.
    Through(Vec<Stride>),
    /// The moves of other types. With `is_basic`, only those that the lenders have of their own.
    Like {
        lenders: Lenders,
        is_basic: bool,
    },
}

/// The meaning of one string of notation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gait {
    /// The alternative ways to move.
    pub moves: Vec<Pattern>,
    /// Outcomes that are taken away from those of `moves`.
    pub exceptions: Vec<Pattern>,
    pub can_pass: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lenders {
    Pieces(Set),
    /// The piece that anyone moved last.
    Latest,
    /// The piece that its owner moved last, or those that the others did.
    LatestOf {
        is_own: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clauses {
    pub to: Option<Set>,
    pub before: Option<Claim>,
    /// After landing, and before the effect.
    pub after: Option<Claim>,
    pub removes: Option<Set>,
}

impl Abilities {
    /// Whether any of the piece's moves are found or kept otherwise than by its notation.
    pub fn changes_moves(&self) -> bool {
        !self.powers.is_empty() || !self.borrows.is_empty() || self.confines.is_some()
    }

    /// Whether any of its lines has a `then remove`.
    pub fn removes(&self) -> bool {
        let mut clauses = self.powers.iter().map(|power| &power.clauses).chain([&self.placing]);
        clauses.any(|clauses| clauses.removes.is_some())
    }

    pub fn is_mimic(&self) -> bool {
        self.lenders().next().is_some()
    }

    /// All that it borrows from.
    pub fn lenders(&self) -> impl Iterator<Item = &Lenders> {
        let others = self.powers.iter().filter_map(|power| match &power.source {
            Source::Like { lenders, .. } => Some(lenders),
            _ => None,
        });
        self.borrows.iter().chain(others)
    }

    pub fn gaits(&self) -> impl Iterator<Item = &Gait> {
        self.powers.iter().filter_map(|power| {
            if let Source::Patterns(gait) = &power.source { Some(gait) } else { None }
        })
    }
}
