//! Plays random games to their ends.

use piecewise_runtime::Outcome;
use piecewise_runtime::engine::{Rng, Searchable};

use crate::budget::Budget;

/// A random game that lasts longer counts as a draw.
const LONGEST: u32 = 1_000;
/// On more cells than this, it is quicker to look for a line only through the latest piece.
const SMALL_BOARD: usize = 64;

/// Reports the index, the end if that is known, and the outcome of a game from each of `starts`.
/// `None` if it was interrupted.
pub fn play<E: Searchable>(
    starts: &[E],
    rng: &mut Rng,
    budget: &mut Budget,
    mut report: impl FnMut(usize, Option<&E>, Outcome<u8>),
) -> Option<()> {
    let large = starts.first().filter(|start| start.describe().board.area() > SMALL_BOARD);
    if let Some(rules) = large.and_then(E::alignment) {
        return starts.iter().enumerate().try_for_each(|(index, start)| {
            (!budget.is_interrupted()).then(|| report(index, None, rules.play_once(start, rng)))
        });
    }
    let mut note = |index, _, end: &E, outcome: Option<_>| {
        report(index, Some(end), outcome.unwrap_or(Outcome::Draw));
    };
    E::random_games(starts, (rng, LONGEST), &mut || budget.is_interrupted(), &mut note)
}
