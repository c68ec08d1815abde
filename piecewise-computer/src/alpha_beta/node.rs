//! The search of one position above the horizon.

use alloc::vec::Vec;

use super::search::{FORCED, GAINS, KILLERS, Search, UNORDERED, WIN, Window, pick};
use super::transposition::{Bound, Entry};
use crate::candidate::Candidate;
use crate::evaluation::Impression;

/// A decision within a turn costs no depth if it has at most this many answers.
const FEW_ANSWERS: usize = 3;

/// What is known of a position before its moves are tried.
struct Node {
    ply: usize,
    depth: i32,
    entry: Option<Entry>,
    eval: Option<i32>,
    /// Whether it is on the best line so far, or else expected to end at its first move.
    is_principal: bool,
    is_cut: bool,
    /// Whether the score has risen since the same side's last move.
    is_improving: bool,
}

impl Search<'_, '_> {
    /// The score for the side to move; `None` if the search was interrupted.
    pub(super) fn node(
        &mut self,
        ply: usize,
        depth: i32,
        (alpha, beta): Window,
        is_cut: bool,
    ) -> Option<i32> {
        let (style, glance, is_principal) =
            (self.setting.style, self.frames[ply].glance, beta > alpha + 1);
        // A result that is known to come sooner cannot be bettered.
        let (alpha, beta) = (alpha.max(ply as i32 - WIN), beta.min(WIN - ply as i32 - 1));
        if alpha >= beta {
            return Some(alpha);
        }
        let entry = self.probe(ply);
        if let Some(entry) =
            entry.filter(|it| !is_principal && it.depth >= depth && it.settles(beta))
        {
            return Some(entry.score);
        }
        let mut listed = style.is_compulsory.then(|| self.list(ply, false));
        let must_capture =
            listed.as_ref().is_some_and(|moves| moves.first().is_none_or(|it| it.victim.is_some()));
        let impression = self.look(ply);
        let is_wild = glance.is_check
            || impression.is_threatened
            || impression.can_win
            || must_capture
            || !glance.opens_turn;
        let eval = (!is_wild).then_some(impression.score);
        (self.frames[ply].eval, self.frames[ply + 2].killers) = (eval, [0; 2]);
        let earlier = self.frames[..ply]
            .iter()
            .rev()
            .take(4)
            .filter(|it| it.camp == self.frames[ply].camp)
            .find_map(|it| it.eval);
        let is_improving = eval.is_some_and(|eval| earlier.is_none_or(|earlier| eval > earlier));
        let mut node = Node { ply, depth, entry, eval, is_principal, is_cut, is_improving };
        if !is_principal && let Some(score) = self.short_cut(&node, &impression, beta)? {
            self.spare.extend(listed);
            return Some(score);
        }
        // With no move to try first, a deep search would mostly be wasted.
        node.depth -= i32::from(
            depth >= 4 && (is_principal || is_cut) && entry.is_none_or(|it| it.best == 0),
        );
        let mut candidates = listed.take().unwrap_or_else(|| self.list(ply, false));
        let result = if candidates.is_empty() {
            Some(self.stuck(ply))
        } else {
            self.try_moves(&node, &impression, &mut candidates, (alpha, beta))
        };
        self.spare.push(candidates);
        result
    }

    /// A score that makes it needless to try the moves, if there is one.
    #[expect(clippy::option_option, reason = "the outer one tells of an interruption")]
    fn short_cut(
        &mut self,
        node: &Node,
        impression: &Impression,
        beta: i32,
    ) -> Option<Option<i32>> {
        let (&Node { ply, depth, entry, .. }, style) = (node, self.setting.style);
        let Some(eval) = node.eval.filter(|_| beta.abs() < FORCED) else { return Some(None) };
        let eval = entry
            .filter(|it| it.settles(eval) && it.score.abs() < FORCED)
            .map_or(eval, |it| it.score);
        let steps = depth - i32::from(node.is_improving && style.skips_quiets);
        if depth <= 7 && eval - style.margin * steps - style.margin / 4 >= beta {
            return Some(Some(i32::midpoint(eval, beta)));
        }
        if style.skips_quiets && depth <= 2 && eval + style.margin * (1 + 3 * depth) < beta {
            let score = self.quiesce(ply, 0, (beta - 1, beta))?;
            if score < beta {
                return Some(Some(score));
            }
        }
        if style.has_null_move
            && impression.can_wait
            && depth >= 2
            && eval >= beta
            && self.frames[ply].slot != 0
        {
            self.enter(ply, None);
            let reduction = 3 + depth / 3 + ((eval - beta) / (2 * style.margin)).min(3);
            let score =
                self.reply(ply, (depth - reduction).max(0), (beta - 1, beta), !node.is_cut)?;
            if score >= beta {
                return Some(Some(if score > FORCED { beta } else { score }));
            }
        }
        Some(None)
    }

