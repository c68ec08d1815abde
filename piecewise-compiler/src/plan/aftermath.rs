//! Works out for which moves `every_move` can bear on legality, so that the others need no test.

use std::cmp::Ordering;

use piecewise_runtime::engine::Role;

use super::Plan;
use crate::budget::spend;
use crate::rules::{Condition, Effect, Links, Number, Rules, Set, World};

/// What one requirement asks, as far as the plan can tell.
pub enum Demand<'a> {
    /// Some of the mover's own pieces must be left, and only an effect can take them away.
    Survivors(&'a Set),
    /// The placed piece must have a liberty: it must be joined by own pieces to an empty cell.
    Liberty {
        links: &'a Links,
        group: &'a Set,
    },
    NoCheck,
    /// The piece that moves must stay on the board.
    Mover,
    /// Anything else. It may still speak of only some types and cells, as `no Pawn mover on rank 8 or …` does.
    Other,
}

/// Whether a comparison holds after any move that is no pass, if that is all it takes to tell.
pub fn without_passes(
    rules: &Rules,
    left: &Number,
    order: Ordering,
    right: &Number,
) -> Option<bool> {
    let value = |number: &Number| match number {
        Number::Constant(value) => Some(*value),
        Number::Slot(slot) if rules.script.register(slot.register).role == Role::Passes => Some(0),
        _ => None,
    };
    Some(value(left)?.cmp(&value(right)?) == order)
}

/// The same for any condition.
fn truth(rules: &Rules, condition: &Condition) -> Option<bool> {
    let of_parts = |parts: &[Condition], decisive: bool| {
        let truths: Vec<Option<bool>> = parts.iter().map(|part| truth(rules, part)).collect();
        if truths.contains(&Some(decisive)) {
            Some(decisive)
        } else {
            (!truths.contains(&None)).then_some(!decisive)
        }
    };
    match condition {
        Condition::All(parts) => of_parts(parts, false),
        Condition::Any(parts) => of_parts(parts, true),
        Condition::Not(inner) => truth(rules, inner).map(|holds| !holds),
        Condition::Compare(left, order, right) => without_passes(rules, left, *order, right),
        _ => None,
    }
}

/// The fixed cells outside which `set` has no member, if it holds only the piece that moves.
pub fn landing_region(set: &Set) -> Option<&Set> {
    let Set::All(parts) = set else { return None };
    let is_mover = parts.iter().any(|part| part.world() == Some(World::Mover));
    parts.iter().find(|part| is_mover && matches!(part, Set::Region(_)))
}

/// Whether `set` can have a member after a move of such a piece.
fn may_follow(set: &Set, piece: u8) -> bool {
    match set {
        Set::Types(World::Mover, types) => types.contains(&piece),
        Set::All(parts) => parts.iter().all(|part| may_follow(part, piece)),
        Set::Any(parts) => parts.iter().any(|part| may_follow(part, piece)),
        _ => true,
    }
}

/// Whether a move of such a piece can leave `condition` other than `wanted`.
fn may_break(condition: &Condition, wanted: bool, piece: u8) -> bool {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => {
            let breaks = |part| may_break(part, wanted, piece);
            if matches!(condition, Condition::All(_)) == wanted {
                parts.iter().any(breaks)
            } else {
                parts.iter().all(breaks)
            }
        }
        Condition::Not(inner) => may_break(inner, !wanted, piece),
        Condition::Exists(set) if !wanted => {
            spend(set.size());
            may_follow(set, piece)
        }
        _ => true,
    }
}

/// Whether a move that is no pass may leave a royal attacked, and yet be legal.
pub fn may_excuse_check(rules: &Rules) -> bool {
    let guard = rules.script.check_guard.as_ref();
    guard.is_some_and(|guard| !rules.castles.is_empty() || truth(rules, guard) != Some(true))
}

impl<'a> Plan<'a> {
    /// Whether what follows a move can make it legal or illegal.
    pub(super) fn minds_aftermath(&self) -> bool {
        let (rules, aftermath) = (self.rules, &self.rules.script.aftermath);
        !aftermath.requirements.is_empty()
            || aftermath.changes_the_board() && (rules.has_check() || rules.has_requirements())
    }

    /// Whether the effects of even a quiet move can make or end a check.
    pub(super) fn may_upset_check(&self) -> bool {
        (self.rules.has_check() || self.rules.has_requirements())
            && self.upheavals(false).next().is_some()
    }

    /// The effects on the board that follow only captures, or those that may follow any move.
    pub(super) fn upheavals(
        &self,
        of_captures: bool,
    ) -> impl Iterator<Item = &'a Effect> + use<'a> {
        self.rules
            .script
            .aftermath
            .runs(of_captures)
            .flatten()
            .filter(|effect| effect.changes_the_board())
    }

