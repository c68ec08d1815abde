//! Iterative alpha-beta search.
//!
//! The computer plays against everyone else at once, so that any number of players, and turns of
//! several moves, are a game of two sides.

use alloc::vec;
use alloc::vec::Vec;

use super::Task;
use super::evaluation::Evaluation;
use super::transposition::{Bound, Entry, TranspositionTable};
use piecewise_runtime::Outcome;
use piecewise_runtime::engine::{CaptureRule, Searchable, SmallVec, Stage, Verdict};

const WIN: i32 = 100_000_000;
const MAX_PLY: usize = 96;
/// A score beyond this is a forced result.
const FORCED: i32 = WIN - 2 * MAX_PLY as i32;
/// How far past the horizon captures are followed.
const QUIESCENCE: i32 = 8;
/// A decision within a turn costs no depth if it has at most this many answers.
const FEW_ANSWERS: usize = 3;
/// The most that a capture can gain beside its victims.
const MARGIN: i32 = 200;

/// The order of moves: the one remembered, then gains, then those that refuted other moves.
const REMEMBERED: i32 = i32::MAX;
const GAINS: i32 = 1 << 28;
const KILLER: i32 = 1 << 27;

pub(super) fn choose<E: Searchable>(
    state: &E,
    moves: Vec<E::RawMove>,
    task: &mut Task,
) -> E::RawMove {
    let mut moves = moves;
    task.guard(|task| {
        let mut search = Search::new(state, state.turn(), task);
        moves.sort_by_cached_key(|chosen| -search.rate(state, state.turn(), chosen).gain);
        for depth in 1..MAX_PLY as i32 / 2 {
            // A result that is found past the horizon may not be the quickest.
            let is_settled = |score: i32| score.abs() >= WIN - depth;
            if search.root(state, &mut moves, depth).is_none_or(is_settled) {
                break;
            }
        }
    });
    moves.swap_remove(0)
}

/// How good each of `states` is for the root player, at a glance.
pub(super) fn appraise<E: Searchable>(states: &[E], root_player: u8, task: &mut Task) -> Vec<i32> {
    /// A forced result must not drown all other differences.
    const DECISIVE: i32 = 5_000;
    let Some(first) = states.first() else { return Vec::new() };
    let mut search = Search::new(first, root_player, task);
    let searched = states
        .iter()
        .map(|state| Some(search.sign(state) * search.node(state, (-WIN, WIN), 0, 1)?));
    let scores: Option<Vec<i32>> = searched.collect();
    let scores = scores
        .unwrap_or_else(|| states.iter().map(|state| search.evaluation.score(state)).collect());
    scores.into_iter().map(|score| score.clamp(-DECISIVE, DECISIVE)).collect()
}

struct Search<'a, 'b, E: Searchable> {
    task: &'a mut Task<'b>,
    root_player: u8,
    evaluation: Evaluation,
    table: TranspositionTable,
    /// For each ply, the quiet move that last ended a search there.
    killers: Vec<Option<E::RawMove>>,
    /// How often the same was true of each side, type and destination.
    history: Vec<i32>,
}

#[derive(Clone, Copy)]
struct Rating {
    order: i32,
    /// The material that the move wins at once.
    gain: i32,
    /// Its place in the list of legal moves.
    index: usize,
    /// Its place in the history.
    slot: usize,
}

/// The scores between which a result matters, for the side to move.
type Window = (i32, i32);

impl<'a, 'b, E: Searchable> Search<'a, 'b, E> {
    fn new(state: &E, root_player: u8, task: &'a mut Task<'b>) -> Self {
        let game = state.describe();
        Self {
            root_player,
            evaluation: Evaluation::new(game, root_player, &mut task.rng),
            table: TranspositionTable::new(),
            killers: vec![None; MAX_PLY + 1],
            history: vec![0; 2 * game.pieces.len() * game.board.area()],
            task,
        }
    }

