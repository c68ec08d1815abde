//! The list of moves.

use crate::engine::Engine;
use crate::{AnyGame, Game, Match, MoveDetails, Notation, records};

#[derive(Default)]
pub struct Sheet {
    entries: Vec<Entry>,
    rows: Vec<Row>,
}

struct Entry {
    chosen: MoveDetails,
    text: String,
    player: u8,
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

/// A move as the list shows it.
pub(super) fn spell(state: &AnyGame, chosen: &MoveDetails) -> String {
    match records::notation(state.describe()) {
        Notation::San => state.format_move_in(Notation::San, chosen),
        _ => state.format_move(chosen),
    }
}

impl Sheet {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn text(&self, ply: usize) -> &str {
        &self.entries[ply].text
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
        let (player, opener) = (state.turn(), game.opener());
        let number = last.map_or(state.snapshot().clock.round.into(), |last| {
            last.number + u32::from(player == opener && last.player != opener)
        });
        let is_new_round = last.is_none_or(|last| last.number != number);
        match self.rows.last_mut() {
            Some(row) if !is_new_round && row.columns[0] == Some(ply - 1) => {
                row.columns[1] = Some(ply);
            }
            previous => {
                if let Some(row) = previous {
                    row.columns[1].take_if(|&mut later| later >= ply);
                }
                let columns =
                    if ply == 0 && player != opener { [None, Some(0)] } else { [Some(ply), None] };
                self.rows.push(Row { number: is_new_round.then_some(number), columns });
            }
        }
        let (text, row) = (spell(state, chosen), self.rows.len() - 1);
        self.entries.push(Entry { chosen: chosen.clone(), text, player, number, row });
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
