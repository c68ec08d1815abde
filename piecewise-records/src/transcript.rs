//! All that a record says of a game: its tags, and a tree of moves with their notes.
//!
//! The tree knows no format. Its nodes lie in one list and name each other by index, so that no
//! depth of variations can exhaust the stack.

use std::iter;

use super::score::Score;
use super::tags::Tags;
use piecewise_runtime::engine::{LastMove, Snapshot, Stage, after};
use piecewise_runtime::notation::write_fen;
use piecewise_runtime::{Game, Match};

/// In the main line of a record that is read.
pub(super) const MOST_MOVES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

/// What leads from one position of a record to the next.
#[derive(Clone)]
pub enum Step<G: Game> {
    Move(G::Move),
    /// The turn passes, though the rules have no such move. This is the state afterwards.
    Null(G),
    /// The pieces are set up afresh, as at the start.
    Setup(G),
}

#[derive(Clone)]
pub(super) enum Note {
    Comment(String),
    /// A judgement such as `!?`, `+-` or `$14`.
    Mark(String),
    /// A property of SGF that means nothing to the rules, as it was written.
    Property(String),
    /// The notes that follow are on a node of SGF that has no move.
    Node,
}

#[derive(Clone)]
pub(super) struct Node<G: Game> {
    pub step: Step<G>,
    pub notes_before: Vec<Note>,
    pub notes_after: Vec<Note>,
    /// The step that follows in this line.
    pub next: Option<NodeId>,
    /// The steps that could have been made in place of `next`.
    pub variations: Vec<NodeId>,
}

#[derive(Clone)]
pub struct Transcript<G: Game> {
    pub(super) tags: Tags,
    /// Where the main line begins.
    pub start: Point<G>,
    nodes: Vec<Node<G>>,
    /// How many of the nodes came from a file.
    pub(super) read: usize,
}

/// A state, with the number that a score sheet gives to the move made in it.
#[derive(Clone)]
pub struct Point<G> {
    pub state: G,
    pub number: u32,
}

impl NodeId {
    /// It stands before the first move, and holds the notes on the whole game.
    pub const ROOT: Self = Self(0);
}

impl<G: Game> Transcript<G> {
    pub fn new(state: G) -> Self {
        let start = Point { number: state.snapshot().clock.round.into(), state: state.clone() };
        let mut transcript = Self { tags: Tags::default(), start, nodes: Vec::new(), read: 0 };
        transcript.add(Step::Setup(state));
        transcript
    }

    pub(super) fn of(game: &Match<G>) -> Self {
        let mut transcript = Self::new(game.states()[0].clone());
        game.moves().iter().fold(NodeId::ROOT, |last, chosen| {
            let node = transcript.add(Step::Move(chosen.clone()));
            *transcript.node_mut(last).next.insert(node)
        });
        transcript
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn node(&self, node: NodeId) -> &Node<G> {
        &self.nodes[node.0]
    }

    pub(super) fn node_mut(&mut self, node: NodeId) -> &mut Node<G> {
        &mut self.nodes[node.0]
    }

    pub fn step(&self, node: NodeId) -> &Step<G> {
        &self.node(node).step
    }

    /// Makes a node that is not yet in any line.
    pub(super) fn add(&mut self, step: Step<G>) -> NodeId {
        let (notes_before, notes_after, variations) = Default::default();
        self.nodes.push(Node { step, notes_before, notes_after, next: None, variations });
        NodeId(self.nodes.len() - 1)
    }

    /// The nodes that follow `node` in its line.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(self.node(node).next, |&node| self.node(node).next)
    }

    pub fn is_in_main_line(&self, node: NodeId) -> bool {
        node == NodeId::ROOT || self.line_after(NodeId::ROOT).any(|other| other == node)
    }

    /// The match after so many steps of the main line.
    pub fn replay(&self, plies: usize) -> Match<G> {
        let mut game = Match::new(self.start.state.clone());
        self.line_after(NodeId::ROOT).take(plies).for_each(|node| self.step(node).make(&mut game));
        game
    }

