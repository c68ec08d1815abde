//! Puts the endings in the order in which they are tested.

use crate::rules::{Condition, Direction, Ending, Fate, Rules};
use crate::syntax::tree::{self, Spanned};

/// Leaves out what no position can show: repetition, mate with no royal, and unproved dead material.
pub fn lower(
    written: &[tree::Ending],
    rules: &Rules,
    dead_material: Option<&Condition>,
) -> Vec<Ending> {
    let condition = |written: tree::Condition| match written {
        tree::Condition::Align(length, direction) => Some(line(length, direction)),
        tree::Condition::BoardFull => Some(Condition::BoardFull),
        tree::Condition::NoPieces(_) => Some(Condition::NoPieces),
        tree::Condition::NoMoves(_) => Some(Condition::NoMoves),
        tree::Condition::Checkmate(_) => {
            rules.pieces.iter().any(|piece| piece.is_royal).then_some(Condition::Checkmate)
        }
        tree::Condition::Stalemate(_) => Some(Condition::Stalemate),
        tree::Condition::DeadMaterial => dead_material.cloned(),
        tree::Condition::Repetition(_) => None,
        tree::Condition::NoProgress(turns) => {
            Some(Condition::NoProgress(turns.value.unsigned_abs() as u16))
        }
    };
    let lower_ending = |ending: &tree::Ending| {
        Some(Ending { condition: condition(ending.condition)?, fate: ending.fate })
    };
    let mut ordered: Vec<Ending> = written.iter().filter_map(lower_ending).collect();
    // A win outranks any draw on the same move.
    ordered.sort_by_key(|ending| ending.fate == Fate::Draw);
    ordered.push(Ending { condition: Condition::NoMoves, fate: Fate::Draw });

    let mut seen = Vec::new();
    let mut endings: Vec<Ending> = Vec::new();
    for ending in ordered {
        if seen.contains(&ending.condition) {
            continue;
        }
        seen.push(ending.condition.clone());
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
            Condition::Line { length, directions },
            Condition::Line { length: other, directions: more },
        ) if length == other && last.fate == next.fate => {
            directions.extend(more);
            true
        }
        _ => false,
    }
}

pub fn line(length: Spanned<i32>, direction: Direction) -> Condition {
    Condition::Line { length: length.value.unsigned_abs() as u8, directions: vec![direction] }
}

/// The smallest count is reached first.
pub fn repetition(written: &[tree::Ending]) -> Option<(u8, Fate)> {
    let counts = written.iter().filter_map(|ending| match ending.condition {
        tree::Condition::Repetition(times) => Some((times.value.unsigned_abs() as u8, ending.fate)),
        _ => None,
    });
    counts.min_by_key(|&(times, fate)| (times, fate == Fate::Draw))
}