    /// Brings the best move to the front and returns its score; `None` if it was interrupted.
    fn root(&mut self, state: &E, moves: &mut [E::RawMove], depth: i32) -> Option<i32> {
        let mut best = -WIN;
        for index in 0..moves.len() {
            let next = state.advance(&moves[index]);
            let reply =
                |search: &mut Self, window| search.reply(state, &next, window, depth - 1, 1);
            if index > 0 && reply(self, (best, best + 1))? <= best {
                continue;
            }
            let score = reply(self, (best, WIN))?;
            if score > best {
                best = score;
                moves[..=index].rotate_right(1);
            }
        }
        Some(best)
    }

    /// The score of `next` for the side that moved in `state`.
    #[inline]
    fn reply(
        &mut self,
        state: &E,
        next: &E,
        window: Window,
        depth: i32,
        ply: usize,
    ) -> Option<i32> {
        if self.sign(state) == self.sign(next) {
            self.node(next, window, depth, ply)
        } else {
            Some(-self.node(next, (-window.1, -window.0), depth, ply)?)
        }
    }

    #[inline]
    fn sign(&self, state: &E) -> i32 {
        if state.turn() == self.root_player { 1 } else { -1 }
    }

    /// How the position looks to the side to move, with no search.
    #[inline]
    fn score(&self, state: &E) -> i32 {
        self.sign(state) * self.evaluation.score(state)
    }

    /// The score for the side to move; `None` if the search was interrupted.
    fn node(
        &mut self,
        state: &E,
        (mut alpha, beta): Window,
        depth: i32,
        ply: usize,
    ) -> Option<i32> {
        if self.task.spend() {
            return None;
        }
        let (key, mut moves) = (state.key(), SmallVec::new());
        self.task.visit(ply, key);
        let is_check = state.is_check();
        // The position cannot be judged before the enemy has had a chance to reply.
        let is_mid_turn = state.stage() != Stage::Opener;
        let may_decline = state.describe().facts.capture == CaptureRule::Optional;
        let stand_pat =
            (depth <= 0 && !is_check && !is_mid_turn && may_decline).then(|| self.score(state));
        // Most positions past the horizon are good enough as they stand, and need no list of moves.
        let is_cut = stand_pat.is_some_and(|score| score >= beta);
        let verdict = if is_cut { state.verdict() } else { state.survey(&mut moves) };
        if let Some(verdict) = Verdict::stronger(verdict, self.task.repetition(state, true)) {
            return Some(self.sign(state) * self.result(verdict.outcome, ply));
        } else if is_cut {
            return stand_pat;
        }
        let entry = self.table.probe(key).filter(|_| depth > 0);
        if let Some(score) = entry.and_then(|entry| settles(entry, (alpha, beta), depth, ply)) {
            return Some(score);
        }

        let is_forced = is_check || is_mid_turn || must_capture(state, &moves[0]);
        if is_mid_turn
            && depth <= 1
            && let Some(first) =
                moves.iter().position(|chosen| state.summary(chosen, |_| {}).is_answer)
        {
            // Near the horizon it passes, or gives the first answer.
            moves.swap(0, first);
            moves.truncate(1);
        }
        let (mut best, mut least_gain) = (-WIN, i32::MIN);
        if depth <= 0 && !is_forced || depth <= -QUIESCENCE || ply >= MAX_PLY {
            best = stand_pat.unwrap_or_else(|| self.score(state));
            if best >= beta || depth <= -QUIESCENCE || ply >= MAX_PLY {
                return Some(best);
            }
            alpha = alpha.max(best);
            least_gain = (alpha - best - MARGIN).max(1);
        }
        let mut ratings = self.rate_all(state, &moves, entry, ply);
        ratings.retain(|rating| rating.gain >= least_gain);
        ratings.sort_unstable_by_key(|rating| (-rating.order, rating.index));

        let is_free = is_mid_turn && moves.len() <= FEW_ANSWERS;
        let next_depth =
            depth - i32::from(!is_free && (depth <= 0 || !is_check && moves.len() > 1));
        let (mut bound, mut best_index) = (Bound::AtMost, 0);
        for (tried, rating) in ratings.iter().enumerate() {
            let next = state.advance(&moves[rating.index]);
            let reply = |search: &mut Self, window, depth| {
                search.reply(state, &next, window, depth, ply + 1)
            };
            // Later moves are first shown to be no better, and the dull ones less deeply.
            let is_dull =
                depth >= 3 && tried >= 4 && rating.order < KILLER && !is_forced && !next.is_check();
            let reduction = i32::from(is_dull) + i32::from(is_dull && tried >= 12 && depth >= 5);
            let is_scouted = tried > 0 && depth > 0;
            let mut score = if is_scouted {
                reply(self, (alpha, alpha + 1), next_depth - reduction)?
            } else {
                WIN
            };
            if !is_scouted || score > alpha && (reduction > 0 || score < beta) {
                score = reply(self, (alpha, beta), next_depth)?;
            }
            if score > best {
                (best, best_index) = (score, rating.index);
            }
            if score >= beta {
                bound = Bound::AtLeast;
                if rating.gain <= 0 && depth > 0 {
                    self.killers[ply] = Some(moves[rating.index].clone());
                    self.history[rating.slot] =
                        (self.history[rating.slot] + depth * depth).min(KILLER - 1);
                }
                break;
            } else if score > alpha {
                (alpha, bound) = (score, Bound::Exact);
            }
        }
        if depth > 0 {
            let score = best + forced_sign(best) * ply as i32;
            self.table.store(
                key,
                Entry { score, depth: depth.unsigned_abs() as u8, bound, best: best_index as u16 },
            );
        }
        Some(best)
    }

