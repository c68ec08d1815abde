//! The list of moves.

use crate::engine::Engine;
use crate::{AnyGame, Description, Game, Match, MoveDetails, Notation, records};

#[derive(Default)]
pub struct Sheet {
    entries: Vec<Entry>,
    rows: Vec<Row>,
}

struct Entry {
    chosen: MoveDetails,
    text: String,
    player: u8,
    /// Whose turn it was.
    owner: u8,
    is_sealed: bool,
    number: u32,
    row: usize,
}

/// A line of the list, which holds one move or two.
pub struct Row {
    /// Absent where a round goes on from the line above.
    pub number: Option<u32>,
    /// Indices of moves.
    pub columns: [Option<usize>; 2],
}

/// How the list shows moves; `None` is the game's own labels.
pub(super) fn notation(game: &Description) -> Option<Notation> {
    Some(records::notation(game)).filter(|&notation| notation == Notation::San)
}

/// A move as the list shows it.
pub(super) fn spell(state: &AnyGame, chosen: &MoveDetails) -> String {
    state.format_moves(notation(state.describe()), std::slice::from_ref(chosen)).concat()
}

impl Sheet {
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

    pub(super) fn chosen(&self, ply: usize) -> Option<&MoveDetails> {
        self.entries.get(ply).map(|entry| &entry.chosen)
    }

    pub(super) fn player(&self, ply: usize) -> u8 {
        self.entries[ply].player
    }

    /// Writes the move that is about to be made in `game`, in place of any that were taken back.
    pub(super) fn write(&mut self, game: &Match<AnyGame>, chosen: &MoveDetails) {
        let (state, ply) = (game.state(), game.moves().len());
        self.entries.truncate(ply);
        let last = self.entries.last();
        self.rows.truncate(last.map_or(0, |last| last.row + 1));
        let (player, owner, opener) = (state.turn(), state.owner(), game.opener());
        let number = last.map_or(state.snapshot().clock.round.into(), |last| {
            last.number + u32::from(owner == opener && last.owner != opener)
        });
        let is_new_round = last.is_none_or(|last| last.number != number);
        let count = state.describe().player_count();
        let column = usize::from((player + count - opener) % count % 2);
        if let Some(row) = self.rows.last_mut() {
            row.columns[1].take_if(|&mut later| later >= ply);
        }
        if is_new_round
            || column == 0
            || self.rows.last().is_none_or(|row| row.columns[1].is_some())
        {
            self.rows.push(Row { number: is_new_round.then_some(number), columns: [None; 2] });
        }
        let (text, row) = (spell(state, chosen), self.rows.len() - 1);
        self.rows[row].columns[column] = Some(ply);
        self.entries.push(Entry {
            chosen: chosen.clone(),
            text,
            player,
            owner,
            is_sealed: state.is_sealed(),
            number,
            row,
        });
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
