//! One thread's search: its line of positions, and how it steps along it.

use alloc::vec;
use alloc::vec::Vec;

use piecewise_runtime::engine::{Mixer, Verdict};
use piecewise_runtime::{Description, Outcome};

use super::Worker;
use super::history::Context;
use super::style::Style;
use super::transposition::{Entry, TranspositionTable};
use crate::budget::Budget;
use crate::candidate::Candidate;
use crate::cursor::{Cursor, Glance};
use crate::evaluation::{Impression, Sketch};
use crate::line::Line;

pub const WIN: i32 = 32_000;
pub const MAX_PLY: usize = 128;
/// A score beyond this is a forced result.
pub const FORCED: i32 = WIN - 1_000;

/// The order of moves: the one remembered, those that end or save the game, gains, those that
/// refuted other moves, the rest, and losses.
const REMEMBERED: i32 = 1 << 30;
const URGENT: i32 = 1 << 28;
pub const GAINS: i32 = 1 << 26;
pub const KILLERS: i32 = 1 << 24;
pub const UNORDERED: i32 = KILLERS - 1;
const LOSSES: i32 = -6_000;

/// The scores between which a result matters, for the side to move.
pub type Window = (i32, i32);

/// What all the threads have in common.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub game: &'a Description,
    pub style: Style,
    pub table: &'a TranspositionTable,
    pub worth: &'a [i32],
    pub line: &'a Line,
    pub seed: u64,
}

#[derive(Clone)]
pub struct Frame {
    pub glance: Glance,
    pub camp: usize,
    /// The score with no search, unless the position is too wild for that to mean much.
    pub eval: Option<i32>,
    is_surveyed: bool,
    /// The slot of the move that led here; 0 for a null move.
    pub slot: usize,
    /// The codes of the quiet moves that last ended a search at this ply.
    pub killers: [u16; 2],
    /// The best moves from here.
    pub line: Vec<u32>,
}

