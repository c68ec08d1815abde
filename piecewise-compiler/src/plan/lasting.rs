//! Recognises the games that stay decided however play goes on, as when stones join two sides of a
//! board. A random game then need not test its endings after every move.

use crate::rules::{Condition, Reason, Rules, Set, World};

/// On fewer cells, the moves that are made past the end would cost more than the tests.
const FEWEST_CELLS: usize = 32;

pub fn endings_last(rules: &Rules) -> bool {
    let only_fills = !rules.has_movement()
        && rules.pieces.iter().all(|piece| piece.is_plain())
        && rules.script.is_plain()
        && rules.script.aftermath.is_empty();
    let mut endings = rules.endings.iter();
    only_fills
        && rules.player_count() == 2
        && rules.board.cells().count() >= FEWEST_CELLS
        && endings.all(|ending| {
            matches!(ending.reason, Reason::BoardFull | Reason::NoMoves) || lasts(&ending.condition)
        })
}

/// Whether no further piece can make it false.
fn lasts(condition: &Condition) -> bool {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts.iter().all(lasts),
        Condition::Exists(set) => grows(set),
        Condition::Line { is_exact, .. } => !is_exact,
        _ => false,
    }
}

/// Whether no further piece can take a member out of it.
fn grows(set: &Set) -> bool {
    match set {
        Set::Region(_)
        | Set::Types(World::Board, _)
        | Set::Side(World::Board, _)
        | Set::Owner(World::Board, _) => true,
        Set::Not(set) => matches!(**set, Set::Region(_)),
        Set::All(parts) | Set::Any(parts) => parts.iter().all(grows),
        Set::Linked(_, set) | Set::Aligned(_, set) => grows(set),
        Set::Joined { inner, goals, .. } => grows(inner) && grows(goals),
        _ => false,
    }
}
