//! The same rules with one limit lifted. If a refused move is legal there, that limit forbade it.

use piecewise_runtime::rulebook::Limit;

use super::{Aftermath, ChainRules, Condition, Move, Rules, Set};

impl Rules {
    /// States of the two games hold the same things, so a snapshot of one suits the other.
    pub fn without(&self, limit: Limit) -> Self {
        let mut rules = self.clone();
        // A move with no clause at all would have to join the piece's plain notation.
        let always = || Condition::Any(vec![Condition::TRUE]);
        let free = |rule: &mut Move| {
            (rule.to, rule.before, rule.after) = (Set::EVERYWHERE, always(), Condition::TRUE);
            rule.never_mates = false;
        };
        let pieces = &mut rules.pieces;
        match limit {
            Limit::Clauses(piece) => (pieces[usize::from(piece)].moves.iter_mut())
                .filter(|rule| rule.has_clauses() && !rule.is_placement())
                .for_each(free),
            Limit::Placing(piece) => (pieces[usize::from(piece)].moves.iter_mut())
                .filter(|rule| rule.is_placement())
                .for_each(free),
            Limit::Confines(piece) => pieces[usize::from(piece)].confines = Some(Set::EVERYWHERE),
            Limit::Immunity(piece) => pieces[usize::from(piece)].immune_to = None,
            Limit::Zone(piece) => pieces[usize::from(piece)].zone = None,
            Limit::Requirement(piece) => pieces[usize::from(piece)].requirement = Some(always()),
            Limit::EveryMove(index) => {
                let Aftermath { requirements, lines, .. } = &mut rules.script.aftermath;
                let lifted = requirements
                    .iter_mut()
                    .zip(lines)
                    .filter(|(_, line)| **line == usize::from(index));
                lifted.for_each(|(requirement, _)| *requirement = always());
            }
            Limit::Preferences => rules.preferences.clear(),
            Limit::Chains => rules.chaining = ChainRules::default(),
        }
        rules
    }
}
