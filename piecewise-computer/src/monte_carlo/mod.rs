//! Monte Carlo tree search, with a solver that keeps the results that it has proved.
//!
//! Each further thread grows a tree of its own, and the first moves of all are added up at the end.

mod playout;
mod tree;

use alloc::vec::Vec;

use piecewise_runtime::engine::Rng;
use piecewise_runtime::engine::Searchable;

use crate::budget::Budget;

use crate::{Report, Task, Value, team_of};

use tree::Tree;
pub use tree::reward;

const FIRST_REPORT: u64 = 256;
/// A move with fewer visits is too uncertain to be shown in a line.
const FEWEST_VISITS_SHOWN: u32 = 16;

pub fn choose<E: Searchable>(state: &E, mut moves: Vec<E::RawMove>, task: &mut Task) -> E::RawMove {
    let tree = |_| Tree::new(state, task.line.clone(), Rng::new(task.rng.word()), task.threads);
    let mut trees: Vec<Tree<E>> = (0..task.threads).map(tree).collect();
    let [tree, helpers @ ..] = &mut trees[..] else { return moves.swap_remove(0) };
    let (watcher, lines, share) =
        (task.brief.watcher, task.brief.other_lines + 1, task.brief.usual_share);
    // It has no depth of its own, so each stands for twice the work of the one before.
    let most = task.brief.depth.map_or(u64::MAX, |depth| FIRST_REPORT << depth.min(40));
    let report = |tree: &Tree<E>, budget: &Budget| {
        watcher
            .into_iter()
            .for_each(|watcher| reports(tree, lines, budget.spent()).for_each(watcher));
    };
    task.budget.share(
        helpers.iter_mut().collect(),
        |tree, budget| _ = tree.grow(&moves, budget, |_, _| true),
        |budget| {
            let mut next_report = FIRST_REPORT;
            tree.grow(&moves, budget, |tree, budget| {
                if budget.spent() >= next_report {
                    report(tree, budget);
                    next_report += next_report / 4;
                }
                budget.spent() < most
                    && share.is_none_or(|share| moves.len() > 1 && !budget.has_used(share))
            });
        },
    );
    tree.take_back();
    for helper in helpers {
        helper.take_back();
        tree.absorb(helper);
    }
    report(tree, &task.budget);
    let best = tree.ranking(0).next().and_then(|best| tree.nodes[best].action.clone());
    best.unwrap_or_else(|| moves.swap_remove(0))
}

/// The lines that have had most visits.
fn reports<E: Searchable>(
    tree: &Tree<E>,
    lines: usize,
    positions: u64,
) -> impl Iterator<Item = Report> {
    let nodes = &tree.nodes;
    let is_sure =
        |&index: &usize| nodes[index].visits >= FEWEST_VISITS_SHOWN || nodes[index].proof.is_some();
    tree.ranking(0).take(lines).enumerate().map(move |(rank, first)| {
        let path = core::iter::successors(Some(first), |&index| {
            tree.ranking(index).next().filter(is_sure)
        });
        let mut state = tree.root.clone();
        let line = path.filter_map(|index| nodes[index].action.as_ref()).map(|chosen| {
            let details = state.details(chosen);
            state = state.advance(chosen);
            details
        });
        let value = match nodes[first].proof {
            Some((outcome, moves)) => {
                Value::proved(outcome, moves.saturating_add(1), nodes[0].team)
            }
            None => Value::Chance(nodes[first].mean),
        };
        Report { rank, value, line: line.collect(), depth: None, positions }
    })
}

/// How good each of `states` is for the root player, by a few random games.
pub fn appraise<E: Searchable>(states: &[E], root_player: u8, task: &mut Task) -> Vec<i32> {
    const GAMES: usize = 32;
    let (mut scores, rng) = (alloc::vec![0; states.len()], &mut task.rng);
    let Some(first) = states.first() else { return scores };
    let team = team_of(first.describe(), root_player);
    task.budget.guard(|budget| {
        states.iter().enumerate().cycle().take(GAMES * states.len()).try_for_each(
            |(index, state)| {
                let score = |_, _: Option<&E>, outcome| {
                    scores[index] += (2.0 * reward(outcome, team)) as i32 - 1;
                };
                (!budget.spend())
                    .then(|| playout::play(core::slice::from_ref(state), rng, budget, score))?
            },
        )
    });
    scores
}
