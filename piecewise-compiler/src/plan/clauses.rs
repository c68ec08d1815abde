//! Turns the clauses of a move into masks.
//!
//! `if self is on home` says where the piece must stand, and `if no royal victim` says where it may
//! land. Each is then one AND for all the piece's moves, in place of a test for each of them.

use crate::rules::{Condition, Move, Rules, Set, World};

/// What a move's clauses ask of one that takes nothing but the piece on which it lands.
#[derive(Clone, Debug, Default)]
pub struct Filter<'a> {
    /// The conditions that are the same for all the moves of one piece.
    pub guards: Vec<&'a Condition>,
    /// The piece must stand on all of these.
    pub origins: Vec<Set>,
    /// It must land on all of these.
    pub landings: Vec<Set>,
    /// Whether some condition is left, which must be tested for each move.
    pub has_rest: bool,
}

/// The cell that a condition may be about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Origin,
    Destination,
}

impl<'a> Filter<'a> {
    pub fn of(rules: &Rules, rule: &'a Move) -> Self {
        let mut filter = Self { has_rest: rule.after != Condition::TRUE, ..Self::default() };
        filter.landings.extend((rule.to != Set::EVERYWHERE).then(|| rule.to.clone()));
        for condition in rule.before.conjuncts() {
            if let Some(set) = Subject::Origin.cells_where(rules, condition) {
                filter.origins.push(set);
            } else if !condition.mentions(&Set::is_about_a_move) {
                filter.guards.push(condition);
            } else if let Some(set) = Subject::Destination.cells_where(rules, condition) {
                filter.landings.push(set);
            } else {
                filter.has_rest = true;
            }
        }
        filter
    }

    /// Whether it is the same for every piece of a type.
    pub fn is_set_wise(&self) -> bool {
        !self.has_rest
            && !self.guards.iter().any(|guard| guard.mentions(&Set::is_about_this))
            && !self.landings.iter().any(|set| set.mentions(&Set::is_about_this))
    }
}

impl Subject {
    /// The cells that the subject must be among for `condition` to hold, if that is all it asks.
    fn cells_where(self, rules: &Rules, condition: &Condition) -> Option<Set> {
        let each = |parts: &[Condition]| -> Option<Vec<Set>> {
            parts.iter().map(|part| self.cells_where(rules, part)).collect()
        };
        match condition {
            Condition::All(parts) => each(parts).map(Set::all),
            Condition::Any(parts) => each(parts).map(Set::any),
            Condition::Not(inner) => Some(Set::Not(self.cells_where(rules, inner)?.into())),
            Condition::Exists(set) if self.confines(set) => self.cells_in(rules, set),
            _ => None,
        }
    }

    /// Whether `set` can hold no cell but the subject.
    fn confines(self, set: &Set) -> bool {
        match set {
            Set::All(parts) => parts.iter().any(|part| self.confines(part)),
            Set::Any(parts) => parts.iter().all(|part| self.confines(part)),
            _ if self == Self::Origin => *set == Set::This,
            _ => set.world().is_some_and(|world| world != World::Board),
        }
    }

    /// The cells that would be in `set` if they were the subject.
    fn cells_in(self, rules: &Rules, set: &Set) -> Option<Set> {
        let each = |parts: &[Set]| -> Option<Vec<Set>> {
            parts.iter().map(|part| self.cells_in(rules, part)).collect()
        };
        Some(match (self, set) {
            (_, Set::All(parts)) => Set::all(each(parts)?),
            (_, Set::Any(parts)) => Set::any(each(parts)?),
            (_, Set::Not(inner)) => Set::Not(self.cells_in(rules, inner)?.into()),
            (Self::Origin, Set::This) | (Self::Destination, Set::Side(World::Mover, true)) => {
                Set::EVERYWHERE
            }
            (Self::Destination, Set::Types(World::Mover, types))
                if types.len() == rules.pieces.len() =>
            {
                Set::EVERYWHERE
            }
            (Self::Destination, Set::Types(World::Victims, types)) => {
                Set::Types(World::Board, types.clone())
            }
            (Self::Destination, Set::Side(World::Victims, is_own)) => {
                Set::Side(World::Board, *is_own)
            }
            (Self::Destination, Set::Lender(World::Victims)) => Set::Lender(World::Board),
            _ if set.mentions(&Set::is_about_a_move) => return None,
            (Self::Origin, _) if set.mentions(&Set::is_about_this) => return None,
            _ => set.clone(),
        })
    }
}