    fn try_moves(
        &mut self,
        node: &Node,
        impression: &Impression,
        candidates: &mut Vec<Candidate>,
        (mut alpha, beta): Window,
    ) -> Option<i32> {
        let (&Node { ply, depth, .. }, glance) = (node, self.frames[node.ply].glance);
        let remembered = node.entry.map_or(0, |entry| entry.best);
        if impression.can_win || impression.is_threatened {
            self.order(ply, candidates, remembered);
        } else {
            self.order_first(ply, candidates, remembered);
        }
        self.narrow(ply, depth, impression, candidates);
        let is_free = candidates.len() <= if glance.opens_turn { 1 } else { FEW_ANSWERS };
        let (mut best, mut chosen, mut tried) = (-WIN, None, 0);
        let (mut is_sorted, mut is_thinned) = (false, false);
        for number in 0.. {
            let rest = &mut candidates[number..];
            if !is_sorted && !rest.is_empty() && pick(rest).order == UNORDERED {
                self.order(ply, rest, remembered);
                rest.sort_unstable_by_key(|it| -it.order);
                is_sorted = true;
            }
            let is_rated = || candidates.get(number).is_some_and(|next| next.order < KILLERS);
            if best > -FORCED && !is_thinned && is_rated() && self.is_late(node, number) {
                // Only moves that force something are worth a look from here on.
                candidates
                    .extract_if(number.., |it| {
                        it.is_quiet() && it.order < GAINS && !it.is_forcing && !it.is_answer
                    })
                    .for_each(drop);
                is_thinned = true;
                candidates.get_mut(number..).filter(|rest| !rest.is_empty()).map(pick);
            }
            let Some(&candidate) = candidates.get(number) else { break };
            if best > -FORCED && self.is_hopeless(node, &candidate, number, alpha) {
                continue;
            }
            self.enter(ply, Some(&candidate));
            let gives_check = self.frames[ply + 1].glance.is_check;
            let is_safe_check = gives_check
                && (ply as i32) < 2 * self.horizon
                && self.worker.evaluator.gains(ply, &candidate, 0);
            let extension = i32::from(is_free || is_safe_check);
            let reduction =
                (tried > 0).then(|| self.reduction(node, &candidate, number, gives_check));
            let score =
                self.try_move(ply, depth - 1 + extension, reduction, (alpha, beta), node.is_cut)?;
            // The moves that were tried are kept in front, to be blamed if a later one does better.
            candidates.swap(tried, number);
            (tried, best) = (tried + 1, best.max(score));
            if score > alpha {
                (alpha, chosen) = (score, Some(candidate));
                if let (true, [frame, next, ..]) = (node.is_principal, &mut self.frames[ply..]) {
                    frame.line.clear();
                    frame.line.push(candidate.index);
                    frame.line.extend(&next.line);
                }
            }
            if alpha >= beta {
                self.learn(node, &candidates[..tried]);
                break;
            }
        }

        let bound = if best >= beta {
            Bound::AtLeast
        } else if chosen.is_some() {
            Bound::Exact
        } else {
            Bound::AtMost
        };
        self.store(ply, Entry { score: best, depth, bound, best: chosen.map_or(0, |it| it.code) });
        Some(best)
    }

