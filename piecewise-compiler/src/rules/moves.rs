//! A way to move: where its candidates come from, what they must meet, and what they then do.

use super::{Condition, Effect, Pattern, Rules, Set, Stride};

/// Everything but the source is a *clause*, which narrows the candidates or adds to them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub source: Source,
    /// Where it may end; [`Set::EVERYWHERE`] if there is no such clause.
    pub to: Set,
    /// What must hold before it; [`Condition::TRUE`] if there is no such clause.
    pub before: Condition,
    /// The same, after landing and before the effects.
    pub after: Condition,
    /// At most one [`Effect::Remove`], and then for a placement at most one [`Effect::Convert`].
    pub effects: Vec<Effect>,
    /// Whether it is illegal if it gives checkmate. Only a placement is.
    pub never_mates: bool,
    /// Whether it may remove a piece, by itself or by an effect.
    pub captures: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Notation(Notation),
    /// Any cell that holds no friend.
    Anywhere,
    /// As far as each stride goes, taking every piece on the way, of which there must be one.
    Through(Vec<Stride>),
    /// The moves of other types. With `is_basic`, only those that the lenders have of their own.
    Like {
        lenders: Lenders,
        is_basic: bool,
    },
    /// A new piece on an empty cell, from its hand if it has one.
    Placement,
    /// The one of [`Rules::castles`](super::Rules::castles) that is at the same index.
    Castling,
}

/// The meaning of one string of notation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// The alternative ways to move.
    pub patterns: Vec<Pattern>,
    /// Outcomes that are taken away from those of `patterns`.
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

impl Move {
    /// A move with no clauses.
    pub fn new(source: Source) -> Self {
        let captures = match &source {
            Source::Notation(notation) => notation.patterns.iter().any(Pattern::can_capture),
            Source::Anywhere | Source::Through(_) | Source::Like { .. } => true,
            Source::Placement | Source::Castling => false,
        };
        Self {
            source,
            to: Set::EVERYWHERE,
            before: Condition::TRUE,
            after: Condition::TRUE,
            effects: Vec::new(),
            never_mates: false,
            captures,
        }
    }

    pub fn has_clauses(&self) -> bool {
        self.to != Set::EVERYWHERE
            || self.before != Condition::TRUE
            || self.after != Condition::TRUE
            || !self.effects.is_empty()
    }

    /// What its effects take off the board.
    pub fn removes(&self) -> Option<&Set> {
        self.effects
            .iter()
            .find_map(|effect| if let Effect::Remove(set) = effect { Some(set) } else { None })
    }

    /// What its effects give to the mover's owner.
    pub fn converts(&self) -> Option<&Set> {
        self.effects
            .iter()
            .find_map(|effect| if let Effect::Convert(set) = effect { Some(set) } else { None })
    }

    pub fn notation(&self) -> Option<&Notation> {
        if let Source::Notation(notation) = &self.source { Some(notation) } else { None }
    }

    /// Whether it is notation and nothing more.
    pub fn is_plain(&self) -> bool {
        self.notation().is_some() && !self.has_clauses()
    }

    /// Whether it can be part of an attack. One that cannot capture may still be lent to a `like` that
    /// removes pieces, unless its own clauses ask what attacks what.
    pub fn may_attack(&self, rules: &Rules) -> bool {
        let asks = |set: &Set| matches!(set, Set::Attacking { .. });
        let mut all = rules.pieces.iter().flat_map(|piece| &piece.moves);
        self.captures
            || rules.has_mimics()
                && all.any(|rule| {
                    matches!(rule.source, Source::Like { .. }) && rule.removes().is_some()
                })
                && !(self.to.mentions(&asks)
                    || self.before.mentions(&asks)
                    || self.after.mentions(&asks))
    }

    pub fn is_placement(&self) -> bool {
        self.source == Source::Placement
    }
}
