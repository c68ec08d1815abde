//! What lowering learns that the warnings need.
//!
//! `Rules` has no trace of where anything was written, and the tree does not know what its words
//! mean. So each set and comparison is noted with its place as it is lowered, to be judged once all
//! the rules are known.

use std::collections::{BTreeMap, BTreeSet};

use super::resolver::Resolver;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Condition, Set, World};
use crate::span::Span;

/// Larger sets are trusted. Each definition that holds one would keep a copy of it.
const MOST_PARTS: usize = 256;

#[derive(Clone, Default)]
pub struct Notes {
    /// Those that need nothing more to be known.
    pub warnings: Vec<Diagnostic>,
    /// Each run of words, once for each use and for each world that it speaks of.
    pub runs: Vec<Note<(World, Set)>>,
    /// Whole sets, with what they must hold to have any effect.
    pub demands: Vec<Note<(Demand, Set)>>,
    pub comparisons: Vec<Note<Condition>>,
    /// The names, symbols, tags and definitions that sets and conditions use, and `royal`.
    pub words: BTreeSet<String>,
    pub asks_worth: bool,
    pub asks_neighbours: bool,
    /// The condition of each `when`, by its index among the endings.
    pub endings: BTreeMap<usize, Condition>,
}

#[derive(Clone)]
pub struct Note<T> {
    pub path: String,
    pub span: Span,
    pub about: T,
}

/// What a rule needs to find in a set.
#[derive(Clone, Copy)]
pub enum Demand {
    AnyPiece,
    OwnPiece,
    EnemyPiece,
    EmptyCell,
    /// A piece that could take one of the owner's.
    Taker,
    /// A piece with moves to lend.
    Lender,
    /// A piece that slides or rides.
    Slider,
}

impl Resolver<'_> {
    pub(super) fn note<T>(&self, span: Span, about: T) -> Note<T> {
        Note { path: self.path.clone(), span, about }
    }

    pub(super) fn demand(&mut self, span: Span, demand: Demand, set: Set) -> Set {
        if set.size() <= MOST_PARTS {
            self.notes.demands.push(self.note(span, (demand, set.clone())));
        }
        set
    }

    pub(super) fn run(&mut self, span: Span, world: World, set: Set) -> Set {
        // A run that no author wrote has no place.
        if span != Span::default() && set.size() <= MOST_PARTS {
            self.notes.runs.push(self.note(span, (world, set.clone())));
        }
        set
    }

    pub(super) fn warn(&mut self, code: Code, span: Span, message: impl Into<String>, help: &str) {
        self.notes.warnings.push(Diagnostic::new(code, &self.path, span, message).help(help));
    }
}
