//! Alpha-beta search, one depth after another.
//!
//! The computer plays with its team against everyone else at once, so that any number of players, and turns of
//! several moves, are a game of two sides. Further threads search the same tree, and help only by what
//! they leave in the transposition table.

mod history;
mod node;
mod quiescence;
mod search;
mod style;
mod tables;
mod transposition;

use alloc::vec::Vec;

use piecewise_runtime::Description;

use crate::budget::Budget;
use crate::candidate::Candidate;
use crate::cursor::Cursor;
use crate::line::Line;
use crate::{Report, Value};
pub use history::History;
use search::{FORCED, MAX_PLY, Search, Setting, WIN};
use style::Style;
pub use tables::{Tables, Worker};
pub use transposition::TranspositionTable;

/// A move of the first position, with the latest that is known of it.
#[derive(Clone)]
struct Root {
    candidate: Candidate,
    score: i32,
    /// The places in their lists of the moves that are expected to follow.
    line: Vec<u32>,
}

/// The part of a [`Brief`](crate::Brief) that this search heeds.
#[derive(Default)]
pub struct Orders<'a> {
    pub watcher: Option<&'a (dyn Fn(Report) + 'a)>,
    pub other_lines: usize,
    pub depth: Option<u8>,
    pub usual_share: Option<f32>,
}

/// The best of the moves that have these places in the list.
pub fn choose(
    game: &Description,
    cursor: &mut dyn Cursor,
    open: &[u32],
    tables: &mut Tables,
    (orders, line, seed): (&Orders, &Line, u64),
    budget: &mut Budget,
) -> u32 {
    tables.table.grow_older();
    let (mut all, worth) = (Vec::new(), &tables.knowledge.worth[..]);
    cursor.list(0, false, worth, &mut all);
    let root =
        |&index: &u32| Root { candidate: all[index as usize], score: -WIN, line: Vec::new() };
    let mut roots: Vec<Root> = open.iter().map(root).collect();
    let setting = Setting {
        game,
        style: Style::of(game, &tables.character),
        table: &tables.table,
        worth,
        line,
        seed,
    };
    let [leader, helpers @ ..] = &mut tables.workers[..] else { return open[0] };
    let helpers = helpers.iter_mut().map(|worker| (worker, cursor.fork(), roots.clone())).collect();
    let depth = orders.depth;
    budget.share(
        helpers,
        |(worker, mut cursor, mut roots), budget| {
            Search::new(setting, &mut *cursor, worker, budget)
                .deepen(&mut roots, &Orders { depth, ..Orders::default() });
        },
        |budget| _ = Search::new(setting, cursor, leader, budget).deepen(&mut roots, orders),
    );
    roots[0].candidate.index
}

/// How good the cursor's position is for the first camp, at a glance.
pub fn appraise(
    game: &Description,
    cursor: &mut dyn Cursor,
    tables: &mut Tables,
    line: &Line,
    budget: &mut Budget,
) -> i32 {
    /// A forced result must not drown all other differences.
    const DECISIVE: i32 = 5_000;
    let (style, worth) = (Style::of(game, &tables.character), &tables.knowledge.worth[..]);
    let setting = Setting { game, style, table: &tables.table, worth, line, seed: 0 };
    let score = budget.guard(|budget| {
        let mut search = Search::new(setting, cursor, &mut tables.workers[0], budget);
        let at_once = search.look(0).score;
        let ended = search.cursor.verdict(0, true).map(|verdict| search.result(verdict.outcome, 0));
        let score = ended.or_else(|| search.quiesce(0, 0, (-WIN, WIN))).unwrap_or(at_once);
        if search.frames[0].camp == 0 { score } else { -score }
    });
    score.unwrap_or(0).clamp(-DECISIVE, DECISIVE)
}

