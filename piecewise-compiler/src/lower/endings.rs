//! Puts the endings in the order in which they are tested.

use std::cmp::Ordering;

use crate::resolve::Verdicts;
use crate::rules::{Condition, Direction, Ending, Fate, Number, Reason, Rules, Set};
use crate::syntax::tree::{self, Spanned};

/// Leaves out what no position can show: repetition, mate with no royal, and unproved dead material.
pub fn lower(
    written: &[tree::Ending],
    verdicts: &Verdicts,
    rules: &Rules,
    dead_material: Option<&Condition>,
) -> Vec<Ending> {
    let stuck_and = |more: Condition| Condition::All(vec![Condition::NextHasNoMove, more]);
    let meaning = |written: tree::Condition| match written {
        tree::Condition::Align(length, direction, is_exact) => Some((
            line(length, direction, is_exact),
            Reason::Line(length.value.unsigned_abs() as u8),
        )),
        tree::Condition::BoardFull => {
            let has_room = Condition::Exists(Set::Not(Set::occupied().into()));
            Some((has_room.negated(), Reason::BoardFull))
        }
        tree::Condition::NoPieces(_) => Some((Condition::NextHasNoPieces, Reason::NoPieces)),
        tree::Condition::NoMoves(_) => Some((Condition::NextHasNoMove, Reason::NoMoves)),
        tree::Condition::Checkmate(_) => rules
            .pieces
            .iter()
            .any(|piece| piece.is_royal || piece.requirement.is_some())
            .then(|| (stuck_and(Condition::NextInCheck), Reason::Checkmate)),
        tree::Condition::Stalemate(_) => {
            Some((stuck_and(Condition::NextInCheck.negated()), Reason::Stalemate))
        }
        tree::Condition::DeadMaterial => Some((dead_material?.clone(), Reason::DeadMaterial)),
        tree::Condition::Repetition(_)
        | tree::Condition::PerpetualCheck(_)
        | tree::Condition::When => None,
        tree::Condition::NoProgress(turns) => {
            Some(Ending::no_progress(turns.value.unsigned_abs() as u16, Condition::TRUE))
        }
    };
    let lower_ending = |ending: &tree::Ending| {
        let (when, most) = verdicts.get(&ending.index).cloned().unwrap_or_default();
        let (condition, reason) = when.or_else(|| meaning(ending.condition))?;
        Some(Ending { condition, reason, fate: ending.fate, most })
    };
    let mut ordered: Vec<Ending> = written.iter().filter_map(lower_ending).collect();
    // A win outranks any draw on the same move.
    ordered.sort_by_key(|ending| ending.fate == Fate::Draw);
    ordered.push(Ending {
        condition: Condition::NextHasNoMove,
        reason: Reason::NoMoves,
        fate: Fate::Draw,
        most: None,
    });

    let mut seen = Vec::new();
    let mut endings: Vec<Ending> = Vec::new();
    for ending in ordered {
        let cause = (ending.condition.clone(), ending.reason);
        if seen.contains(&cause) {
            continue;
        }
        seen.push(cause);
        if !endings.last_mut().is_some_and(|last| merge(last, &ending)) {
            endings.push(ending);
        }
    }
    endings
}

/// Folds `next` into `last` if they differ only in the direction of a line.
fn merge(last: &mut Ending, next: &Ending) -> bool {
    match (&mut last.condition, &next.condition) {
        (
            Condition::Line { length, directions, is_exact },
            Condition::Line { length: other, directions: more, is_exact: also_exact },
        ) if (&*length, &*is_exact, last.fate, &last.most)
            == (other, also_exact, next.fate, &next.most) =>
        {
            directions.extend(more);
            true
        }
        _ => false,
    }
}

pub fn line(length: Spanned<i32>, direction: Direction, is_exact: bool) -> Condition {
    Condition::Line {
        length: length.value.unsigned_abs() as u8,
        directions: vec![direction],
        is_exact,
    }
}

/// The endings by repetition, and by perpetual check. The smallest count is reached first.
pub fn repetitions(written: &[tree::Ending]) -> [Option<(u8, Fate)>; 2] {
    [false, true].map(|with_check| {
        let counts = written.iter().filter_map(|ending| match (ending.condition, with_check) {
            (tree::Condition::Repetition(times), false)
            | (tree::Condition::PerpetualCheck(times), true) => {
                Some((times.value.unsigned_abs() as u8, ending.fate))
            }
            _ => None,
        });
        counts.min_by_key(|&(times, fate)| (times, fate == Fate::Draw))
    })
}

/// Notes the counters that a player wins by using up, so that the computer does not hoard them.
pub fn note_countdowns(rules: &mut Rules) {
    let wins =
        rules.endings.iter().filter(|ending| ending.fate == Fate::Win && ending.most.is_none());
    for condition in wins.flat_map(|ending| ending.condition.conjuncts()) {
        if let Condition::Compare(Number::Slot(slot), Ordering::Equal, Number::Constant(goal)) =
            condition
        {
            let register = &mut rules.script.registers[usize::from(slot.register)].facts;
            register.is_countdown |= slot.seat == Some(0) && *goal == register.least.into();
        }
    }
}

/// What `most` counts when the game has been played out, in halves of a point.
pub fn implied_score(endings: &[Ending]) -> Option<Number> {
    let mut played_out = endings.iter().filter(|ending| !matches!(ending.reason, Reason::When(_)));
    played_out.find_map(|ending| ending.most.clone()).map(|count| Number::Sum(vec![(2, count)]))
}
