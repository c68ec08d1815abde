//! Grows a transcript from steps, notes and brackets, in the order that a record gives them.

use std::mem;

use crate::transcript::{NodeId, Note, Point, Step, Transcript};
use piecewise_runtime::{Game, Match};

pub(crate) struct Tree<G: Game> {
    pub transcript: Transcript<G>,
    /// The main line so far, and its number of steps.
    pub game: Match<G>,
    pub plies: usize,
    pub line: Line<G>,
    /// The lines that the present one lies within, the main line first.
    outer: Vec<Line<G>>,
}

/// A line of play that is being read.
pub(crate) struct Line<G> {
    /// The latest node, or the one that a variation starts from.
    last: NodeId,
    pub point: Point<G>,
    /// Where the latest step was made. It is absent until the line has one.
    before: Option<(NodeId, Point<G>)>,
    /// Notes that wait for the step that they stand before. While this is absent, notes belong to
    /// the latest step.
    waiting: Option<Vec<Note>>,
    /// The number of the file's line on which it opens.
    pub opened_on: usize,
}

impl<G> Line<G> {
    pub fn has_step(&self) -> bool {
        self.before.is_some()
    }
}

impl<G: Game> Tree<G> {
    pub fn new(transcript: Transcript<G>) -> Self {
        let point = transcript.start.clone();
        let game = Match::new(point.state.clone());
        let line = Line { last: NodeId::ROOT, point, before: None, waiting: None, opened_on: 0 };
        Self { transcript, game, plies: 0, line, outer: Vec::new() }
    }

    /// Gives a game that has no step yet another first position.
    pub fn start_at(&mut self, state: G) {
        self.game = Match::new(state.clone());
        self.transcript.start.state = state;
        self.line.point = self.transcript.start.clone();
    }

    /// How many variations are open.
    pub fn depth(&self) -> usize {
        self.outer.len()
    }

    pub fn step(&mut self, step: Step<G>) {
        let point = if self.outer.is_empty() {
            self.plies += 1;
            step.make(&mut self.game);
            self.line.point.leading_to(self.game.state().clone())
        } else {
            self.line.point.after(&step)
        };
        let (line, node) = (&mut self.line, self.transcript.add(step));
        self.transcript.node_mut(node).notes_before = line.waiting.take().unwrap_or_default();
        let parent = self.transcript.node_mut(line.last);
        if line.before.is_none() && !self.outer.is_empty() {
            parent.variations.push(node);
        } else {
            parent.next = Some(node);
        }
        line.before =
            Some((mem::replace(&mut line.last, node), mem::replace(&mut line.point, point)));
    }

    pub fn comment(&mut self, text: &str) {
        let latest = &mut self.transcript.node_mut(self.line.last).notes_after;
        self.line.waiting.as_mut().unwrap_or(latest).extend(Note::comment(text));
    }

    /// A mark judges the latest move, wherever it stands.
    pub fn mark(&mut self, mark: &str) {
        match self.line.before {
            Some(_) => {
                self.transcript.node_mut(self.line.last).notes_after.push(Note::Mark(mark.into()));
            }
            None => self.comment(mark),
        }
    }

    /// Begins a variation, which takes the place of the latest step.
    pub fn open(&mut self, opened_on: usize) {
        let line = &mut self.line;
        let (last, point) = line.before.clone().unwrap_or_else(|| (line.last, line.point.clone()));
        // Comments stay on the side of the variation where they stood, as far as the tree allows.
        if line.before.is_some() {
            self.settle();
        }
        let inner = Line { last, point, before: None, waiting: Some(Vec::new()), opened_on };
        self.outer.push(mem::replace(&mut self.line, inner));
    }

    /// Ends a variation. False if none is open.
    pub fn close(&mut self) -> bool {
        let Some(outer) = self.outer.pop() else { return false };
        if self.line.before.is_some() {
            self.settle();
        }
        // A variation with no move is only its comments.
        let orphans = mem::replace(&mut self.line, outer).waiting;
        self.line.waiting.get_or_insert_default().extend(orphans.into_iter().flatten());
        true
    }

    /// Gives the notes that wait to the latest step.
    pub fn settle(&mut self) {
        let waiting = self.line.waiting.take().unwrap_or_default();
        self.transcript.node_mut(self.line.last).notes_after.extend(waiting);
    }
}
