//! Finds the regions that a player needs to see: those that the rules name, and the goals of endings.

use piecewise_runtime::engine::{CellMask, Fate, Named};
use piecewise_runtime::facts::Region;

use super::resolver::Resolver;
use crate::syntax::logic::{Claim, Meaning, Set, Term};

/// More would be no help to the eye.
const MOST: usize = 24;
/// The name of a region that only an ending speaks of.
const GOAL: &str = "goal";

impl Resolver<'_> {
    pub(super) fn landmarks(&mut self) -> Vec<Named<Region>> {
        let (game, mut regions) = (self.game, Vec::<Named<Region>>::new());
        let mut sets: Vec<(Option<&str>, &Set)> = Vec::new();
        for (name, meaning) in &game.definitions {
            if let Meaning::Set(set) = meaning {
                sets.push((Some(&name.value), set));
            }
        }
        let wins = game.endings.iter().filter(|ending| ending.fate == Fate::Win);
        for (claim, _) in wins.filter_map(|ending| ending.claim.as_ref()) {
            sets.extend(places(claim).into_iter().map(|set| (None, set)));
        }
        // Looking at a set is no use of it, and costs the game none of its words.
        let (used, words) = (self.notes.words.clone(), self.words);
        self.words = 0;
        let (area, mut goals) = (self.board.cells().count(), Vec::<CellMask>::new());
        for (name, set) in sets {
            if regions.len() >= MOST || !self.faults.is_empty() {
                break;
            }
            let Some(masks) = self.quietly(|resolver| resolver.fixed_cells(set)) else { continue };
            let are_all_within =
                |most: usize| masks.iter().all(|mask| (1..=most).contains(&mask.cells().count()));
            if let Some(name) = name {
                regions.extend(named(name, &masks).filter(|_| are_all_within(area - 1)));
            } else if are_all_within(area / 2)
                && !regions.iter().any(|it| masks.contains(&it.facts.cells))
            {
                goals.resize(masks.len(), CellMask::default());
                goals
                    .iter_mut()
                    .zip(masks)
                    .for_each(|(goal, mask)| *goal = goal.cells().chain(mask.cells()).collect());
            }
        }
        if goals.iter().all(|goal| goal.cells().count() <= area / 2) {
            regions.extend(named(GOAL, &goals));
        }
        (self.notes.words, self.words) = (used, words);
        regions
    }
}

/// One region if every player has the same cells, and otherwise one each.
fn named(name: &str, masks: &[CellMask]) -> impl Iterator<Item = Named<Region>> {
    let is_shared = masks.iter().all(|mask| *mask == masks[0]);
    let each = (0..).zip(masks).take(if is_shared { 1 } else { usize::MAX });
    each.map(move |(player, &cells)| Named {
        name: name.to_owned().into(),
        facts: Region { cells, player: (!is_shared).then_some(player) },
    })
}

/// The parts of a condition that may say where pieces must be.
fn places(claim: &Claim) -> Vec<&Set> {
    fn words(set: &Set) -> Vec<&Set> {
        match &set.value {
            Term::Any(runs) if runs.len() == 1 => words(&runs[0]),
            Term::All(parts) => {
                parts.iter().filter(|it| !matches!(it.value, Term::Not(_))).collect()
            }
            _ => Vec::new(),
        }
    }
    match claim {
        Claim::All(parts) | Claim::Any(parts) => parts.iter().flat_map(places).collect(),
        Claim::Exists(set) => words(set),
        Claim::Is(_, class) => vec![class],
        _ => Vec::new(),
    }
}