    /// Adds a comment after the last move.
    pub(super) fn append_comment(&mut self, text: &str) {
        let last = self.line_after(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        self.node_mut(last).notes_after.extend(Note::comment(text));
    }

    /// The result as it was recorded, unless that leaves the game open.
    pub fn result(&self) -> Option<(&str, Option<Score>)> {
        let text = self.tags.get("Result")?.trim();
        let score = Score::read(text);
        (!["", "?"].contains(&text) && score != Some(Score::Unfinished)).then_some((text, score))
    }

    /// Makes `chosen` follow `node` in its line. What followed becomes a variation, unless it
    /// was only a slip that has been taken back.
    pub fn branch(&mut self, node: NodeId, chosen: &G::Move) -> NodeId {
        let is_chosen =
            |other: &NodeId| matches!(self.step(*other), Step::Move(known) if known == chosen);
        if let Some(next) = self.node(node).next.filter(is_chosen) {
            return next;
        }
        let known = self.node(node).variations.iter().position(is_chosen);
        if self.is_in_main_line(node) {
            self.reopen();
        }
        let next = match known {
            Some(index) => self.node_mut(node).variations.remove(index),
            None => self.add(Step::Move(chosen.clone())),
        };
        let is_new_and_plain = |later: NodeId| {
            let Node { variations, notes_after, .. } = self.node(later);
            later.0 >= self.read && variations.is_empty() && notes_after.is_empty()
        };
        let is_slip = self.line_after(node).all(is_new_and_plain)
            && self.line_after(node).count() <= self.start.state.describe().players.len();
        let node = self.node_mut(node);
        if let Some(former) = node.next.replace(next).filter(|_| !is_slip) {
            node.variations.insert(0, former);
        }
        self.recount();
        next
    }

    pub(super) fn recount(&mut self) {
        if self.tags.get("PlyCount").is_some() {
            self.tags.set("PlyCount", &self.line_after(NodeId::ROOT).count().to_string());
        }
    }

    /// Turns the result into a comment on the last move, since it is not that of any other line.
    pub(super) fn reopen(&mut self) {
        let is_finished = self.result().is_some();
        let ending = ["Result", "Termination"].map(|name| self.tags.remove(name));
        if is_finished {
            self.append_comment(&ending.into_iter().flatten().collect::<Vec<_>>().join(", "));
        }
    }
}

impl<G: Game> Step<G> {
    /// A null move in `state`, or why there can be none.
    pub(super) fn null(state: &G) -> Result<Self, String> {
        let (game, mut snapshot) = (state.describe(), state.snapshot());
        if state.legal_moves().is_empty() {
            return Err("the game is over".into());
        } else if state.is_check() {
            return Err("a player who is in check cannot let the turn pass".into());
        } else if !state.stage().moves_a_piece() {
            return Err("a choice cannot be passed over".into());
        }
        let (turn, step) =
            (after(snapshot.turn, game.player_count()), Snapshot::blank(game, Stage::Begin).step);
        snapshot.clock.tick(true, turn == 0);
        let snapshot =
            Snapshot { turn, step, trails: Vec::new(), last_move: LastMove::default(), ..snapshot };
        state
            .with_position(&write_fen(game, &snapshot))
            .map(Self::Null)
            .map_err(|fault| fault.to_string())
    }

    /// A match holds only legal moves, so after any other step it begins again.
    pub fn make(&self, game: &mut Match<G>) {
        match self {
            Self::Move(chosen) => game.play_unchecked(chosen.clone()),
            Self::Null(state) | Self::Setup(state) => *game = Match::new(state.clone()),
        }
    }
}

impl Note {
    /// A comment on one line; `None` if it says nothing.
    pub fn comment(text: &str) -> Option<Self> {
        on_one_line(text).map(Self::Comment)
    }
}

/// `None` if `text` says nothing.
pub(super) fn on_one_line(text: &str) -> Option<String> {
    let words = text.split(|gap: char| gap == ' ' || gap.is_control());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

impl<G: Game> Point<G> {
    #[must_use]
    pub fn after(&self, step: &Step<G>) -> Self {
        self.leading_to(match step {
            Step::Move(chosen) => self.state.apply(chosen),
            Step::Null(state) | Step::Setup(state) => state.clone(),
        })
    }

    /// The point at `state`, which one step leads to.
    #[must_use]
    pub fn leading_to(&self, state: G) -> Self {
        let is_new_round = state.owner() == self.opener() && !self.is_openers_turn();
        Self { state, number: self.number.saturating_add(is_new_round.into()) }
    }

    /// The player whose move begins each numbered round.
    pub fn opener(&self) -> u8 {
        let facts = &self.state.describe().facts;
        if facts.has_clock { 0 } else { facts.first_turn }
    }

    pub(super) fn is_openers_turn(&self) -> bool {
        self.state.owner() == self.opener()
    }
}
