//! Shares out the patterns of each type of piece among the strategies.

use std::collections::BTreeSet;

use super::{Layout, Ray, is_plain, rays, require};
use crate::rules::{Pattern, Piece, Rules};

/// Each piece that uses tables, and each displacement of a step, inlines a kernel.
const MAX_TABLE_PIECES: usize = 24;
const MAX_STEPS: usize = 24;
/// Tables and inlined code grow with each leap, four times as much with each ride, and with each
/// word of a set. This lets chess have two more kinds of slider on the largest board.
const MAX_BULK: usize = 1400;
/// A piece with more rays than this is better served by tables than by a shift for each.
const MAX_RAYS_OF_A_STEPPER: usize = 5;

/// How one type of piece finds its moves. Each of its patterns goes to exactly one strategy.
#[derive(Clone, Debug, Default)]
pub struct Approach<'a> {
    /// For all pieces of the type at once, by shifts.
    pub steps: Vec<Ray>,
    /// For each piece in turn, from tables.
    pub reaches: Vec<Ray>,
    /// Leg by leg.
    pub walked: Vec<&'a Pattern>,
    /// In words, what kept its patterns from a faster strategy.
    pub hindrances: Vec<String>,
}

impl Approach<'_> {
    pub fn rays(&self) -> impl Iterator<Item = &Ray> {
        self.steps.iter().chain(&self.reaches)
    }
}

/// One for each type. If the game `has_jumps`, its captures are in none of them.
pub fn approaches<'a>(rules: &'a Rules, layout: &Layout, has_jumps: bool) -> Vec<Approach<'a>> {
    let approaches: Vec<Approach> =
        rules.pieces.iter().map(|piece| approach(rules, piece, has_jumps)).collect();
    let mut displacements: Vec<_> =
        approaches.iter().flat_map(|approach| &approach.steps).map(|ray| ray.step).collect();
    displacements.sort();
    displacements.dedup();
    let choosers = approaches.iter().zip(&rules.pieces).filter(|(approach, piece)| {
        !approach.reaches.is_empty() || !approach.steps.is_empty() && !is_plain(rules, piece)
    });
    let (leaps, rides): (Vec<&Ray>, Vec<&Ray>) = approaches
        .iter()
        .flat_map(|approach| &approach.reaches)
        .partition(|ray| ray.repeats.1 == 1);
    let bulk =
        (BTreeSet::from_iter(leaps).len() + 4 * rides.len()) * layout.words().max(2) as usize;
    if choosers.count() <= MAX_TABLE_PIECES && bulk <= MAX_BULK && displacements.len() <= MAX_STEPS
    {
        return approaches;
    }
    let hindrance = "the game has too many different moves to give each code of its own";
    rules.pieces.iter().map(|piece| all_walked(piece, has_jumps, vec![hindrance.into()])).collect()
}

fn all_walked(piece: &Piece, has_jumps: bool, hindrances: Vec<String>) -> Approach<'_> {
    let walked = piece.moves.iter().filter(|pattern| !(has_jumps && pattern.can_capture()));
    Approach { walked: walked.collect(), hindrances, ..Approach::default() }
}

fn approach<'a>(rules: &Rules, piece: &'a Piece, has_jumps: bool) -> Approach<'a> {
    let (mut rays, mut walked, mut hindrances) = (Vec::new(), Vec::new(), Vec::new());
    for pattern in all_walked(piece, has_jumps, Vec::new()).walked {
        match rays::of(rules, piece, pattern) {
            Ok(found) => rays.extend(found),
            Err(reason) => {
                walked.push(pattern);
                hindrances.push(format!("a move is walked because it {reason}"));
            }
        }
    }
    rays.sort();
    rays.dedup();
    hindrances.dedup();
    // Two strategies must never find the same move.
    let are_apart = walked.iter().all(|pattern| pattern.legs().iter().all(|leg| leg.takes_aside()));
    let may_have_rays =
        require(!piece.abilities.changes_moves(), "its moves have clauses, or are borrowed")
            .and(require(piece.exceptions.is_empty(), "its moves have exceptions"))
            .and(require(!rules.has_zones(), "the game has zones of control"))
            .and(require(
                are_apart || rays.is_empty(),
                "its other moves are walked too, since they could coincide with that",
            ));
    if let Err(hindrance) = may_have_rays {
        hindrances.push(hindrance);
        return all_walked(piece, has_jumps, hindrances);
    }
    let is_short = rays.iter().all(Ray::is_short);
    let only_steps_quietly = rays.iter().all(|ray| ray.repeats == (1, 1) && !ray.captures);
    // A pinned piece's step is told from its direction alone, which a leap over its royal defeats.
    let minds_pins =
        rules.has_check() && (piece.is_royal || rays.iter().any(|ray| ray.step.length() > 1));
    if is_short && !minds_pins && (rays.len() <= MAX_RAYS_OF_A_STEPPER || only_steps_quietly) {
        Approach { steps: rays, walked, hindrances, ..Approach::default() }
    } else {
        Approach { reaches: rays, walked, hindrances, ..Approach::default() }
    }
}
