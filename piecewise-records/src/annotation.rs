//! What a student reads in a transcript and adds to it: comments, variations and the result.

use super::score::{Points, Score};
use super::transcript::{NodeId, Note, Step, Transcript};
use super::{marks, sgf};
use piecewise_runtime::Game;

impl<G: Game> Transcript<G> {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        self.tags.set(name, value);
    }

    fn notes(&self, node: NodeId) -> impl Iterator<Item = &Note> {
        self.node(node).notes_before.iter().chain(&self.node(node).notes_after)
    }

    pub fn comments(&self, node: NodeId) -> impl Iterator<Item = &str> {
        self.notes(node)
            .filter_map(|note| if let Note::Comment(text) = note { Some(&**text) } else { None })
    }

    /// Its judgements, such as `!?`.
    pub fn marks(&self, node: NodeId) -> impl Iterator<Item = &str> {
        self.notes(node).filter_map(|note| {
            if let Note::Mark(mark) = note { Some(marks::shown(mark)) } else { None }
        })
    }

    pub fn add_comment(&mut self, node: NodeId, text: &str) {
        self.node_mut(node).notes_after.extend(Note::comment(text));
    }

    /// Takes the last of a node's comments away.
    pub fn remove_comment(&mut self, node: NodeId) -> Option<String> {
        let node = self.node_mut(node);
        [&mut node.notes_after, &mut node.notes_before].into_iter().find_map(|notes| {
            let last = notes.iter().rposition(|note| matches!(note, Note::Comment(_)))?;
            if let Note::Comment(text) = notes.remove(last) { Some(text) } else { None }
        })
    }

    /// The steps that may follow `node`: that of its own line, and then the variations.
    pub fn continuations(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.node(node).next.into_iter().chain(self.node(node).variations.iter().copied())
    }

    /// The node by which `chosen` follows `node`. If it is new, it disturbs no line that is there.
    pub fn explore(&mut self, node: NodeId, chosen: &G::Move) -> NodeId {
        let is_chosen =
            |other: &NodeId| matches!(self.step(*other), Step::Move(known) if known == chosen);
        if let Some(known) = self.continuations(node).find(is_chosen) {
            return known;
        } else if self.node(node).next.is_none() {
            return self.branch(node, chosen);
        }
        let new = self.add(Step::Move(chosen.clone()));
        self.node_mut(node).variations.push(new);
        new
    }

    /// Makes `line`, which sets out from the root, the main line.
    pub fn promote(&mut self, line: &[NodeId]) {
        self.reopen();
        for (parent, &child) in [NodeId::ROOT].iter().chain(line).zip(line) {
            let parent = self.node_mut(*parent);
            if let (Some(index), Some(former)) =
                (parent.variations.iter().position(|&it| it == child), parent.next)
            {
                parent.variations.remove(index);
                parent.variations.insert(0, former);
                parent.next = Some(child);
            }
        }
        self.recount();
    }

    /// Ends the main line where the rules do not. `score` is absent where no format can spell the
    /// result, and `why` then stands for it.
    pub fn conclude(&mut self, score: Option<Score>, why: &str, is_on_time: bool) {
        let wording = match (score, sgf::has_sgf(self.start.state.describe())) {
            (Some(Score::FirstWins), true) => ["B+R", "B+T"],
            (Some(Score::SecondWins), true) => ["W+R", "W+T"],
            (Some(Score::Draw), true) => ["0"; 2],
            _ => ["normal", "time forfeit"],
        };
        self.tags.set("Result", score.map_or(why, |score| score.spelled(Points::One)));
        self.tags.set("Termination", wording[usize::from(is_on_time)]);
        self.append_comment(why);
    }

    /// Takes back what [`conclude`](Self::conclude) wrote.
    pub fn withdraw(&mut self, why: &str) {
        _ = ["Result", "Termination"].map(|name| self.tags.remove(name));
        let last = self.line_after(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        self.node_mut(last)
            .notes_after
            .retain(|note| !matches!(note, Note::Comment(text) if text == why));
    }
}