    /// Drops the moves that need no thought at all.
    pub(super) fn narrow(
        &self,
        ply: usize,
        depth: i32,
        impression: &Impression,
        candidates: &mut Vec<Candidate>,
    ) {
        let is_pressing = impression.is_threatened || impression.can_win;
        if self.setting.style.must_block && is_pressing && candidates.iter().any(|it| it.is_urgent)
        {
            candidates.retain(|it| it.is_urgent);
        } else if !self.frames[ply].glance.opens_turn
            && depth <= 1
            && let Some(&first) = candidates.iter().find(|it| it.to.is_none())
        {
            // Near the horizon it passes, or gives the first answer.
            candidates.clear();
            candidates.push(first);
        }
    }

    fn is_late(&self, node: &Node, number: usize) -> bool {
        let (style, most) =
            (self.setting.style, (3 + node.depth * node.depth) >> i32::from(!node.is_improving));
        let is_mid_turn = !self.frames[node.ply].glance.opens_turn;
        match node.eval {
            _ if style.trusts_hints => number as i32 > 5 + 2 * node.depth,
            Some(_) => {
                style.skips_quiets && number as i32 > most + i32::from(style.has_hands) * node.depth
            }
            None => is_mid_turn && style.skips_quiets && number as i32 > 2 * most,
        }
    }

    /// Whether a move is unlikely enough to reach `alpha` that it need not be made.
    fn is_hopeless(&self, node: &Node, candidate: &Candidate, number: usize, alpha: i32) -> bool {
        let (style, depth) = (self.setting.style, node.depth);
        let loses = |most: i32| {
            style.has_exchanges && !self.worker.evaluator.gains(node.ply, candidate, -most)
        };
        if candidate.order >= GAINS || candidate.is_answer {
            return false;
        } else if !candidate.is_quiet() || candidate.is_forcing {
            return depth <= 6 && loses((style.margin + 30) * depth);
        }
        let shallow = (depth - 1 - style.reduction(depth, number + 1) / 1024).max(0);
        let is_futile =
            |eval: i32| shallow < 7 && eval + style.margin * (shallow + 1) + 40 <= alpha;
        style.skips_quiets && node.eval.is_some_and(is_futile)
            || style.skips_quiets
                && node.eval.is_some()
                && shallow < 3
                && self.worker.history.of(self.context(node.ply), candidate) < -4_000 * depth
            || shallow < 8 && loses(22 * shallow * shallow)
    }

    /// By how many plies less to search a move at first.
    fn reduction(
        &self,
        node: &Node,
        candidate: &Candidate,
        number: usize,
        gives_check: bool,
    ) -> i32 {
        if node.depth < 2 || number < 1 + usize::from(node.is_principal) || candidate.order >= GAINS
        {
            return 0;
        }
        let history = self.worker.history.of(self.context(node.ply), candidate)
            + candidate.hint.clamp(-9_000, 9_000) / 2;
        let adjustments = [
            (node.is_principal, -1_000),
            (node.is_cut, 1_000),
            (!node.is_improving, 400),
            (gives_check || candidate.is_forcing, -900),
            (candidate.order >= KILLERS, -900),
            (!candidate.is_quiet() || node.eval.is_none(), -700),
        ];
        let adjustment: i32 = adjustments.iter().map(|&(holds, by)| by * i32::from(holds)).sum();
        ((self.setting.style.reduction(node.depth, number + 1) + adjustment - history / 9) / 1024)
            .max(0)
    }

    /// The last of `tried` has ended the search, and the others failed to.
    fn learn(&mut self, node: &Node, tried: &[Candidate]) {
        let [failed @ .., best] = tried else { return };
        let (context, bonus) = (self.context(node.ply), (320 * node.depth - 120).min(2_600));
        self.worker.history.reward(context, best, bonus);
        for candidate in failed.iter().filter(|it| best.is_quiet() || !it.is_quiet()) {
            self.worker.history.reward(context, candidate, -bonus);
        }
        let killers = &mut self.frames[node.ply].killers;
        if best.is_quiet() && killers[0] != best.code {
            *killers = [best.code, killers[0]];
        }
    }
}
