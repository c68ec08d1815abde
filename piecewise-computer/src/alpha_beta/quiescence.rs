//! The search past the horizon, which goes on until a position is calm enough to be judged.

use alloc::vec::Vec;

use super::search::{FORCED, GAINS, Search, WIN, Window, pick};
use super::transposition::{Bound, Entry};
use crate::candidate::Candidate;
use crate::evaluation::Impression;

/// How far past the horizon it goes.
const DEEPEST: i32 = -14;

impl Search<'_, '_> {
    /// The score for the side to move; `None` if the search was interrupted. `depth` is 0 or less.
    pub(super) fn quiesce(&mut self, ply: usize, depth: i32, (alpha, beta): Window) -> Option<i32> {
        let (style, glance) = (self.setting.style, self.frames[ply].glance);
        let entry = self.probe(ply);
        if let Some(entry) = entry.filter(|it| beta == alpha + 1 && it.settles(beta)) {
            return Some(entry.score);
        }
        let impression = self.look(ply);
        if depth <= DEEPEST {
            return Some(impression.score);
        }
        let listed = style.is_compulsory.then(|| self.list(ply, false));
        let must_capture =
            listed.as_ref().is_some_and(|moves| moves.first().is_none_or(|it| it.victim.is_some()));
        let must_move =
            glance.is_check || impression.is_threatened || must_capture || !glance.opens_turn;
        let standing = (!must_move).then(|| {
            entry
                .filter(|it| it.settles(impression.score) && it.score.abs() < FORCED)
                .map_or(impression.score, |it| it.score)
        });
        let needs_all = must_move || impression.can_win || impression.can_promote;
        if let Some(score) = standing.filter(|&score| {
            score >= beta || !needs_all && (style.is_compulsory || !style.has_captures)
        }) {
            self.spare.extend(listed);
            return Some(score);
        }
        let mut candidates = listed.unwrap_or_else(|| self.list(ply, !needs_all));
        let result = if candidates.is_empty() {
            Some(standing.filter(|_| !needs_all).unwrap_or_else(|| self.stuck(ply)))
        } else {
            if standing.is_some() {
                self.keep_sharp(ply, &impression, &mut candidates);
            }
            self.order(ply, &mut candidates, entry.map_or(0, |it| it.best));
            self.narrow(ply, depth, &impression, &mut candidates);
            self.try_sharp_moves(ply, depth, standing, &mut candidates, (alpha, beta))
        };
        self.spare.push(candidates);
        result
    }

    /// A side that may stand as it is tries only the moves that change much.
    fn keep_sharp(&mut self, ply: usize, impression: &Impression, candidates: &mut Vec<Candidate>) {
        if impression.can_win {
            self.rate(ply, candidates);
        }
        candidates.retain(|it| !it.is_quiet() || it.is_urgent);
    }

    fn try_sharp_moves(
        &mut self,
        ply: usize,
        depth: i32,
        standing: Option<i32>,
        candidates: &mut [Candidate],
        (alpha, beta): Window,
    ) -> Option<i32> {
        let style = self.setting.style;
        let (mut best, mut chosen, mut tried) = (standing.unwrap_or(-WIN), 0, 0);
        for number in 0..candidates.len() {
            let (candidate, floor) = (pick(&mut candidates[number..]), alpha.max(best));
            let is_sharp = candidate.is_forcing || candidate.is_urgent;
            if best > -FORCED && !candidate.is_urgent {
                let most = if style.is_compulsory {
                    5 + depth / 2
                } else {
                    2 + i32::from(standing.is_some())
                };
                let hope = standing
                    .filter(|_| style.has_exchanges && !is_sharp)
                    .map(|score| score + candidate.gain * 5 / 4 + 2 * style.margin);
                if tried >= most && !is_sharp
                    || standing.is_none() && candidate.is_quiet() && tried >= 2
                {
                    continue;
                } else if let Some(hope) = hope.filter(|&hope| hope <= floor) {
                    best = best.max(hope);
                    continue;
                } else if style.has_exchanges
                    && candidate.order < GAINS
                    && !self.worker.evaluator.gains(ply, &candidate, 0)
                {
                    continue;
                }
            }
            self.enter(ply, Some(&candidate));
            let score = self.reply(ply, depth - 1, (floor, beta), false)?;
            (tried, best) = (tried + 1, best.max(score));
            if score > floor {
                chosen = candidate.code;
            }
            if score >= beta {
                break;
            }
        }
        let bound = if best >= beta {
            Bound::AtLeast
        } else if best > alpha {
            Bound::Exact
        } else {
            Bound::AtMost
        };
        self.store(ply, Entry { score: best, depth: 0, bound, best: chosen });
        Some(best)
    }
}