    /// Whether leaps and plain slides from the piece that moves, or from behind it, are the only
    /// ways in which a quiet move can give check.
    pub(super) fn knows_checks(&self) -> bool {
        let rules = self.rules;
        rules.always_answers_check() && !rules.has_requirements() && self.checks.are_plain(self)
    }

    pub(super) fn demand(&self, requirement: &'a Condition) -> Demand<'a> {
        let types: Vec<u8> = self.types().collect();
        let mover = Set::Types(World::Mover, types.clone());

        let is_calm = self.upheavals(false).next().is_none();
        match requirement {
            Condition::Exists(set) if *set == mover => Demand::Mover,
            Condition::Exists(set) if is_calm && self.lasts(set) => Demand::Survivors(set),
            Condition::Not(inner) => match &**inner {
                Condition::InCheck { seat: 1 } if self.knows_checks() => Demand::NoCheck,
                Condition::Exists(Set::All(parts)) => match &parts[..] {
                    [subject, Set::Not(outside)]
                        if let Set::Joined { links, inner, goals } = &**outside
                            && *subject == mover
                            && **goals
                                == Set::Not(Set::Types(World::Board, types.clone()).into())
                            && self.is_just_own(inner)
                            && !self.rules.has_movement()
                            && self.removes_only_enemies() =>
                    {
                        Demand::Liberty { links, group: inner }
                    }
                    _ => Demand::Other,
                },
                _ => Demand::Other,
            },
            _ => Demand::Other,
        }
    }

    /// The types whose moves can break a requirement, unless all can.
    pub(super) fn concerned(&self, requirement: &Condition) -> Option<Vec<u8>> {
        let types: Vec<u8> = self.types().filter(|&it| may_break(requirement, true, it)).collect();
        (types.len() < self.types().len()).then_some(types)
    }

    /// What the effects of a quiet move remove, if that is all that they do to the board.
    fn removals(&self) -> Option<Vec<&'a Set>> {
        let mut removals = Vec::new();
        for effects in self.rules.script.aftermath.runs(false) {
            for (index, effect) in effects.iter().enumerate() {
                match (&effects[..index], effect) {
                    // What has just been stored is known.
                    ([.., Effect::Mark(stored, set)], Effect::Remove(Set::Marked(mark)))
                        if stored == mark =>
                    {
                        removals.push(set);
                    }
                    (_, Effect::Remove(set)) => removals.push(set),
                    _ if effect.changes_the_board() => return None,
                    _ => {}
                }
            }
        }
        Some(removals)
    }

    fn removes_only_enemies(&self) -> bool {
        let types: Vec<u8> = self.types().collect();
        self.removals().is_some_and(|sets| sets.iter().all(|set| !self.may_hold(set, true, &types)))
    }

    /// The enemy pieces that a quiet move cannot remove while `links` join them to an empty cell.
    pub(super) fn spared_by_liberty(&self, links: &Links) -> Option<&'a Set> {
        let types: Vec<u8> = self.types().collect();
        let empty = Set::Not(Set::Types(World::Board, types.clone()).into());
        let [Set::All(parts)] = self.removals()?[..] else { return None };
        parts.iter().find_map(|part| match part {
            Set::Not(outside)
                if let Set::Joined { links: own, inner, goals } = &**outside
                    && (own, &**goals) == (links, &empty)
                    && inner.is_local()
                    && !self.may_hold(inner, true, &types)
                    && !self.limits.may_hold_empty(inner) =>
            {
                Some(&**inner)
            }
            _ => None,
        })
    }

    /// Whether `set` is all the own pieces and nothing else.
    fn is_just_own(&self, set: &Set) -> bool {
        let is_sorted = |piece| {
            [true, false].map(|is_own| self.limits.holds(set, is_own, piece))
                == [Some(true), Some(false)]
        };
        self.types().all(is_sorted) && !self.limits.may_hold_empty(set)
    }

    /// Whether a condition that holds is sure to hold after the owner's next plain move, as `count own King > 1` is.
    pub(super) fn cannot_cease(&self, condition: &Condition) -> bool {
        let has_enough = |condition: &Condition, wanted: Ordering| {
            matches!(condition, Condition::Compare(Number::Count(terms), order, Number::Constant(_))
                if *order == wanted && terms.iter().all(|(weight, set)| *weight > 0 && self.lasts(set)))
        };
        match condition {
            Condition::Exists(set) => self.lasts(set),
            Condition::Not(inner) => has_enough(inner, Ordering::Less),
            _ => has_enough(condition, Ordering::Greater),
        }
    }

    /// Whether `set` is the own pieces of some types, which no quiet move can change or take.
    fn lasts(&self, set: &Set) -> bool {
        let stays =
            |piece: u8| match [true, false].map(|is_own| self.limits.holds(set, is_own, piece)) {
                [Some(is_member), Some(false)] => {
                    !is_member || self.rules.piece(piece).promotions.is_empty()
                }
                _ => false,
            };
        self.types().all(stays) && !self.limits.may_hold_empty(set) && !self.takes_friends
    }
}
