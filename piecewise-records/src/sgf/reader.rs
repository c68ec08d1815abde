//! Plays the nodes of a game, and grows a transcript from them.
//!
//! A move of the main line that cannot be played spoils the game. One in a variation does not: the
//! rest of that variation is kept as a comment.

use std::mem;

use super::syntax::{Item, Property};
use super::{COLOURS, MARKS, POSITION, SETUPS, arranged, info, is_hex, read_point, typed};
use crate::transcript::{MOST_MOVES, NodeId, Note, Step, Transcript};
use crate::{Fault, Record, Warnings};
use piecewise_runtime::engine::Occupant;
use piecewise_runtime::notation::quoted;
use piecewise_runtime::{Cell, Game};

/// The largest board on which `tt` is no point, and so is a pass.
const WITHOUT_TT: u8 = 19;

/// A line of play, as far as it has been read.
#[derive(Clone)]
#[expect(clippy::struct_excessive_bools, reason = "these are independent facts")]
struct Line<G> {
    last: NodeId,
    state: G,
    moves: usize,
    is_main: bool,
    /// Whether `last` was made since the latest `(`, so that no other line shares it.
    owns_last: bool,
    /// Whether `last` is a setup that does not say whose turn it is.
    is_turn_open: bool,
    /// Whether a line has already set out from here.
    has_child: bool,
    /// Notes that wait for the first step of a variation.
    waiting: Vec<Note>,
}

struct Reader<G: Game> {
    transcript: Transcript<G>,
    warnings: Warnings,
    line: Line<G>,
}

/// Reads a game whose `(` is on the line `first`.
pub(crate) fn read<G: Game>(
    setup: &G,
    items: &[Item],
    first: usize,
    warnings: Warnings,
) -> Result<Record<G>, Fault> {
    let root = match items.get(1) {
        Some(Item::Node(properties)) => &properties[..],
        _ => &[],
    };
    info::check_board(setup.describe(), root, first)?;
    let empty = vec![None; setup.describe().board.area()];
    let state = arranged(setup, empty, 0).map_err(|reason| Fault::new(first, reason))?;
    let line = Line {
        last: NodeId::ROOT,
        state: state.clone(),
        moves: 0,
        is_main: true,
        owns_last: true,
        is_turn_open: true,
        has_child: false,
        waiting: Vec::new(),
    };
    let mut reader = Reader { transcript: Transcript::new(state), warnings, line };
    reader.items(&items[1..items.len() - 1])?;
    let Reader { mut transcript, warnings, .. } = reader;
    transcript.read = transcript.len();
    Ok(Record { game: transcript.replay(usize::MAX), transcript, warnings })
}

impl<G: Game> Reader<G> {
    fn items(&mut self, items: &[Item]) -> Result<(), Fault> {
        let (mut outer, mut index) = (Vec::new(), 0);
        while let Some(item) = items.get(index) {
            match item {
                Item::Open => {
                    self.note_empty_main_line(items.get(index + 1));
                    let is_main =
                        self.line.is_main && !mem::replace(&mut self.line.has_child, true);
                    let waiting = mem::take(&mut self.line.waiting);
                    outer.push(self.line.clone());
                    let line = &mut self.line;
                    line.is_turn_open &= is_main;
                    (line.is_main, line.owns_last) = (is_main, false);
                    (line.has_child, line.waiting) = (false, waiting);
                }
                Item::Close => {
                    self.keep_orphans();
                    self.line = outer.pop().expect("the brackets are balanced");
                    // The first variation may have settled whose turn it is.
                    if let Step::Setup(state) = self.transcript.step(self.line.last) {
                        self.line.state = state.clone();
                    }
                }
                Item::Node(properties) => match self.node(properties, index == 0) {
                    Ok(()) => {}
                    Err(fault) if self.line.is_main => return Err(fault),
                    Err(fault) => index += self.keep_as_comment(&items[index..], &fault) - 1,
                },
            }
            index += 1;
        }
        Ok(())
    }

    /// A transcript has no place for a variation unless a step of the main line stands beside it.
    fn note_empty_main_line(&mut self, next: Option<&Item>) {
        let Line { is_main, has_child, last, .. } = self.line;
        if let Some(Item::Node(properties)) = next
            && let Some(first) = properties.first()
            && is_main
            && has_child
            && self.transcript.node(last).next.is_none()
        {
            self.warnings
                .add(first.line, "the main line has no more moves, so this one goes on with it");
        }
    }