impl Search<'_, '_> {
    /// Keeps the best of `roots` in front, also when it is interrupted and gives `None`.
    fn deepen(&mut self, roots: &mut [Root], orders: &Orders) -> Option<()> {
        self.order_roots(roots);
        let (lines, mut steady, mut before) =
            ((orders.other_lines + 1).min(roots.len()), 0.0_f32, None);
        for depth in
            1..=orders.depth.map_or(MAX_PLY as i32 - 28, |depth| depth.clamp(1, 100).into())
        {
            let finished = (0..lines).try_for_each(|line| self.aspire(&mut roots[line..], depth));
            let (best, score) = (roots[0].candidate.index, roots[0].score);
            if finished.is_some() {
                roots[..lines].sort_by_key(|root| -root.score);
                self.report(&roots[..lines], depth, orders);
            } else if before.is_none_or(|(index, _)| index != best) && score > -WIN {
                self.report(&roots[..1], depth, orders);
            }
            finished?;
            // Moves were passed over, so a result that was found early may not be the quickest.
            let is_settled = roots[..lines]
                .iter()
                .all(|root| root.score.abs() > FORCED && depth >= 2 * (WIN - root.score.abs()));
            steady =
                if before.is_some_and(|(index, _)| index == best) { steady + 1.0 } else { 0.0 };
            let is_falling =
                before.replace((best, score)).is_some_and(|(_, earlier)| score < earlier - 25);
            let effort = if roots.len() == 1 {
                0.0
            } else {
                0.95 - 0.07 * steady.min(6.0) + 0.3 * f32::from(is_falling)
            };
            if is_settled
                || orders.usual_share.is_some_and(|share| self.budget.has_used(share * effort))
            {
                break;
            }
        }
        Some(())
    }

    fn order_roots(&mut self, roots: &mut [Root]) {
        let mut candidates = Vec::new();
        // Each thread's cursor needs the list.
        self.cursor.list(0, false, self.setting.worth, &mut candidates);
        self.frames[0].eval = Some(self.look(0).score);
        self.order(0, &mut candidates, self.probe(0).map_or(0, |entry| entry.best));
        roots
            .iter_mut()
            .for_each(|root| root.candidate = candidates[root.candidate.index as usize]);
        roots.sort_by_key(|root| -root.candidate.order);
    }

    /// Searches in a narrow window round the last score, and widens it until the score falls inside.
    fn aspire(&mut self, roots: &mut [Root], depth: i32) -> Option<()> {
        let (guess, mut width) = (roots[0].score, self.setting.style.margin / 5);
        let is_narrow = depth >= 4 && guess.abs() < FORCED;
        let (mut alpha, mut beta) =
            if is_narrow { (guess - width, guess + width) } else { (-WIN, WIN) };
        self.horizon = depth;
        loop {
            let score = self.root(roots, depth, (alpha, beta))?;
            width = (width * 2).min(WIN);
            if score <= alpha && alpha > -WIN {
                (alpha, beta) =
                    ((score - width).max(-WIN), i32::midpoint(alpha, beta).max(alpha + 1));
            } else if score >= beta && beta < WIN {
                beta = (score + width).min(WIN);
            } else {
                return Some(());
            }
        }
    }

    fn root(
        &mut self,
        roots: &mut [Root],
        depth: i32,
        (mut alpha, beta): (i32, i32),
    ) -> Option<i32> {
        let mut best = -WIN;
        for index in 0..roots.len() {
            let chosen = roots[index].candidate;
            self.enter(0, Some(&chosen));
            let is_dull =
                depth >= 3 && index >= 3 && chosen.is_quiet() && !self.frames[1].glance.is_check;
            let reduction = if is_dull {
                (self.setting.style.reduction(depth, index + 1) / 1024 - 1).max(0)
            } else {
                0
            };
            let score = self.try_move(
                0,
                depth - 1,
                (index > 0).then_some(reduction),
                (alpha, beta),
                false,
            )?;
            best = best.max(score);
            if score > alpha {
                (alpha, roots[index].score) = (score, score);
                roots[index].line.clone_from(&self.frames[1].line);
                roots[..=index].rotate_right(1);
            }
            if alpha >= beta {
                break;
            }
        }
        Some(best)
    }

    fn report(&mut self, roots: &[Root], depth: i32, orders: &Orders) {
        let Some(watcher) = orders.watcher else { return };
        for (rank, root) in roots.iter().enumerate() {
            let (mut line, mut scratch) = (Vec::new(), Vec::new());
            for (ply, &index) in [root.candidate.index].iter().chain(&root.line).enumerate() {
                self.cursor.list(ply, false, self.setting.worth, &mut scratch);
                line.push(self.cursor.details(ply, index));
                self.cursor.advance(ply, Some(index));
            }
            let value = match root.score {
                score if score.abs() > FORCED => {
                    Value::Forced(Some(score > 0), (WIN - score.abs()).unsigned_abs() as u16)
                }
                score => Value::Lead(score),
            };
            watcher(Report {
                rank,
                value,
                line,
                depth: Some(depth.unsigned_abs() as u8),
                positions: self.budget.spent(),
            });
        }
    }
}
