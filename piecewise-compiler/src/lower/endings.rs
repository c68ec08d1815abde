//! Puts the endings in the order in which they are tested.

use crate::rules::{Condition, Ending, Fate};
use crate::syntax::tree;

pub fn lower(written: &[tree::Ending]) -> Vec<Ending> {
    let lower_ending = |ending: &tree::Ending| Ending {
        condition: condition(ending.condition),
        fate: ending.fate,
    };
    let mut ordered: Vec<Ending> = written.iter().map(lower_ending).collect();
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

pub fn condition(written: tree::Condition) -> Condition {
    match written {
        tree::Condition::Align(length, direction) => Condition::Line {
            length: length.value.unsigned_abs() as u8,
            directions: vec![direction],
        },
        tree::Condition::BoardFull => Condition::BoardFull,
        tree::Condition::NoPieces(_) => Condition::NoPieces,
        tree::Condition::NoMoves(_) => Condition::NoMoves,
        tree::Condition::NoProgress(turns) => {
            Condition::NoProgress(turns.value.unsigned_abs() as u16)
        }
    }
}