    /// Keeps the rest of a variation as text, and tells how many items that is.
    fn keep_as_comment(&mut self, items: &[Item], Fault { line, reason }: &Fault) -> usize {
        let (mut text, mut depth, mut count) = (String::new(), 0, 0);
        for item in items {
            match item {
                Item::Close if depth == 0 => break,
                Item::Close => (depth, text) = (depth - 1, text + ")"),
                Item::Open => (depth, text) = (depth + 1, text + "("),
                Item::Node(all) => {
                    text = all.iter().fold(text + ";", |text, it| text + &it.written());
                }
            }
            count += 1;
        }
        let what = format_args!("the rest of a variation is kept as a comment: {reason}");
        self.warnings.add(*line, what);
        self.notes().push(Note::Comment(text));
        count
    }

    /// A variation with no step is only its text, which goes to the node that it set out from.
    fn keep_orphans(&mut self) {
        let text = |note| match note {
            Note::Property(text) | Note::Comment(text) => Some(Note::Comment(text)),
            Note::Mark(_) | Note::Node => None,
        };
        let orphans = mem::take(&mut self.line.waiting).into_iter().filter_map(text);
        self.transcript.node_mut(self.line.last).notes_after.extend(orphans);
    }

    fn notes(&mut self) -> &mut Vec<Note> {
        if self.line.owns_last {
            &mut self.transcript.node_mut(self.line.last).notes_after
        } else {
            &mut self.line.waiting
        }
    }

    fn node(&mut self, properties: &[Property], is_root: bool) -> Result<(), Fault> {
        let (before, is_at_start) = (self.line.last, self.is_at_start());
        let mut notes = Vec::new();
        let (setups, others): (Vec<&Property>, Vec<&Property>) = (properties.iter())
            .partition(|it| SETUPS.contains(&&*it.name) || ["PL", POSITION].contains(&&*it.name));
        self.set_up(&setups)?;
        for property in others {
            let (line, tags) = (property.line, &mut self.transcript.tags);
            if property.is_repaired {
                self.warnings.add(line, "a `]` with no `\\` before it is read as text");
            }
            let written = property.written();
            if let Some(player) = (0..).zip(COLOURS).find(|(_, name)| *name == property.name) {
                let is_step = self.play(player.0, property).map_err(|why| {
                    let player = self.line.state.describe().player_name(player.0);
                    let (number, written) = (self.line.moves + 1, quoted(&written));
                    Fault::new(line, format!("{player}'s move {number}, {written}: {why}"))
                })?;
                notes.extend((!is_step).then_some(Note::Property(written)));
            } else if property.name == "C" {
                notes.push(Note::Comment(property.text()));
            } else if let Some((_, glyph)) = MARKS.iter().find(|(mark, _)| *mark == written) {
                notes.push(Note::Mark(format!("${glyph}")));
            } else if !(is_at_start
                && info::read(&self.line.state, property, tags, &mut self.warnings))
            {
                notes.push(Note::Property(written));
            }
        }
        if self.line.is_turn_open && self.is_at_start() && self.has_handicap() {
            let cells = self.line.state.snapshot().cells;
            let has_stones = cells.iter().any(Option::is_some);
            let state = arranged(&self.line.state, cells, has_stones.into());
            state.into_iter().for_each(|state| self.restate(state));
        }
        let is_bare = self.line.last == before && !is_root && !notes.is_empty();
        self.notes().extend(is_bare.then_some(Note::Node).into_iter().chain(notes));
        Ok(())
    }

    fn is_at_start(&self) -> bool {
        self.line.last == NodeId::ROOT && self.line.owns_last
    }

    fn has_handicap(&self) -> bool {
        self.transcript.tags.get("HA").and_then(|text| text.trim().parse::<u32>().ok()) > Some(1)
    }

    fn set_up(&mut self, properties: &[&Property]) -> Result<(), Fault> {
        let Some(first) = properties.first() else { return Ok(()) };
        let (old, game) = (self.line.state.snapshot(), self.line.state.describe());
        let (mut cells, mut turn, mut exact) = (old.cells.clone(), None, None);
        for property in properties {
            let fault = |why: &str| {
                Fault::new(property.line, format!("{}: {why}", quoted(&property.written())))
            };
            let Some(colour) = SETUPS.iter().position(|name| *name == property.name) else {
                match (&*property.name, property.text().trim()) {
                    (POSITION, text) => exact = self.line.state.with_position(text).ok(),
                    (_, "B" | "b" | "1") => turn = Some(0),
                    (_, "W" | "w" | "2") => turn = Some(1),
                    _ => return Err(fault("the player is `B` or `W`")),
                }
                continue;
            };
            for value in property.values.iter().filter(|value| !value.trim().is_empty()) {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let [Some(from), Some(to)] = [from, to].map(|end| read_point(game, end.trim()))
                else {
                    return Err(fault(&format!("{} is not a point of this board", quoted(value))));
                };
                let stone = (colour < 2).then_some(Occupant { player: colour as u8, piece: 0 });
                game.board.span(from, to).for_each(|cell| cells[game.board.index(cell)] = stone);
            }
        }
        let is_new = cells != old.cells || turn.is_some_and(|turn| turn != old.turn);
        // Another program may have changed the stones, and kept what it did not understand.
        let exact = exact.filter(|state| {
            (state.snapshot().cells, state.turn()) == (cells.clone(), turn.unwrap_or(old.turn))
        });
        if is_new || exact.is_some() {
            let state = exact
                .map_or_else(|| arranged(&self.line.state, cells, turn.unwrap_or(old.turn)), Ok)
                .map_err(|why| Fault::new(first.line, format!("bad setup: {why}")))?;
            if self.is_at_start() {
                self.restate(state);
            } else {
                self.step(Step::Setup(state));
            }
            self.line.is_turn_open = true;
        }
        self.line.is_turn_open &= turn.is_none();
        Ok(())
    }

