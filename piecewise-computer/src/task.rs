//! One request for a move: what is known, and what may be spent.

#![doc(hidden)]

use alloc::vec::Vec;

use piecewise_runtime::MoveDetails;
use piecewise_runtime::engine::{Rng, Searchable, SmallVec, goes_back};

use crate::budget::Budget;
use crate::cursor::Stack;
use crate::evaluation::Knowledge;
use crate::line::Line;
use crate::{Memory, Method, Report, alpha_beta, monte_carlo, sealed};

/// What a caller may ask of a search, beyond the settings of its [`Computer`](crate::Computer).
#[derive(Default)]
pub struct Brief<'a> {
    /// With none, nothing is kept for the next move.
    pub memory: Option<&'a mut Memory>,
    /// Hears how the search goes.
    pub watcher: Option<&'a (dyn Fn(Report) + 'a)>,
    /// How many moves to report on after the best.
    pub other_lines: usize,
    /// The moves to choose among; with none, all.
    pub only: Vec<MoveDetails>,
    /// The most moves to look ahead.
    pub depth: Option<u8>,
    /// The share of its time that it should usually take, if what it saves is kept for later moves.
    pub usual_share: Option<f32>,
    pub method: Option<Method>,
}

pub struct Task<'a> {
    pub(crate) brief: Brief<'a>,
    pub(crate) memory: &'a mut Memory,
    pub(crate) learned: Option<&'a Knowledge>,
    pub(crate) budget: Budget<'a>,
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    pub(crate) rng: Rng,
    pub(crate) line: Line,
    /// The boards that may not be brought back.
    pub(crate) boards: &'a [u64],
    pub(crate) blunders: u32,
    /// For a sealed choice: how many secret ones come first, and whose it is.
    pub(crate) sealed: Option<(usize, u8)>,
}

impl Task<'_> {
    /// The computer's move in `state`, which is the latest of the match.
    pub fn choose<E: Searchable>(&mut self, state: &E) -> Option<E::RawMove> {
        let state = &state.for_one_thread();
        if let Some((secrets, root_player)) = self.sealed {
            // Two computers with one seed must not draw alike.
            self.rng = Rng::new(u64::from(self.rng.below(u32::MAX)) << 8 | u64::from(root_player));
            return sealed::choose(state, secrets, root_player, self);
        }
        let mut legal = SmallVec::new();
        state.fill(&mut legal);
        let is_open = |&index: &u32| {
            let (chosen, only) = (&legal[index as usize], &self.brief.only);
            (self.boards.is_empty() || !goes_back(self.boards, &state.advance(chosen)))
                && (only.is_empty() || only.contains(&state.details(chosen)))
        };
        let mut open: Vec<u32> = (0..legal.len() as u32).filter(is_open).collect();
        shuffle(&mut self.rng, &mut open);
        // Whoever watches wants the value even of a move that is forced.
        let fewest = if self.brief.watcher.is_some() { 1 } else { 2 };
        let index = if open.len() < fewest || self.rng.below(100) < self.blunders {
            open.pop()?
        } else if self.method(state) == Method::AlphaBeta {
            let (game, mind) =
                (state.describe(), self.memory.prepare(state, self.learned, self.threads));
            let cursor = &mut Stack::new(state, mind.sketcher(game, state.turn()));
            alpha_beta::choose(
                game,
                cursor,
                &open,
                mind,
                (&self.brief, &self.line, self.seed),
                &mut self.budget,
            )
        } else {
            let moves = open.iter().map(|&index| legal[index as usize].clone());
            return Some(monte_carlo::choose(state, moves.collect(), self));
        };
        Some(legal.swap_remove(index as usize))
    }

    pub(crate) fn method(&self, state: &impl Searchable) -> Method {
        let learned = self.learned.map(|knowledge| knowledge.method);
        self.brief.method.or(learned).unwrap_or_else(|| Method::for_rules(state.describe()))
    }
}

pub(crate) fn shuffle<T>(rng: &mut Rng, items: &mut [T]) {
    for last in 1..items.len() {
        items.swap(last, rng.below(last as u32 + 1) as usize);
    }
}