pub struct Search<'a, 'b> {
    pub setting: Setting<'a>,
    pub cursor: &'a mut dyn Cursor,
    pub worker: &'a mut Worker,
    pub budget: &'a mut Budget<'b>,
    pub frames: Vec<Frame>,
    /// The depth that the root is searched to.
    pub horizon: i32,
    /// Lists that are free to be used again.
    pub spare: Vec<Vec<Candidate>>,
    line: Line,
    sketch: Sketch,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        setting: Setting<'a>,
        cursor: &'a mut dyn Cursor,
        worker: &'a mut Worker,
        budget: &'a mut Budget<'b>,
    ) -> Self {
        let (glance, mut sketch) = (cursor.glance(0), Sketch::default());
        cursor.sketch(0, &mut sketch);
        let camp = usize::from(sketch.team >> glance.turn & 1 == 0);
        let frame = Frame {
            glance,
            camp,
            eval: None,
            is_surveyed: false,
            slot: 0,
            killers: [0; 2],
            line: Vec::new(),
        };
        let (frames, line) = (vec![frame; MAX_PLY + 3], setting.line.clone());
        Self {
            setting,
            cursor,
            worker,
            budget,
            frames,
            horizon: 0,
            spare: Vec::new(),
            line,
            sketch,
        }
    }

    /// Makes a move from `ply`, or with `None` a null move.
    #[inline]
    pub fn enter(&mut self, ply: usize, chosen: Option<&Candidate>) {
        self.cursor.advance(ply, chosen.map(|chosen| chosen.index));
        let glance = self.cursor.glance(ply + 1);
        let slot =
            chosen.map_or(0, |chosen| self.worker.history.slot(self.frames[ply].camp, chosen));
        let next = &mut self.frames[ply + 1];
        (next.glance, next.camp, next.slot) =
            (glance, usize::from(self.sketch.team >> glance.turn & 1 == 0), slot);
        next.is_surveyed = false;
    }

    /// The score of the position that has been entered, for the side that moved at `ply`. `None` if
    /// the search was interrupted.
    #[inline]
    pub fn reply(
        &mut self,
        ply: usize,
        depth: i32,
        (alpha, beta): Window,
        is_cut: bool,
    ) -> Option<i32> {
        if self.budget.spend() {
            return None;
        }
        let is_same = self.frames[ply].camp == self.frames[ply + 1].camp;
        let (sign, window, is_cut) =
            if is_same { (1, (alpha, beta), !is_cut) } else { (-1, (-beta, -alpha), is_cut) };
        self.frames[ply + 1].line.clear();
        // An earlier search of the same move may have left deeper positions in the line.
        let Glance { key, owner, is_check, .. } = self.frames[ply + 1].glance;
        self.line.visit(ply + 1, key, (owner, is_check));
        let repetition = self.line.repetition(self.setting.game, true);
        let may_be_over = depth > 0 || self.setting.style.ends_at_once || repetition.is_some();
        let verdict =
            may_be_over.then(|| self.cursor.verdict(ply + 1, repetition.is_some())).flatten();
        let score = match Verdict::stronger(verdict, repetition) {
            Some(verdict) => self.result(verdict.outcome, ply + 1),
            None if ply + 1 >= MAX_PLY => self.look(ply + 1).score,
            None if depth > 0 => self.node(ply + 1, depth, window, is_cut)?,
            None => self.quiesce(ply + 1, depth, window)?,
        };
        Some(sign * score)
    }

    /// The same for a move that may be the best. With a reduction, it is first shown to be no better
    /// than `alpha`, and so much less deeply.
    #[inline]
    pub fn try_move(
        &mut self,
        ply: usize,
        depth: i32,
        reduction: Option<i32>,
        (alpha, beta): Window,
        is_cut: bool,
    ) -> Option<i32> {
        let (narrow, is_principal) = ((alpha, alpha + 1), beta > alpha + 1);
        if let Some(reduction) = reduction {
            let reduced = (depth - reduction).max(depth.min(1));
            let mut score = self.reply(ply, reduced, narrow, reduced < depth || !is_cut)?;
            if score > alpha && reduced < depth {
                score = self.reply(ply, depth, narrow, !is_cut)?;
            }
            if score <= alpha || !is_principal {
                return Some(score);
            }
        }
        self.reply(ply, depth, (alpha, beta), !is_principal && !is_cut)
    }

    /// The score of a game that ends on `ply`, for the side that would move. Sooner is better for the winner.
    pub fn result(&self, outcome: Outcome<u8>, ply: usize) -> i32 {
        let is_own =
            |player: u8| usize::from(self.sketch.team >> player & 1 == 0) == self.frames[ply].camp;
        match outcome {
            Outcome::Win(player) if is_own(player) => WIN - ply as i32,
            Outcome::Loss(player) if !is_own(player) => WIN - ply as i32,
            Outcome::Win(_) | Outcome::Loss(_) => ply as i32 - WIN,
            _ => 0,
        }
    }

    /// The same for a position that has no moves.
    pub fn stuck(&self, ply: usize) -> i32 {
        self.cursor.verdict(ply, true).map_or(0, |verdict| self.result(verdict.outcome, ply))
    }

    /// Has the evaluator go over a position, after which it can tell of the moves there.
    #[inline]
    fn survey(&mut self, ply: usize) -> Impression {
        self.cursor.sketch(ply, &mut self.sketch);
        self.frames[ply].is_surveyed = true;
        self.worker.evaluator.look(ply, &self.sketch)
    }

    /// Fills in the evaluator's guesses about moves.
    #[inline]
    pub fn rate(&mut self, ply: usize, candidates: &mut [Candidate]) {
        if !self.frames[ply].is_surveyed {
            self.survey(ply);
        }
        self.worker.evaluator.rate(ply, candidates);
    }

    /// How a position looks with no search.
    #[inline]
    pub fn look(&mut self, ply: usize) -> Impression {
        let key = self.key(ply);
        let place = key as usize & (self.worker.impressions.len() - 1);
        if self.worker.impressions[place].0 != key {
            self.worker.impressions[place] = (key, self.survey(ply));
        }
        let mut impression = self.worker.impressions[place].1;
        // A little noise varies the play among moves that are about as good.
        impression.score += (Mixer::of(&(key ^ self.setting.seed)) >> 61) as i32 - 3;
        impression
    }

    /// With more than two teams, each has scores of its own for a position.
    #[inline]
    fn key(&self, ply: usize) -> u64 {
        self.frames[ply].glance.key
            ^ u64::from(self.sketch.team).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Forced results count plies from the root in a search, and from the position in the table.
    #[inline]
    pub fn probe(&self, ply: usize) -> Option<Entry> {
        let entry = self.setting.table.probe(self.key(ply))?;
        Some(Entry { score: entry.score - forced_sign(entry.score) * ply as i32, ..entry })
    }

    #[inline]
    pub fn store(&self, ply: usize, entry: Entry) {
        let score = (entry.score + forced_sign(entry.score) * ply as i32).clamp(-WIN, WIN);
        self.setting.table.store(self.key(ply), Entry { score, ..entry });
    }

    #[inline]
    pub fn context(&self, ply: usize) -> Context {
        let earlier = [self.frames[ply].slot, self.frames[ply.saturating_sub(1)].slot];
        Context { camp: self.frames[ply].camp, earlier }
    }

    #[inline]
    pub fn list(&mut self, ply: usize, only_captures: bool) -> Vec<Candidate> {
        let mut candidates = self.spare.pop().unwrap_or_default();
        self.cursor.list(ply, only_captures, self.setting.worth, &mut candidates);
        candidates
    }

    /// As [`order`](Self::order), but most quiet moves are left for when they come up, which is seldom.
    pub fn order_first(&mut self, ply: usize, candidates: &mut [Candidate], remembered: u16) {
        let (killers, mut first) = (self.frames[ply].killers, 0);
        for index in 0..candidates.len() {
            let it = &mut candidates[index];
            it.order = UNORDERED;
            if !it.is_quiet() || it.code == remembered || killers.contains(&it.code) {
                candidates.swap(first, index);
                first += 1;
            }
        }
        self.order(ply, &mut candidates[..first], remembered);
    }

    /// Gives each move its place in the order.
    pub fn order(&mut self, ply: usize, candidates: &mut [Candidate], remembered: u16) {
        self.rate(ply, candidates);
        let (context, killers, worth) =
            (self.context(ply), self.frames[ply].killers, self.setting.worth);
        for it in candidates {
            let history = self.worker.history.of(context, it);
            it.order = if it.code == remembered {
                REMEMBERED
            } else if it.is_urgent {
                URGENT + it.hint
            } else if it.is_quiet() {
                let killer = killers.iter().position(|&code| code == it.code);
                killer.map_or(history + it.hint, |rank| KILLERS + 1 - rank as i32)
            } else if !self.setting.style.has_exchanges || self.worker.evaluator.gains(ply, it, -30)
            {
                GAINS + 64 * it.gain.max(0) - worth[usize::from(it.mover)] + history / 2 + 16_384
            } else {
                LOSSES + it.gain + history / 4 + 8_000 * i32::from(it.is_forcing)
            };
        }
    }
}

/// Brings the best of `candidates` to the front, and returns it.
#[inline]
pub fn pick(candidates: &mut [Candidate]) -> Candidate {
    let (mut best, mut highest) = (0, i32::MIN);
    for (index, candidate) in candidates.iter().enumerate() {
        if candidate.order > highest {
            (best, highest) = (index, candidate.order);
        }
    }
    candidates.swap(0, best);
    candidates[0]
}

/// 1 for a forced win, -1 for a forced loss, and otherwise 0.
#[inline]
fn forced_sign(score: i32) -> i32 {
    score.signum() * i32::from(score.abs() > FORCED)
}
