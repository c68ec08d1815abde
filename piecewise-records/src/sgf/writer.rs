//! Writes a transcript as SGF.

use super::syntax::escaped;
use super::{COLOURS, MARKS, POSITION, SETUPS, arranged, has_sgf, info, typed, write_point};
use crate::marks;
use crate::transcript::{NodeId, Note, Step, Transcript};
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::{Cell, Game};

/// A line is ended before the node or property that would take it past this.
const WIDTH: usize = 79;

/// What is left to write.
enum Task<G> {
    /// A node and all that follows it, from the state before it.
    Line(NodeId, G),
    Bracket(&'static str),
}

/// `None` unless the game has SGF, and every move puts down a stone or passes.
pub(crate) fn write<G: Game>(transcript: &Transcript<G>) -> Option<String> {
    let start = &transcript.start.state;
    let game = Some(start.describe()).filter(|game| has_sgf(game))?;
    let mut page = Page::default();
    page.push("(;");
    info::write(transcript).iter().for_each(|property| page.push(property));
    let empty = arranged(start, vec![None; game.board.area()], 0).ok()?;
    page.setup(&empty, start, start.snapshot() != empty.snapshot());
    page.notes(&transcript.node(NodeId::ROOT).notes_after);
    page.end_line();

    let mut tasks = vec![Task::Bracket(")")];
    branch(transcript, NodeId::ROOT, start, &mut tasks);
    while let Some(task) = tasks.pop() {
        match task {
            Task::Bracket("(") => {
                page.end_line();
                page.push("(");
            }
            Task::Bracket(bracket) => page.push(bracket),
            Task::Line(id, before) => {
                let after = page.node(transcript, id, &before)?;
                branch(transcript, id, &after, &mut tasks);
            }
        }
    }
    page.end_line();
    Some(page.text)
}

/// Adds what follows a node, which leads to `state`.
fn branch<G: Game>(transcript: &Transcript<G>, id: NodeId, state: &G, tasks: &mut Vec<Task<G>>) {
    let node = transcript.node(id);
    let line = |&first: &NodeId| Task::Line(first, state.clone());
    if node.variations.is_empty() {
        return tasks.extend(node.next.iter().map(line));
    }
    for first in node.next.iter().chain(&node.variations).rev() {
        tasks.extend([Task::Bracket(")"), line(first), Task::Bracket("(")]);
    }
}

#[derive(Default)]
struct Page {
    text: String,
    line_start: usize,
}

impl Page {
    fn push(&mut self, piece: &str) {
        let first_line = piece.lines().next().unwrap_or_default();
        if self.text.len() - self.line_start + first_line.len() > WIDTH {
            self.end_line();
        }
        if let Some(index) = piece.rfind('\n') {
            self.line_start = self.text.len() + index + 1;
        }
        self.text += piece;
    }

    fn end_line(&mut self) {
        if self.text.len() > self.line_start {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    /// Writes a step with its notes, and gives the state after it.
    fn node<G: Game>(&mut self, transcript: &Transcript<G>, id: NodeId, before: &G) -> Option<G> {
        let (node, game) = (transcript.node(id), before.describe());
        if node.notes_before.first().is_some_and(|note| !matches!(note, Note::Node)) {
            self.push(";");
        }
        self.notes(&node.notes_before);
        let after = match &node.step {
            Step::Move(chosen) => {
                let cell = before.destination(chosen);
                let text = cell.map_or("pass".into(), |cell| typed(game, cell));
                before.parse_move(&text).ok().filter(|named| named == chosen)?;
                let point = cell.map(|cell| write_point(game, cell)).unwrap_or_default();
                self.push(&format!(";{}[{point}]", COLOURS[usize::from(before.turn())]));
                before.apply(chosen)
            }
            Step::Null(state) | Step::Setup(state) => {
                let is_swap = |note: &Note| matches!(note, Note::Property(text) if text.to_lowercase().ends_with("[swap-pieces]"));
                self.push(";");
                if !node.notes_after.iter().any(is_swap) {
                    self.setup(before, state, true);
                }
                state.clone()
            }
        };
        self.notes(&node.notes_after);
        Some(after)
    }

    /// Writes the stones by which two states differ.
    fn setup<G: Game>(&mut self, before: &G, after: &G, names_turn: bool) {
        let (game, old, new) = (after.describe(), before.snapshot(), after.snapshot());
        for (name, player) in SETUPS.into_iter().zip([Some(0), Some(1), None]) {
            let stone = player.map(|player| Occupant { player, piece: 0 });
            let is_changed = |&cell: &Cell| {
                let index = game.board.index(cell);
                new.cells[index] == stone && old.cells[index] != stone
            };
            for (index, cell) in game.board.cells().filter(is_changed).enumerate() {
                let name = if index == 0 { name } else { "" };
                self.push(&format!("{name}[{}]", write_point(game, cell)));
            }
        }
        if !names_turn {
            return;
        }
        self.push(&format!("PL[{}]", COLOURS[usize::from(new.turn)]));
        // What a reader would make of that.
        let understood = if (&old.cells, old.turn) == (&new.cells, new.turn) {
            Some(old)
        } else {
            arranged(after, new.cells.clone(), new.turn).ok().map(|state| state.snapshot())
        };
        if understood != Some(new) {
            self.push(&format!("{POSITION}[{}]", escaped(&after.position())));
        }
    }

    /// A node can have only one comment, and one judgement.
    fn notes(&mut self, notes: &[Note]) {
        for (index, notes) in notes.split(|note| matches!(note, Note::Node)).enumerate() {
            if index > 0 {
                self.push(";");
            }
            let (mut comments, mut is_judged) = (Vec::new(), false);
            for note in notes {
                let judgement =
                    |mark: &str| MARKS.iter().find(|it| Some(it.1) == marks::glyph(mark));
                match note {
                    Note::Property(text) => self.push(text),
                    Note::Mark(mark) if !is_judged && let Some((text, _)) = judgement(mark) => {
                        self.push(text);
                        is_judged = true;
                    }
                    Note::Mark(text) | Note::Comment(text) => comments.push(text.as_str()),
                    Note::Node => {}
                }
            }
            if !comments.is_empty() {
                self.push(&format!("C[{}]", escaped(&comments.join("\n"))));
            }
        }
    }
}