    /// The root player's score for a game that ends on `ply`. Sooner is better for the winner.
    fn result(&self, outcome: Outcome<u8>, ply: usize) -> i32 {
        let win = WIN - ply as i32;
        match outcome {
            Outcome::Win(player) if player == self.root_player => win,
            Outcome::Loss(player) if player != self.root_player => win,
            Outcome::Win(_) | Outcome::Loss(_) => -win,
            _ => 0,
        }
    }

    fn rate_all(
        &self,
        state: &E,
        moves: &[E::RawMove],
        entry: Option<Entry>,
        ply: usize,
    ) -> SmallVec<[Rating; 64]> {
        let turn = state.turn();
        let rate = |(index, chosen): (usize, &E::RawMove)| {
            let mut rating = Rating { index, ..self.rate(state, turn, chosen) };
            if entry.is_some_and(|entry| entry.bound != Bound::AtMost && entry.best == index as u16)
            {
                rating.order = REMEMBERED;
            } else if self.killers[ply].as_ref() == Some(chosen) {
                rating.order = rating.order.max(KILLER);
            }
            rating
        };
        moves.iter().enumerate().map(rate).collect()
    }

    #[inline]
    fn rate(&self, state: &E, turn: u8, chosen: &E::RawMove) -> Rating {
        let (game, value) = (state.describe(), |piece| self.evaluation.value(piece));
        let mut gain = 0;
        let summary = state.summary(chosen, |victim| {
            gain += if victim.player == turn { -value(victim.piece) } else { value(victim.piece) };
        });
        gain += summary.mover.map_or(0, |mover| value(summary.piece) - value(mover));
        let kind = usize::from(summary.piece) * 2 + usize::from(turn == self.root_player);
        let slot = kind * game.board.area() + game.board.index(summary.destination);
        let order = if gain > 0 {
            GAINS + 16 * gain - value(summary.piece) / 8
        } else {
            self.history[slot]
        };
        Rating { order, gain, index: 0, slot }
    }
}

/// Whether the mover has only captures, given one of the legal moves.
fn must_capture<E: Searchable>(state: &E, example: &E::RawMove) -> bool {
    let mut captures = false;
    if state.describe().facts.capture != CaptureRule::Optional {
        state.summary(example, |_| captures = true);
    }
    captures
}

/// The score that an earlier search found, if that is enough.
fn settles(entry: Entry, (alpha, beta): Window, depth: i32, ply: usize) -> Option<i32> {
    let score = entry.score - forced_sign(entry.score) * ply as i32;
    let is_enough = match entry.bound {
        Bound::Exact => true,
        Bound::AtLeast => score >= beta,
        Bound::AtMost => score <= alpha,
    };
    (is_enough && i32::from(entry.depth) >= depth).then_some(score)
}

/// 1 for a forced win, -1 for a forced loss, and otherwise 0. Those count plies from the root in a
/// search, and from the position in the table.
fn forced_sign(score: i32) -> i32 {
    score.signum() * i32::from(score.abs() > FORCED)
}