    /// Changes the setup that `last` is.
    fn restate(&mut self, state: G) {
        if self.line.last == NodeId::ROOT {
            self.transcript.start.state = state.clone();
        }
        self.transcript.node_mut(self.line.last).step = Step::Setup(state.clone());
        self.line.state = state;
    }

    fn step(&mut self, step: Step<G>) {
        let line = &mut self.line;
        line.state = match &step {
            Step::Move(chosen) => line.state.apply(chosen),
            Step::Null(state) | Step::Setup(state) => state.clone(),
        };
        let node = self.transcript.add(step);
        self.transcript.node_mut(node).notes_before = mem::take(&mut line.waiting);
        let parent = self.transcript.node_mut(mem::replace(&mut line.last, node));
        match parent.next {
            Some(_) => parent.variations.push(node),
            None => parent.next = Some(node),
        }
        (line.owns_last, line.is_turn_open) = (true, false);
    }

    /// Makes a move. False if the rules have no such move, so that it must be kept as it was written.
    fn play(&mut self, player: u8, property: &Property) -> Result<bool, String> {
        let state = self.line.state.clone();
        let (game, text) = (state.describe(), property.text().trim().to_owned());
        let is_small = game.board.rows.max(game.board.columns) <= WITHOUT_TT && !is_hex(game);
        let typed = match text.to_ascii_lowercase().as_str() {
            _ if self.line.moves == MOST_MOVES => {
                return Err("a line can have at most 100,000 moves".into());
            }
            "resign" | "forfeit" | "swap-sides" => return Ok(false),
            "swap-pieces" if is_hex(game) => return self.swap_pieces(player).map(|()| false),
            "" | "pass" => "pass".into(),
            "tt" if is_small => "pass".into(),
            _ => typed(game, read_point(game, &text).ok_or("it is not a point of this board")?),
        };
        let is_over = state.count_moves() == 0;
        if is_over && typed == "pass" {
            return Ok(false);
        } else if self.line.moves == 0 && player == 1 && self.has_handicap() && is_empty(&state) {
            return Err("`HA` gives a handicap, but no `AB` says where its stones are".into());
        }
        if is_over || state.turn() != player {
            let fresh = arranged(&state, state.snapshot().cells, player)?;
            fresh.parse_move(&typed).map_err(|why| why.to_string())?;
            if self.line.is_turn_open {
                self.restate(fresh);
            } else {
                let what = if is_over { "after the game has ended" } else { "out of turn" };
                let what = format!("{} moves {what}", game.player_name(player));
                self.warnings.add(property.line, what + ", so the position is set up afresh");
                self.step(Step::Setup(fresh));
            }
        }
        let chosen = self.line.state.parse_move(&typed).map_err(|why| why.to_string())?;
        self.step(Step::Move(chosen));
        self.line.moves += 1;
        Ok(true)
    }

    /// Gives each stone the other colour, and mirrors it in the long diagonal.
    fn swap_pieces(&mut self, player: u8) -> Result<(), String> {
        let board = self.line.state.describe().board;
        if board.rows != board.columns {
            return Err("pieces can be swapped only on a board with equal sides".into());
        }
        let mut cells = vec![None; board.area()];
        for (Cell { row, column }, of) in self.line.state.snapshot().pieces(&board) {
            let mirrored = Cell::new(board.rows - 1 - column, board.rows - 1 - row);
            cells[board.index(mirrored)] = Some(Occupant { player: 1 - of.player, ..of });
        }
        let state = arranged(&self.line.state, cells, 1 - player)?;
        self.step(Step::Setup(state));
        self.line.moves += 1;
        Ok(())
    }
}

fn is_empty(state: &impl Game) -> bool {
    state.snapshot().cells.iter().all(Option::is_none)
}
