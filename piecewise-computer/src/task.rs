//! One request for a move: what is known, and what may be spent.

#![doc(hidden)]

use alloc::vec::Vec;

use piecewise_runtime::MoveDetails;
use piecewise_runtime::engine::{Rng, Searchable};

use crate::budget::Budget;
use crate::evaluation::Knowledge;
use crate::line::Line;
use crate::{Memory, Method, Report};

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
    pub(crate) fn method(&self, state: &impl Searchable) -> Method {
        let learned = self.learned.map(|knowledge| knowledge.method);
        self.brief.method.or(learned).unwrap_or_else(|| Method::for_rules(state.describe()))
    }
}
