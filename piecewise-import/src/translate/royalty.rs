//! Which pieces must keep out of attack: the `king`, and those that `extinctionPseudoRoyal` guards.

use super::roster::{self, Member};
use super::{Translator, sided};
use crate::Refusal;
use crate::setup::Guise;
use crate::types::Type;

/// How a piece must keep out of attack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Royalty {
    None,
    /// It is its side's only such piece.
    Sole,
    /// Its side has several, and none may be attacked.
    Each,
    /// While its side has at most so many of its type.
    Scarce(i32),
}

impl Translator<'_> {
    pub fn has_royals(&self) -> bool {
        self.roster.iter().any(|it| self.royalty(it) != Ok(Royalty::None))
    }

    pub fn royalty(&self, member: &Member) -> Result<Royalty, Refusal> {
        let variant = self.variant;
        let is_pseudo = |it: &Member| {
            variant.flag("extinctionPseudoRoyal")
                && variant
                    .types("extinctionPieceTypes")
                    .iter()
                    .any(|&kind| kind == it.kind || kind == Type::ANY)
        };
        let is_guarded = |it: &Member| it.kind == Type::KING || is_pseudo(it);
        let at_start = |side: usize| {
            self.setup
                .pieces
                .values()
                .filter(|it| it.0 == side)
                .filter_map(|it| self.member(it.1))
                .filter(|it| is_guarded(it))
                .count()
        };
        let becomes_one = |other: &Member, side: usize| {
            let mut next = roster::choices(variant, other.kind, side)
                .into_iter()
                .flatten()
                .chain(roster::promoted(variant, other.kind));
            other.owners[side]
                && !is_guarded(other)
                && next.any(|it| self.member(it).is_some_and(is_guarded))
        };
        let is_held = |side: usize| {
            self.roster.iter().any(|it| {
                is_guarded(it) && self.setup.hands.get(&it.kind).is_some_and(|held| held[side] > 0)
            })
        };
        let is_sole = |side: usize| {
            !member.owners[side]
                || at_start(side) == 1
                    && !is_held(side)
                    && !self.roster.iter().any(|it| becomes_one(it, side))
        };
        if !is_guarded(member) {
            return Ok(Royalty::None);
        } else if is_sole(0) && is_sole(1) {
            return Ok(Royalty::Sole);
        } else if member.kind == Type::KING {
            let kings =
                |side| self.setup.pieces.values().filter(|it| **it == (side, member.guise)).count();
            let is_chosen =
                |side| variant.types(&sided("promotionPieceTypes", side)).contains(&Type::KING);
            let can_multiply = (0..2).any(|side| kings(side) > 1 || is_chosen(side))
                || self.setup.hands.contains_key(&Type::KING)
                || member.guise != Guise::Plain(Type::KING);
            self.refuse_if(
                can_multiply,
                (0..2)
                    .find(|&side| is_chosen(side))
                    .map_or("startFen".into(), |side| sided("promotionPieceTypes", side))
                    .as_str(),
                "each side can have only one `king`, which starts on the board",
            )?;
            return Ok(Royalty::Sole);
        }
        let is_unsure = variant.flag("blastOnCapture")
            || variant.types("extinctionPieceTypes").contains(&Type::ANY)
            || self.roster.iter().any(|it| {
                is_pseudo(it)
                    && (matches!(it.guise, Guise::Promoted(_))
                        || self.setup.hands.contains_key(&it.kind))
            });
        self.refuse_if(
            is_unsure,
            "extinctionPseudoRoyal",
            "several such pieces do not go with blasts, hands, `*` or `promotedPieceType`",
        )?;
        let most = variant.number("extinctionPieceCount") + 1;
        let is_few = |side: usize| {
            !member.owners[side]
                || usize::try_from(most).is_ok_and(|most| at_start(side) <= most)
                    && !self.roster.iter().any(|it| becomes_one(it, side))
        };
        Ok(if is_few(0) && is_few(1) { Royalty::Each } else { Royalty::Scarce(most) })
    }
}
