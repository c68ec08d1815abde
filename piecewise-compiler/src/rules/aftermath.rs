//! What follows every move, whichever piece makes it, and what the position must then be like.
//!
//! This is part of the move as far as legality goes, but no part of an attack: a piece that a blast
//! would remove is not in check from it.

use super::{Condition, Effect, Set, World};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Aftermath {
    /// In order, each run of effects with the condition for it. They follow a pass too.
    pub effects: Vec<(Condition, Vec<Effect>)>,
    /// A move of a piece is illegal unless all of these then hold.
    pub requirements: Vec<Condition>,
    /// For each of them, the number of the line that it is part of.
    pub lines: Vec<usize>,
}

impl Aftermath {
    pub fn is_empty(&self) -> bool {
        self.effects.is_empty() && self.requirements.is_empty()
    }

    pub fn all_effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.effects.iter().flat_map(|(_, effects)| effects)
    }

    /// The effects of each line that follows only captures, or of each that may follow any move.
    pub fn runs(&self, of_captures: bool) -> impl Iterator<Item = &[Effect]> {
        let lines = self.effects.iter().filter(move |(it, _)| needs_a_victim(it) == of_captures);
        lines.map(|(_, effects)| &effects[..])
    }

    pub fn changes_the_board(&self) -> bool {
        self.all_effects().any(Effect::changes_the_board)
    }
}

/// Whether it is false unless the move has a victim.
fn needs_a_victim(condition: &Condition) -> bool {
    fn is_among_victims(set: &Set) -> bool {
        match set {
            Set::All(parts) => parts.iter().any(is_among_victims),
            Set::Any(parts) => parts.iter().all(is_among_victims),
            _ => set.world() == Some(World::Victims),
        }
    }
    condition
        .conjuncts()
        .iter()
        .any(|part| matches!(part, Condition::Exists(set) if is_among_victims(set)))
}

/// One rule for choosing among compulsory captures. The first that tells two apart decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Preference {
    /// The highest value, before the move.
    Most(super::Number),
    /// A chain that takes one of these pieces sooner.
    Earliest(Set),
}

/// A preference tells values apart from 0 to this.
pub const MOST_PREFERRED: i32 = 0xfff;
/// It tells this many of a chain's first victims apart.
pub const EARLIEST_VICTIMS: u8 = 12;

/// The rules that depend on the route of a chain of jumps, and not only on where it has got to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChainRules {
    /// A jump may not go straight back along the one before.
    pub never_reverse: bool,
    /// Behind a victim, a piece must land where it can jump on, if there is such a cell.
    pub must_go_on: bool,
}
