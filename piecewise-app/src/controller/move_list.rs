//! The list of moves.

use crate::any_game::AnyGame;
use piecewise_records::{NodeId, Point, Step, Transcript};
use piecewise_runtime::engine::{Engine, Occupant};
use piecewise_runtime::{Description, Game, MoveDetails, Notation};

#[derive(Default)]
pub struct MoveList {
    entries: Vec<ListedMove>,
    rows: Vec<Row>,
    /// How many moves it shares with the main line, if it leaves that.
    fork: Option<usize>,
}

struct ListedMove {
    node: NodeId,
    text: String,
    player: u8,
    is_sealed: bool,
    number: u32,
    /// The number of the move after it.
    next_number: u32,
    row: usize,
    /// The pieces that it takes off the board.
    taken: Vec<Occupant>,
}

/// A line of the list, which holds one move or two.
pub struct Row {
    /// Absent where a round goes on from the line above.
    pub number: Option<u32>,
    /// Indices of moves.
    columns: [Option<usize>; 2],
}

impl Row {
    /// The column and the index of each move.
    pub fn moves(&self) -> impl Iterator<Item = (usize, usize)> {
        self.columns.into_iter().enumerate().filter_map(|(column, ply)| Some((column, ply?)))
    }
}

/// How the list shows moves; `None` is the game's own labels.
pub(super) fn notation(game: &Description) -> Option<Notation> {
    Some(piecewise_records::notation(game)).filter(|&notation| notation == Notation::San)
}

/// A move as the list shows it.
pub(super) fn spell(state: &AnyGame, chosen: &MoveDetails) -> String {
    state.format_moves(notation(state.describe()), std::slice::from_ref(chosen)).concat()
}

pub(super) fn step_text(state: &AnyGame, step: &Step<AnyGame>) -> String {
    match step {
        Step::Move(chosen) => spell(state, chosen),
        Step::Null(_) => "--".into(),
        Step::Setup(_) => "(setup)".into(),
    }
}

/// What a move takes by itself, and what its effects remove.
fn taken([before, after]: [&AnyGame; 2], chosen: &MoveDetails) -> Vec<Occupant> {
    let [mut gone, mut left]: [Vec<Occupant>; 2] =
        [before, after].map(|state| state.snapshot().cells.into_iter().flatten().collect());
    let mover = Occupant { player: before.turn(), piece: chosen.piece };
    let promoted = chosen
        .origin
        .and_then(|origin| before.occupant(origin))
        .and_then(|old| gone.iter_mut().find(|of| **of == old));
    promoted.into_iter().for_each(|of| of.piece = chosen.piece);
    gone.extend(chosen.is_placement().then_some(mover));
    gone.extend(chosen.entering.map(|(_, piece)| Occupant { piece, ..mover }));
    let count = gone.len().saturating_sub(left.len());
    if count == chosen.removed.len() {
        return chosen.removed.iter().filter_map(|&cell| before.occupant(cell)).collect();
    }
    gone.retain(|of| {
        left.iter().position(|other| other == of).map(|index| left.swap_remove(index)).is_none()
    });
    gone.truncate(count);
    gone
}

impl MoveList {
    pub fn fork(&self) -> Option<usize> {
        self.fork
    }

    pub(super) fn forget_forks(&mut self) {
        self.fork = None;
    }

    pub(super) fn taken_by(&self, ply: usize) -> &[Occupant] {
        &self.entries[ply].taken
    }

    /// The pieces that the first `plies` moves have taken.
    pub(super) fn taken(&self, plies: usize) -> impl Iterator<Item = Occupant> {
        self.entries[..plies].iter().flat_map(|entry| entry.taken.iter().copied())
    }
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// A sealed choice is a secret until the last of its kind is made, and when it is taken back.
    pub(super) fn text(&self, ply: usize, played: usize, is_sealed_now: bool) -> &str {
        let since = self.entries.get(ply..played).unwrap_or_default();
        let is_secret =
            since.iter().all(|entry| entry.is_sealed) && (is_sealed_now || ply >= played);
        if self.entries[ply].is_sealed && is_secret { "(sealed)" } else { &self.entries[ply].text }
    }

    /// The node of the transcript that so many steps lead to.
    pub(super) fn node_after(&self, plies: usize) -> NodeId {
        plies.checked_sub(1).map_or(NodeId::ROOT, |last| self.entries[last].node)
    }

    pub(super) fn passes_through(&self, node: NodeId) -> bool {
        (0..=self.len()).any(|plies| self.node_after(plies) == node)
    }

    pub(super) fn player(&self, ply: usize) -> u8 {
        self.entries[ply].player
    }

    /// Lists the line afresh after its first `ply` steps, which lead to `state`. It goes on by the
    /// `next` node, or else as the transcript does.
    pub(super) fn rewrite(
        &mut self,
        transcript: &Transcript<AnyGame>,
        ply: usize,
        state: &AnyGame,
        next: Option<NodeId>,
    ) {
        let usual = transcript.line_after(self.node_after(ply)).next();
        let next = next.or(usual);
        self.fork = self.fork.filter(|&fork| fork < ply).or((next != usual).then_some(ply));
        self.entries.truncate(ply);
        let last = self.entries.last();
        self.rows.truncate(last.map_or(0, |last| last.row + 1));
        if let Some(row) = self.rows.last_mut() {
            row.columns[1].take_if(|&mut later| later >= ply);
        }
        let number = last.map_or(transcript.start.number, |last| last.next_number);
        let mut point = Point { state: state.clone(), number };
        for node in
            next.into_iter().flat_map(|next| [next].into_iter().chain(transcript.line_after(next)))
        {
            point = self.push(node, transcript.step(node), &point);
        }
    }

    /// Lists a step that is made at `point`, and returns the point after it.
    fn push(
        &mut self,
        node: NodeId,
        step: &Step<AnyGame>,
        point: &Point<AnyGame>,
    ) -> Point<AnyGame> {
        let Point { state, number } = point;
        let (player, count) = (state.turn(), state.describe().player_count());
        let column = usize::from((player + count - point.opener()) % count % 2);
        let is_new_round = self.entries.last().is_none_or(|last| last.number != *number);
        if is_new_round
            || column == 0
            || self.rows.last().is_none_or(|row| row.columns[1].is_some())
        {
            self.rows.push(Row { number: is_new_round.then_some(*number), columns: [None; 2] });
        }
        let (row, next) = (self.rows.len() - 1, point.after(step));
        self.rows[row].columns[column] = Some(self.entries.len());
        self.entries.push(ListedMove {
            node,
            text: step_text(state, step),
            taken: if let Step::Move(chosen) = step {
                taken([state, &next.state], chosen)
            } else {
                Vec::new()
            },
            player,
            is_sealed: state.is_sealed(),
            number: *number,
            next_number: next.number,
            row,
        });
        next
    }

    /// As many rows as there is `room` for, about the latest of `ply` moves. `scroll` counts rows
    /// down from there, and is kept within the list.
    pub fn rows(&self, ply: usize, room: usize, scroll: &mut isize) -> &[Row] {
        let current = ply.checked_sub(1).map_or(0, |last| self.entries[last].row);
        let last_top = self.rows.len().saturating_sub(room);
        let natural = current.saturating_sub(room / 2).min(last_top);
        let top = natural.saturating_add_signed(*scroll).min(last_top);
        *scroll = top as isize - natural as isize;
        &self.rows[top..self.rows.len().min(top + room)]
    }
}
