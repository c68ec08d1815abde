//! A type of piece: its moves, and the limits that it sets or is under.

use piecewise_runtime::engine::CellMask;

use super::{Condition, Leg, Lenders, Move, Notation, Pattern, Set, Source};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
pub struct Piece {
    pub name: String,
    pub doc: String,
    pub symbol: String,
    pub has_written_symbol: bool,
    pub has_pawn_tag: bool,
    pub owners: Vec<u8>,
    pub is_royal: bool,
    /// Its plain notation, if any; then its other moves as written; then its placement, if any.
    pub moves: Vec<Move>,
    /// The register that counts those in hand. Without one, the supply is endless.
    pub hand: Option<u8>,
    /// The type as which it joins a hand, if not as itself.
    pub demotion: Option<u8>,
    /// The pieces on whose cells it may enter from the hand as they leave.
    pub enters_behind: Option<Set>,
    /// Whether it is nobody's. It counts as a piece of the player whose turn it is.
    pub is_neutral: bool,
    /// Whose moves it borrows and passes on.
    pub borrows: Vec<Lenders>,
    /// The pieces that cannot take it.
    pub immune_to: Option<Set>,
    pub zone: Option<Zone>,
    /// What must hold after each of its owner's moves.
    pub requirement: Option<Condition>,
    /// The cells on which its moves must end.
    pub confines: Option<Set>,
    /// The types that it chooses among when it promotes, in any army.
    pub promotions: Vec<u8>,
    /// For each player, where it promotes, unless that is the far row.
    pub promotion_zone: Option<Vec<CellMask>>,
    /// Whether a move that starts there promotes too.
    pub promotes_on_leaving: bool,
    /// If it may decline to promote: for each player, the cells on which it may not.
    pub forced_zone: Option<Vec<CellMask>>,
    /// Whether the choice is from every player's army, and not only its owner's.
    pub promotes_across: bool,

    /// What its `progress` line says; see [`always_progresses`](Self::always_progresses).
    pub progress: Option<bool>,

    /// Whether a state keeps track of which pieces of this type have moved.
    pub has_first_move: bool,
    /// Whether that can make a difference, castling aside.
    pub first_move_matters: bool,
    /// Whether any leg asks which cells a piece of this type crossed.
    pub leaves_trail: bool,
}

/// Cells on which some pieces must end a slide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zone {
    pub cells: Set,
    /// The pieces that must stop.
    pub stops: Set,
}

impl Piece {
    /// Its notation that has no clauses.
    pub fn plain_notation(&self) -> Option<&Notation> {
        self.moves.first().filter(|first| !first.has_clauses())?.notation()
    }

    /// The patterns of its plain notation.
    pub fn plain_patterns(&self) -> &[Pattern] {
        self.plain_notation().map_or(&[], |notation| &notation.patterns)
    }

    /// The exceptions of its plain notation.
    pub fn plain_exceptions(&self) -> &[Pattern] {
        self.plain_notation().map_or(&[], |notation| &notation.exceptions)
    }

    /// Its moves other than its plain notation and its placement.
    pub fn special_moves(&self) -> impl Iterator<Item = &Move> + Clone {
        self.moves.iter().filter(|rule| !rule.is_plain() && !rule.is_placement())
    }

    pub fn placement(&self) -> Option<&Move> {
        self.moves.last().filter(|last| last.is_placement())
    }

    /// Whether each of its moves begins the count for `no_progress` again. A promotion always does.
    pub fn always_progresses(&self) -> bool {
        self.progress.unwrap_or(!self.promotions.is_empty())
    }

    /// Whether its owners can put one on the board.
    pub fn is_placed(&self) -> bool {
        self.placement().is_some()
    }

    /// Whether more than where a move ends decides if it promotes. It then promotes only at the end.
    pub fn promotes_loosely(&self) -> bool {
        self.promotes_on_leaving || self.forced_zone.is_some()
    }

    pub fn captures(&self) -> bool {
        self.moves.iter().any(|rule| rule.captures) || !self.borrows.is_empty()
    }

    /// Whether any of its moves has a `then remove`.
    pub fn removes(&self) -> bool {
        self.moves.iter().any(|rule| rule.removes().is_some())
    }

    /// What placing it gives to its owner.
    pub fn converts(&self) -> Option<&Set> {
        self.placement()?.converts()
    }

    /// Whether it has any move once it is on the board.
    pub fn can_act(&self) -> bool {
        self.can_lend() || self.is_mimic()
    }

    /// Whether it has a move of its own.
    pub fn can_lend(&self) -> bool {
        self.plain_notation().is_some_and(|plain| plain.can_pass || !plain.patterns.is_empty())
            || self.special_moves().any(|rule| !matches!(rule.source, Source::Like { .. }))
    }

    pub fn is_mimic(&self) -> bool {
        self.lenders().next().is_some()
    }

    /// All that it borrows from.
    pub fn lenders(&self) -> impl Iterator<Item = &Lenders> {
        let others = self.moves.iter().filter_map(|rule| match &rule.source {
            Source::Like { lenders, .. } => Some(lenders),
            _ => None,
        });
        self.borrows.iter().chain(others)
    }

    /// Whether its moves on the board can differ from those of its plain notation.
    pub fn changes_moves(&self) -> bool {
        self.special_moves().next().is_some() || !self.borrows.is_empty() || self.confines.is_some()
    }

    /// Whether it has no rule but plain notation and free placement from an endless supply.
    pub fn is_plain(&self) -> bool {
        !self.changes_moves()
            && !self.placement().is_some_and(|rule| rule.has_clauses() || rule.never_mates)
            && self.hand.is_none()
            && self.immune_to.is_none()
            && self.zone.is_none()
            && self.requirement.is_none()
    }

    /// The ways to move that its notation gives it, with clauses or without.
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.moves.iter().filter_map(Move::notation).flat_map(|notation| &notation.patterns)
    }

    /// The legs of those patterns, and of their exceptions.
    pub fn legs(&self) -> impl Iterator<Item = &Leg> {
        let notations = self.moves.iter().filter_map(Move::notation);
        notations
            .flat_map(|notation| notation.patterns.iter().chain(&notation.exceptions))
            .flat_map(Pattern::legs)
    }

    /// How it goes on with a chain in which it has just appeared by promotion.
    pub fn chains(&self) -> impl Iterator<Item = &Pattern> {
        self.plain_patterns().iter().filter_map(Pattern::final_repeat)
    }
}
