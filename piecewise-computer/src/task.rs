//! One request for a move: what is known, and what may be spent.

use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::time::{Duration, Instant};

use super::{Computer, alpha_beta, monte_carlo, sealed};
use piecewise_runtime::Outcome;
use piecewise_runtime::engine::{Engine, Reason, Rng, Searchable, SmallVec, Verdict};

/// One request for a move.
pub struct Task<'a> {
    pub(super) rng: Rng,
    pub(super) nodes_left: u64,
    /// The keys of the match so far, and then of the line being searched.
    line: Vec<u64>,
    /// How many of them belong to the match.
    played: usize,
    blunders: u32,
    /// For a sealed choice: how many secret ones come first, and whose it is.
    pub(super) sealed: Option<(usize, u8)>,
    is_cancelled: &'a mut dyn FnMut() -> bool,
    is_over: bool,
    #[cfg(feature = "std")]
    deadline: Option<Deadline>,
}

impl<'a> Task<'a> {
    /// Earlier positions than this are too unlikely to come back to be worth looking through.
    const MEMORY: usize = 400;

    pub(super) fn new(
        computer: &Computer,
        keys: &[u64],
        is_cancelled: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        let line = keys[keys.len().saturating_sub(Self::MEMORY)..].to_vec();
        Self {
            // Each position has its own luck, or a level that blunders would do so always or never.
            rng: Rng::new(computer.seed.wrapping_add((keys.len() as u64) << 32)),
            nodes_left: computer.nodes,
            played: line.len(),
            line,
            blunders: computer.blunders,
            sealed: None,
            is_cancelled,
            is_over: false,
            #[cfg(feature = "std")]
            deadline: computer.time.and_then(Deadline::after),
        }
    }

    /// The computer's move in `state`, which is the latest of the match.
    pub fn choose<E: Searchable>(&mut self, state: &E) -> Option<E::RawMove> {
        let state = &state.for_one_thread();
        if let Some((secrets, root_player)) = self.sealed {
            // Two computers with one seed must not draw alike.
            self.rng = Rng::new(u64::from(self.rng.below(u32::MAX)) << 8 | u64::from(root_player));
            return self.guard(|task| sealed::choose(state, secrets, root_player, task))?;
        }
        let mut moves = SmallVec::new();
        state.fill(&mut moves);
        let mut moves = moves.into_vec();
        self.shuffle(&mut moves);
        if moves.len() < 2 || self.rng.below(100) < self.blunders {
            return moves.pop();
        }
        Some(if state.describe().facts.material_matters {
            alpha_beta::choose(state, moves, self)
        } else {
            monte_carlo::choose(state, moves, self)
        })
    }

    /// Runs a search. A position that is past the limit on chains ends it, and so does one whose
    /// moves are still being listed when the time is up.
    #[cfg_attr(
        not(feature = "std"),
        expect(clippy::unnecessary_wraps, reason = "nothing can end it then")
    )]
    pub(super) fn guard<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> Option<T> {
        #[cfg(feature = "std")]
        return piecewise_runtime::engine::until(
            self.deadline.as_ref().map(|time| time.end),
            || search(self),
        );
        #[cfg(not(feature = "std"))]
        Some(search(self))
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.rng.below(last as u32 + 1) as usize);
        }
    }

    /// Counts a position against the budget, and tells whether the search must stop.
    #[inline]
    pub(super) fn spend(&mut self) -> bool {
        self.is_over |= self.nodes_left == 0;
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.is_interrupted()
    }

    /// Whether the search must stop; this costs nothing from the budget.
    #[inline]
    pub(super) fn is_interrupted(&mut self) -> bool {
        #[cfg(feature = "std")]
        if let Some(deadline) = &mut self.deadline {
            self.is_over |= deadline.has_passed();
        }
        self.is_over = self.is_over || (self.is_cancelled)();
        self.is_over
    }

    /// Notes that the line has reached a position `ply` moves after the latest of the match.
    #[inline]
    pub(super) fn visit(&mut self, ply: usize, key: u64) {
        self.line.truncate(self.played + ply - 1);
        self.line.push(key);
    }

    /// The end that repetition brings to the line, if it has just reached `state`.
    ///
    /// Whoever came back to a position during the search can do so again, so that counts as a draw
    /// at once if `foresees`.
    pub(super) fn repetition(&self, state: &impl Engine, foresees: bool) -> Option<Verdict> {
        let (&key, earlier) = self.line.split_last()?;
        let game = state.describe();
        let draw = Verdict { outcome: Outcome::Draw, reason: Reason::Repetition(2) };
        let cycle = (foresees && earlier[self.played - 1..].contains(&key)).then_some(draw);
        let Some((times, fate)) = game.facts.repetition else { return cycle };
        let outcome = fate.outcome(state.owner(), game.player_count());
        if earlier.iter().filter(|&&other| other == key).count() + 1 >= times.into() {
            return Some(Verdict { outcome, reason: Reason::Repetition(times) });
        }
        cycle.filter(|_| outcome == Outcome::Draw)
    }
}

/// Reads the clock about ten thousand times a second, however long a position takes.
#[cfg(feature = "std")]
struct Deadline {
    end: Instant,
    last_read: Instant,
    stride: u32,
    countdown: u32,
}

#[cfg(feature = "std")]
impl Deadline {
    fn after(time: Duration) -> Option<Self> {
        let now = Instant::now();
        Some(Self { end: now.checked_add(time)?, last_read: now, stride: 1, countdown: 1 })
    }

    #[inline]
    fn has_passed(&mut self) -> bool {
        self.countdown -= 1;
        if self.countdown > 0 {
            return false;
        }
        let now = Instant::now();
        let is_early = now - self.last_read < Duration::from_micros(50);
        self.stride = if is_early { (self.stride * 2).min(256) } else { self.stride.div_ceil(4) };
        (self.countdown, self.last_read) = (self.stride, now);
        now >= self.end
    }
}
